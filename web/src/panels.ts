/** Everything around the board that shows the state. */

import type { Game } from "mnk";

import { byId, make, say } from "./dom";
import { type State, mark } from "./state";

function status(game: Game, isThinking: boolean): string {
  if (game.winner)
    return `${mark(game.winner)} wins${game.reason === "line" ? "" : `: ${game.reason} is a foul`}`;
  if (game.isOver) return "Draw";
  const turn = `${mark(game.toMove)} ${isThinking ? "is thinking" : "to move"}`;
  return game.isDead ? `${turn}, but nobody can win any more` : turn;
}

export function showPanels(
  { record, ply, engine, level, study }: State,
  game: Game,
  isThinking: boolean,
): void {
  say("status", status(game, isThinking));
  say("comment", record.comments?.[ply] ?? "");
  say(
    "names",
    [record.black && `X: ${record.black}`, record.white && `O: ${record.white}`]
      .filter(Boolean)
      .join("\n"),
  );
  for (const id of ["first", "back", "undo"]) byId(id).ariaDisabled = String(ply === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(ply === record.moves.length);

  const preset = byId<HTMLSelectElement>("preset");
  const name = `${record.game} ${game.rule}`;
  const isPreset = [...preset.options].some((option) => option.value === name);
  const values = {
    preset: isPreset ? name : "",
    rows: game.rows,
    cols: game.cols,
    k: game.k,
    rule: game.rule,
    engine: engine ?? "",
    level,
  };
  for (const [id, value] of Object.entries(values))
    byId<HTMLInputElement>(id).value = String(value);
  byId("custom").hidden = isPreset;
  byId<HTMLInputElement>("study").checked = study;

  // The buttons are kept, so that the keyboard's focus is.
  const list = byId("moves");
  while (list.children.length > record.moves.length) list.lastChild?.remove();
  record.moves.forEach((cell, index) => {
    const item =
      list.children[index] ??
      list.appendChild(make("li", {}, make("button", { "data-ply": String(index + 1) })));
    const button = item.firstChild as HTMLElement;
    button.textContent = `${index + 1}. ${game.cellName(cell)}`;
    button.className = "";
    button.ariaCurrent = index + 1 === ply ? "step" : null;
  });
  byId("slips").replaceChildren();
}

/** Marks a move that threw something away. Later moves come first. */
export function showSlip(ply: number, text: string): void {
  const button = byId("moves").children[ply - 1]?.firstChild as HTMLElement;
  button.className = "slip";
  button.append("?");
  byId("slips").prepend(make("li", {}, text));
}
