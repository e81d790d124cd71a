import type { VNode } from "preact";

import {
  type Attempt,
  isDefending,
  keepAttempt,
  puzzle,
  puzzlePosition,
  puzzles,
  showAnswer,
  startPuzzle,
  takeBack,
} from "../analysis/puzzle";
import { isPuzzle } from "../game/records";
import type { Position } from "../game/referee";
import { head, session } from "../game/session";
import { visitRow } from "../library/navigation";
import { found } from "../library/shelf";
import { side, turnName } from "../words";
import { Button } from "./widgets";

const VERDICTS = {
  answer: "Right: that is the known answer. Go on to the win.",
  wins: "Right: that wins too. Go on to the win.",
  fails: "That move lets the win go. Undo it, and try another.",
  unproved: "No win was found after that move. Undo it, or play on.",
};

function verdictOf(
  { solver, tried, verdict, answers, isAnswerShown }: Attempt,
  now: Position,
): string {
  if (now.isOver) return now.winner === solver ? "Solved." : VERDICTS.fails;
  if (verdict) return VERDICTS[verdict];
  if (isDefending.value) return "Checking that move…";
  if (isAnswerShown)
    return `The answer is ${answers[0]?.map((turn) => turnName(now, turn)).join(" ")}.`;
  return tried.length ? "Go on to the win." : `Find the win for ${side(now, solver)}.`;
}

/** The game's next missed win, or the next game of the list if this record is a puzzle. */
function nextPuzzle({ spot }: Attempt): (() => void) | undefined {
  const later = puzzles.value.find((it) => it.spot.ply > spot.ply);
  if (later) return () => startPuzzle(later);
  const place = isPuzzle(head.value)
    ? found.value.findIndex(({ id }) => id === session.value.id)
    : -1;
  const row = place < 0 ? undefined : found.value[place + 1];
  return row && (() => visitRow(row));
}

export function PuzzleControls(): VNode | null {
  const [attempt, now] = [puzzle.value, puzzlePosition.value];
  if (!attempt || !now) return null;
  const next = nextPuzzle(attempt);
  const isUntried = attempt.tried.length === 0;
  return (
    <>
      <p
        id="puzzle"
        class={`note ${now.winner === attempt.solver ? "answer" : attempt.verdict}`}
        aria-live="polite"
      >
        {verdictOf(attempt, now)}
      </p>
      <div class="row steps">
        <Button isOff={isUntried} action={takeBack}>
          Undo
        </Button>
        <Button action={showAnswer}>Show the answer</Button>
        <Button isOff={isUntried} action={keepAttempt}>
          Keep as a variation
        </Button>
        <Button action={() => startPuzzle(undefined)}>Back to the game</Button>
        {next && (
          <Button class="primary" action={next}>
            Next puzzle
          </Button>
        )}
      </div>
    </>
  );
}
