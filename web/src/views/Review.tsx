/** The review of a game: its summary, and the way from a mistake to a better line or a puzzle. */

import type { ComponentChildren, VNode } from "preact";

import { missedWin, puzzles, startPuzzle } from "../analysis/puzzle";
import { type Judged, review, reviewed, running, startReview } from "../analysis/review";
import { showLine } from "../game/play";
import { isPuzzle } from "../game/records";
import { type Reviewed, goTo, head, mainTurns, position } from "../game/session";
import { before } from "../game/tree";
import { cellName, counted, percent, respoken, side, turnName } from "../words";
import { Graph } from "./Graph";
import { Button } from "./widgets";

function summary({ moves, decided, accuracy }: Reviewed, kept: Judged[]): string {
  const count = kept.filter(({ mistake }) => mistake).length;
  const found = `${count ? counted(count, "mistake") : "No mistake"} found in ${counted(kept.length, "move")}.`;
  if (kept.length < moves.length) return `${found} The game has changed after those.`;
  const winner = moves.at(-1)?.winner;
  const since = decided ? `move ${decided}` : "the start";
  const shares = accuracy.flatMap((share, at) =>
    share === null ? [] : `${side(position.value, at + 1)} ${percent(share)}`,
  );
  const sentences = [
    found,
    decided !== null &&
      winner &&
      `${side(position.value, winner)} has a proved win from ${since} on.`,
    shares.length > 0 && `Accuracy: ${shares.join(", ")}.`,
    kept.length < mainTurns.value.length && "The later moves are not reviewed.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** The notes on a missed win and on the move that allowed it give a puzzle's answer away, so they are folded. */
function Mistake({ move }: { move: Judged }): VNode {
  const now = position.value;
  const missed = missedWin(move);
  const isSpoiler = missed || puzzles.value.some(({ spot }) => spot.ply === move.ply);
  const note = (
    <>
      {respoken(move.comment ?? "", now)}{" "}
      {move.better && (
        <Button class="small" action={() => showLine(before(move.spot), move.line)}>
          Show {cellName(now, move.better)}
        </Button>
      )}
    </>
  );
  return (
    <li>
      <Button
        class={`link ${move.mistake}`}
        action={() => goTo(move.spot)}
      >{`${move.ply}. ${turnName(now, move.move)}`}</Button>
      {` by ${side(now, move.player)}. `}
      {missed && (
        <>
          There was a win.{" "}
          <Button class="small" action={() => startPuzzle(missed)}>
            Try it again
          </Button>
        </>
      )}
      {isSpoiler && !missed && "It allows a win."}
      {isSpoiler ? (
        <details>
          <summary>{missed ? "The answer" : "Why"}</summary>
          {note}
        </details>
      ) : (
        note
      )}
    </li>
  );
}

/** `children` stand in the heading's row. */
export function Review({ children }: { children: ComponentChildren }): VNode {
  const moves = reviewed.value;
  return (
    <>
      <div class="row spread">
        <h2>Moves</h2>
        {children}
        {running.value ? (
          <Button label="Cancel the review" action={running.value.cancel}>
            Cancel
          </Button>
        ) : (
          <Button class="primary" action={startReview}>
            Review
          </Button>
        )}
      </div>
      {running.value && <progress aria-label="Review" value={running.value.share} />}
      {isPuzzle(head.value) && (
        <Button action={() => startPuzzle(puzzles.value[0])}>Solve it as a puzzle</Button>
      )}
      {review.value && moves.length > 0 && (
        <div id="findings">
          <Graph moves={moves} />
          <p id="summary" aria-live="polite">
            {summary(review.value, moves)}
          </p>
          <ul id="mistakes">
            {moves.map((move) => move.mistake && <Mistake key={move.ply} move={move} />)}
          </ul>
        </div>
      )}
    </>
  );
}
