/** What stands beside the board during a game: the steps, an opening's choices, and the notes on the record. */

import type { Action } from "mnk";
import type { VNode } from "preact";

import { warnings } from "../analysis/warnings";
import { LONGEST, awaited, colourOf, isInOpening, stage } from "../game/opening";
import { act, isEngineThinking, isEnginesTurn, play } from "../game/play";
import {
  amend,
  goTo,
  head,
  isLive,
  newSession,
  past,
  position,
  redo,
  session,
  undo,
} from "../game/session";
import { after, before, endOf, rootOf } from "../game/tree";
import { visit } from "../library/navigation";
import { OPENINGS, other, side } from "../words";
import { Button } from "./widgets";

function again(): void {
  const { mnk, game, opening, board, to_move } = head.value;
  visit(
    newSession({ mnk, game, rule: position.value.rule, opening, board, to_move }, session.value),
  );
}

function Steps(): VNode {
  const { spot } = session.value;
  const { isOver, rule } = position.value;
  const next = after(spot);
  return (
    <div class="row steps">
      <Button label="First position" isOff={!spot.parent} action={() => goTo(rootOf(spot))}>
        |‹
      </Button>
      <Button label="Previous move" isOff={!spot.parent} action={() => goTo(before(spot))}>
        ‹
      </Button>
      <Button label="Next move" isOff={!next} action={() => goTo(next)}>
        ›
      </Button>
      <Button label="Last position" isOff={!next} action={() => goTo(endOf(spot))}>
        ›|
      </Button>
      <Button isOff={past.value.done.length === 0} action={undo}>
        Undo
      </Button>
      <Button isOff={past.value.undone.length === 0} action={redo}>
        Redo
      </Button>
      {rule !== "gravity" && (
        <Button
          isOff={isOver || isInOpening.value || isEngineThinking.value}
          action={() => play("pass")}
        >
          Pass
        </Button>
      )}
      <Button action={again}>New game</Button>
    </div>
  );
}

function actionText(action: Action, held: 1 | 2): string | undefined {
  if (action.kind === "swap") return `Swap to ${side(position.value, other(held))}`;
  if (action.kind === "keep") return `Keep ${side(position.value, held)}`;
  if (action.kind === "add-two") return "Add two stones";
  if (action.kind !== "declare") return undefined;
  return awaited.value?.step === "swap"
    ? `Offer ${action.count} fifth moves`
    : String(action.count);
}

function OpeningStep(): VNode | null {
  const { opening } = head.value;
  const now = awaited.value;
  if (!opening || !stage.value) return null;
  if (!now) {
    const isJustOver =
      !isInOpening.value && !session.value.engine && position.value.turns.length <= LONGEST;
    return isJustOver ? (
      <p class="key">The opener has {side(position.value, colourOf(1))}.</p>
    ) : null;
  }
  const [title, , sentence] = OPENINGS[opening];
  const choices = isEngineThinking.value ? [] : now.actions;
  return (
    <div id="opening" class="note">
      <p aria-live="polite">
        <b>{now.task.replace(/^./, (first) => first.toUpperCase())}.</b>
      </p>
      <div class="row">
        {choices.map((action) => {
          const text = actionText(action, colourOf(now.toAct));
          return text && <Button action={() => act(action)}>{text}</Button>;
        })}
      </div>
      <p class="key">
        {title}: {sentence}
      </p>
    </div>
  );
}

function Notes(): VNode {
  const { notes = [] } = session.value;
  return (
    <div id="notes" class="note" aria-live="polite">
      {notes.length > 0 && (
        <Button
          class="dismiss"
          label="Dismiss the notes"
          action={() => amend({ notes: undefined })}
        >
          ×
        </Button>
      )}
      {[...notes, ...warnings.value].map((note) => (
        <p>{note}</p>
      ))}
    </div>
  );
}

export function Controls(): VNode {
  return (
    <>
      <OpeningStep />
      <Steps />
      {isEnginesTurn.value && !isLive.value && (
        <Button class="primary" action={() => (isLive.value = true)}>
          Let the engine move
        </Button>
      )}
      <Notes />
    </>
  );
}
