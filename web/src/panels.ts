/** The status, the opponent, and what a record says about its game. */

import type { Player, Rule } from "mnk/rules";
import { Game } from "mnk/rules";

import { isShareable } from "./address";
import { byId, fill, make, say, valueOf } from "./dom";
import { on } from "./messages";
import { isEnginesTurn } from "./play";
import type { Playing } from "./state";
import { playing, state, update, watch } from "./store";
import { clerk } from "./thinker";
import { choices, onwards, pathTo, positionAt } from "./tree";
import { gameTitle, other, respoken, side } from "./words";

const TAGS = ["black", "white", "event", "date", "result"] as const;

function status(playing: Playing): string {
  const { game, engine, puzzle, setup, isLive } = playing;
  const you = puzzle ? puzzle.hero : engine && other(engine);
  const named = (player: Player): string => side(game, player) + (player === you ? " (you)" : "");
  if (setup) return "Setting up";
  if (game.winner)
    return `${named(game.winner)} wins${game.reason === "line" ? "" : `: ${game.reason} is a foul`}`;
  if (game.isOver) return "Draw";
  const turn = `${named(game.toMove)} ${isEnginesTurn(playing) && isLive ? "is thinking" : "to move"}`;
  return game.isDead ? `${turn}, but nobody can win any more` : turn;
}

function puzzleText({ game, puzzle }: Playing): string {
  if (!puzzle) return "";
  if (game.winner === puzzle.hero) return "Solved.";
  return (
    puzzle.verdict || `Puzzle: find the win for ${side(game, puzzle.hero)}. The solver defends.`
  );
}

watch(({ engine, level, study }, playing) => {
  fill("you", engine ? other(engine) : "");
  fill("level", level);
  byId<HTMLInputElement>("study").checked = study;
  for (const player of [1, 2]) {
    const name = playing ? side(playing.game, player) : ["First", "Second"][player - 1];
    say(`you-${player}`, `${name} vs engine`);
    say(`name-${player}`, name ?? "");
  }
  say("status", playing ? status(playing) : "");
  if (!playing) return say("title", "");
  const {
    game,
    node,
    tree: { head },
  } = playing;
  const players = head.black || head.white ? `${head.black ?? "?"} – ${head.white ?? "?"}` : "";
  const rule = `${game.rule} rule${head.rule ? "" : " (assumed)"}`;
  say("title", [players, head.result, gameTitle(game), rule].filter(Boolean).join(" · "));
  say("puzzle", puzzleText(playing));
  for (const tag of TAGS) fill(tag, head[tag]);
  fill("rule", game.rule);
  fill("comment", node.comment);
  for (const id of ["first", "back", "undo"]) byId(id).ariaDisabled = String(!node.parent);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(choices(node).length === 0);
  byId("resume").hidden = playing.isLive || !isEnginesTurn(playing);
  byId("promote").hidden = pathTo(node).every(
    (step) => !step.parent || step.parent.children[0] === step,
  );
  byId("delete").hidden = !node.parent;
});

/** The record that the warnings are about. */
let judged = "";

/** The warnings of `mnk judge`, which only a stated result or a starting position can earn. */
watch(async (_, playing, signal) => {
  const tree = playing?.tree;
  const end =
    tree &&
    (tree.head.result || tree.head.board) &&
    positionAt(tree, onwards(tree.root).at(-1) ?? tree.root);
  const record = end ? { ...end.game.toJSON(), result: tree.head.result } : null;
  if (JSON.stringify(record) === judged) return;
  say("warning", (judged = ""));
  if (!record || !end) return;
  const { whyUnreachable, contradiction } = await clerk.ask("judge", [record], signal);
  const onBoard = end.game.winner ? `${side(end.game, end.game.winner)} wins` : "it is a draw";
  const warnings = [
    whyUnreachable && `No game leads to this board: ${respoken(whyUnreachable, end.game)}.`,
    contradiction &&
      `The record states ${record.result}, but under the ${record.rule} rule ${onBoard}. The rule can be changed under Details.`,
  ];
  judged = JSON.stringify(record);
  say("warning", warnings.filter(Boolean).join(" "));
});

// The address is written after the watchers have run.
watch(async () => void (byId("unshareable").hidden = await Promise.resolve().then(isShareable)));

on("you", "change", () => {
  const you = Number(valueOf("you")) as Player | 0;
  // In mid-game the engine waits to be asked, so that it takes over nobody's stones unawares.
  update({
    engine: you ? other(you) : null,
    isLive: !state.tree?.root.children.length,
    puzzle: null,
  });
});
on("level", "change", () => update({ level: Number(valueOf("level")) }));
on("study", "change", () => update({ study: byId<HTMLInputElement>("study").checked }));
on("comment", "input", () => {
  if (state.node) state.node.comment = valueOf("comment");
  update();
});
for (const tag of TAGS) {
  on(tag, "input", () => {
    if (state.tree) state.tree.head[tag] = valueOf(tag) || undefined;
    update();
  });
}
on("rule", "change", () => {
  if (!playing) return;
  const { tree, node } = playing;
  try {
    const { mnk, rule } = new Game({
      game: tree.head.game,
      rule: valueOf("rule") as Rule,
      board: tree.head.board,
    }).toJSON();
    tree.head = { ...tree.head, mnk, rule };
  } finally {
    update({ node, review: null, puzzle: null, isLive: false });
  }
});
for (let level = 1; level <= 10; level++) {
  const hint = { 1: " (easiest)", 10: " (strongest)" }[level] ?? "";
  byId("level").append(make("option", { value: String(level) }, `${level}${hint}`));
}
