/** The first screen: the usual games by name and picture, and any other by its size. */

import { Game, type GameOptions, type Rule } from "mnk/rules";

import { byId, make, svg, valueOf } from "./dom";
import { attempt, on } from "./messages";
import { begin, watch } from "./store";
import { fromRecord } from "./tree";
import { lookOf } from "./words";

/** With a picture of a few cells of each. */
const GAMES = [
  ["Tic-tac-toe", "tictactoe", "3×3, three in a row", "X.O/.X./O.."],
  ["Connect Four", "connect4", "Discs fall; four in a row", "...../..O../.XX../OXOX./XOXOO"],
  ["Gomoku", "gomoku", "15×15, five or more in a row", "...../.XO../.OXO./..XX./..O.."],
  ["Renju", "renju", "Gomoku with fouls for Black", "..O../..X../.X.XO/..X../.O..O"],
] as const;

function start(options: GameOptions): void {
  const tree = fromRecord(new Game(options).toJSON());
  begin({ tree, node: tree.root });
}

function picture(game: string, cells: string): SVGElement {
  const [look, rows] = [lookOf(new Game(game)), cells.split("/")];
  const size = rows.length;
  const at = rows.map((_, line) => line + (look === "stones" ? 0.5 : 0)).filter(Boolean);
  const grid = svg("path", {
    class: "grid",
    d: at.map((it) => `M${it} 0v${size}M0 ${it}h${size}`).join(""),
  });
  const stones = rows.flatMap((row, y) =>
    [...row].map((mark, x) =>
      mark === "X" && look === "marks"
        ? svg("path", { class: "x", d: `M${x + 0.25} ${y + 0.25}l.5 .5m0-.5l-.5 .5` })
        : svg("circle", {
            class: { X: "x", O: "o" }[mark] ?? "empty",
            cx: x + 0.5,
            cy: y + 0.5,
            r: look === "marks" ? 0.27 : 0.41,
          }),
    ),
  );
  return svg(
    "svg",
    { class: look, viewBox: `-.2 -.2 ${size + 0.4} ${size + 0.4}`, "aria-hidden": "true" },
    grid,
    ...stones,
  );
}

for (const [title, game, blurb, cells] of GAMES) {
  const card = make(
    "button",
    {},
    picture(game, cells),
    make("b", {}, title),
    make("small", {}, blurb),
  );
  card.onclick = () => attempt(() => start({ game }));
  byId("games").append(card);
}
byId("new-rule").append(...[...byId("rule").children].map((option) => option.cloneNode(true)));
on("custom", "submit", () =>
  start({ game: ["rows", "cols", "k"].map(valueOf).join(), rule: valueOf("new-rule") as Rule }),
);
on("new", "click", () => begin({ tree: null, node: null }));
watch((_, playing) => void (document.body.dataset.screen = playing ? "game" : "start"));
