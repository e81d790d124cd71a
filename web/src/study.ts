/** What the solver and the engine say about a game, as notes for cells and moves. */

import type { Cell, Game, MoveValue, Player, Solution } from "mnk";

import type { Note } from "./board";
import { type State, gameAt, mark, positionAt } from "./state";
import * as thinker from "./thinker";

export interface Insight {
  summary: string;
  notes: [Cell, Note][];
}

function inMoves(plies: number | undefined): string {
  return plies === undefined ? "" : ` in ${plies} move${plies === 1 ? "" : "s"}`;
}

function valueNote({ winner, plies }: Pick<MoveValue, "winner" | "plies">, mover: Player): Note {
  const kind = !winner ? "draw" : winner === mover ? "win" : "loss";
  const length = winner ? plies : undefined;
  return {
    kind,
    short: `${kind.charAt(0).toUpperCase()}${length ?? ""}`,
    long: length ? `${kind}\nin ${length}` : kind,
    label: kind + inMoves(length),
  };
}

/** The value of each move, and where the position's is unknown, the engine's suggestion. */
export async function examine(game: Game, signal: AbortSignal): Promise<Insight> {
  const [position, mover] = [game.toJSON(), game.toMove];
  const solution = await thinker.solve(position, { all: true, shortest: true, time: 1.2 }, signal);
  if (!solution || solution.status === "unknown") {
    const choice = await thinker.best(position, 10, signal);
    const score = choice.winner ? (choice.winner === mover ? 1e4 : -1e4) : (choice.score ?? 0);
    const leaning =
      Math.abs(score) < 100
        ? "about even"
        : `better for ${mark((score > 0 ? mover : 3 - mover) as Player)}`;
    return {
      summary: `Estimate, not proved: the engine suggests ${game.cellName(choice.best)}, and finds the position ${leaning}.`,
      notes: [
        [
          choice.best,
          { kind: "estimate", short: "≈", long: "try", label: "suggested, an estimate" },
        ],
      ],
    };
  }
  const moves = solution.moves ?? [];
  const known = moves.filter((entry) => entry.status !== "unknown");
  const value = solution.winner
    ? `${mark(solution.winner)} wins${inMoves(solution.plies)}`
    : "a draw";
  const rest = known.length < moves.length ? " Unmarked cells are not solved." : "";
  return {
    summary: `Proved: with perfect play, ${value}. Cells show a win, draw or loss for ${mark(mover)}, counting both sides' moves.${rest}`,
    notes: known.map((entry) => [entry.move, valueNote(entry, mover)]),
  };
}

/** The values of the positions of the game under review, by their JSON. */
let values = new Map<string, Solution | null>();

/** Calls `found` for each move that provably threw away a win or a draw, from the last one back. */
export async function review(
  state: State,
  signal: AbortSignal,
  found: (ply: number, text: string) => void,
): Promise<void> {
  const game = gameAt(state, state.record.moves.length);
  if (values.size > 2000) values = new Map();
  const valueAt = async (ply: number): Promise<Solution | null> => {
    const position = positionAt(state.record, ply);
    const key = JSON.stringify(position);
    if (!values.has(key)) values.set(key, await thinker.solve(position, { time: 0.2 }, signal));
    signal.throwIfAborted();
    return values.get(key) ?? null;
  };
  let after = await valueAt(state.record.moves.length);
  for (let ply = state.record.moves.length, cell; after && (cell = game.undo()); ply--) {
    const [before, mover] = [await valueAt(ply - 1), game.toMove];
    const threwWin = before?.winner === mover && after.cannotWin.includes(mover);
    const threwDraw =
      after.winner && after.winner !== mover && before?.cannotWin.includes(after.winner);
    if (threwWin || threwDraw) {
      found(
        ply,
        `${ply}. ${game.cellName(cell)}: ${mark(mover)} threw away ${threwWin ? "a win" : "a draw"}.`,
      );
    }
    after = before;
  }
}
