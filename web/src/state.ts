import { Game, type GameRecord, type Player } from "mnk";

/** All that the page shows. It is replaced whole, never changed. */
export interface State {
  /** A legal game, with whatever its file said about it. */
  readonly record: GameRecord;
  /** How many of its moves are on the board. */
  readonly ply: number;
  /** The side that the engine plays. */
  readonly engine: Player | null;
  readonly level: number;
  readonly study: boolean;
}

export function positionAt(record: GameRecord, ply: number): GameRecord {
  const { mnk, game, rule, board, to_move } = record;
  return { mnk, game, rule, board, to_move, moves: record.moves.slice(0, ply) };
}

export function gameAt(state: State, ply: number = state.ply): Game {
  return new Game(positionAt(state.record, ply));
}

/** The state with another game. The names stay, and the comments on the moves that do. */
export function withGame(state: State, game: Game): State {
  const record = game.toJSON();
  const kept = Math.min(state.ply, record.moves.length);
  const comments = Object.entries(state.record.comments ?? {}).filter(
    ([ply]) => Number(ply) <= kept,
  );
  const { black, white } = state.record;
  return {
    ...state,
    record: { ...record, black, white, comments: Object.fromEntries(comments) },
    ply: record.moves.length,
  };
}

export function mark(player: Player): string {
  return player === 1 ? "X" : "O";
}
