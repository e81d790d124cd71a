/** A game under an opening rule. The state machine for that runs in a worker. */

import { computed, signal } from "@preact/signals";
import type { Seat } from "mnk";
import type { Player } from "mnk/rules";

import { task } from "../messages";
import { other } from "../words";
import type { Stage } from "../workers/opening";
import { player } from "../workers/threads";
import { bareRecord } from "./records";
import { head, isShown, mainLine, mainTurns, session } from "./session";

/** Every opening rule is over by this ply. */
export const LONGEST = 6;

/** The record of the opening, as JSON so that it stays the same while the game goes on. */
export const openingRecord = computed(() => {
  const { game, rule, opening, choices, declared, offers, board } = head.value;
  if (!opening || board || !isShown.value) return null;
  const parts = { mnk: 3, game, rule, opening, choices, declared, offers };
  return JSON.stringify(bareRecord(parts, mainTurns.value.slice(0, LONGEST)));
});

const answer = signal<{ record: string; stage: Stage | null } | null>(null);

task(async (signal) => {
  const record = openingRecord.value;
  if (record) answer.value = { record, stage: await player.ask("stage", [record], { signal }) };
});

/** How far the opening has come; null without one, or if the game breaks its rule. */
export const stage = computed(() =>
  answer.value?.record === openingRecord.value ? answer.value.stage : null,
);

/** Whether the opening rule decides what happens next in the played game. */
export const isInOpening = computed(() => {
  if (!openingRecord.value || head.value.result || mainTurns.value.length >= LONGEST) return false;
  const isAsked = answer.value?.record !== openingRecord.value;
  return isAsked || !["play", "over", undefined].includes(stage.value?.step);
});

/** The stage, if the board shows the position that it is about. */
export const awaited = computed(() => {
  const isAtEnd = session.value.spot.node === mainLine.value.at(-1)?.node;
  return isInOpening.value && isAtEnd ? stage.value : null;
});

export function colourOf(seat: Seat): Player {
  const swaps = head.value.choices?.filter((choice) => choice === "swap") ?? [];
  return swaps.length % 2 ? other(seat) : seat;
}
