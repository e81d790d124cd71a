/** The board: a grid of buttons that shows what a game says, and knows no rules. */

import type { Cell, Game } from "mnk";

import { make } from "./dom";

/** What an empty cell shows: on a large board, on a small one, and to a screen reader. */
export interface Note {
  kind: "win" | "draw" | "loss" | "estimate" | "forbidden";
  short: string;
  long: string;
  label: string;
}

/** Boards with a longer side than this get stones, not X and O. */
const LONGEST_WITH_MARKS = 8;

export class Board {
  #buttons: HTMLButtonElement[] = [];
  #names: string[] = [];
  #cols = 0;
  #focus = 0;

  constructor(
    private readonly element: HTMLElement,
    onPlay: (cell: Cell) => void,
  ) {
    element.addEventListener("click", (event) => {
      const index = this.#buttons.indexOf(event.target as HTMLButtonElement);
      if (index < 0) return;
      this.#moveFocus(index);
      onPlay([Math.floor(index / this.#cols), index % this.#cols]);
    });
    element.addEventListener("keydown", (event) => {
      const [at, cols] = [this.#buttons.indexOf(event.target as HTMLButtonElement), this.#cols];
      const [start, end] = [at - (at % cols), at - (at % cols) + cols - 1];
      const targets: Record<string, number> = {
        ArrowUp: at - cols,
        ArrowDown: at + cols,
        ArrowLeft: Math.max(at - 1, start),
        ArrowRight: Math.min(at + 1, end),
        Home: start,
        End: end,
      };
      const target = targets[event.key];
      if (target === undefined || event.altKey) return;
      event.preventDefault();
      this.#moveFocus(target);
    });
  }

  /** The board is one stop for the Tab key, and the arrows move within it. */
  #moveFocus(index: number): void {
    const [from, to] = [this.#buttons[this.#focus], this.#buttons[index]];
    if (!from || !to) return;
    [from.tabIndex, to.tabIndex, this.#focus] = [-1, 0, index];
    to.focus();
  }

  #build(game: Game): void {
    const { rows, cols } = game;
    this.#cols = cols;
    this.#focus = (rows >> 1) * cols + (cols >> 1);
    this.#names = Array.from({ length: rows * cols }, (_, at) =>
      game.cellName([Math.floor(at / cols), at % cols]),
    );
    this.#buttons = this.#names.map((_, at) =>
      make("button", { role: "gridcell", tabindex: at === this.#focus ? "0" : "-1" }),
    );
    const letters = this.#names
      .slice(0, cols)
      .map((name) => make("span", {}, name.replace(/\d+/, "")));
    const lines = Array.from({ length: rows }, (_, row) =>
      make(
        "div",
        { role: "row" },
        make("span", { "aria-hidden": "true" }, String(rows - row)),
        ...this.#buttons.slice(row * cols, (row + 1) * cols),
      ),
    );
    this.element.replaceChildren(
      make("div", { class: "letters", "aria-hidden": "true" }, ...letters),
      ...lines,
    );
    this.element.className = Math.max(rows, cols) > LONGEST_WITH_MARKS ? "stones" : "marks";
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--cols", String(cols));
  }

  show(game: Game, notes: [Cell, Note][] = []): void {
    if (game.cols !== this.#cols || game.rows * game.cols !== this.#buttons.length)
      this.#build(game);
    const index = ([row, col]: Cell): number => row * this.#cols + col;
    const noted = new Map(notes.map(([cell, note]) => [index(cell), note]));
    for (const [cell, foul] of game.forbidden()) {
      const note = game.toMove === 2 ? noted.get(index(cell)) : undefined;
      noted.set(
        index(cell),
        note ?? { kind: "forbidden", short: "✕", long: "foul", label: `forbidden to X: ${foul}` },
      );
    }
    const [history, line, stones] = [
      game.history,
      new Set(game.winningLine.map(index)),
      game.board.flat(),
    ];
    const numbers = new Map(history.map((cell, ply) => [index(cell), ply + 1]));
    const hasStones = this.element.className === "stones";
    this.#buttons.forEach((button, at) => {
      const [stone, note, number] = [stones[at] ?? 0, noted.get(at), numbers.get(at)];
      const [isLast, inLine] = [number === history.length, line.has(at)];
      const words = [
        this.#names[at],
        ["empty", "X", "O"][stone],
        isLast && "last move",
        inLine && "winning line",
        note?.label,
      ];
      const label = words.filter(Boolean).join(", ");
      const text = String((hasStones ? (number ?? note?.short) : note?.long) ?? "");
      if (button.ariaLabel === label && button.textContent === text) return;
      button.ariaLabel = label;
      button.textContent = text;
      button.className = [
        ["empty", "x", "o"][stone],
        isLast && "last",
        inLine && "line",
        note?.kind,
      ]
        .filter(Boolean)
        .join(" ");
    });
  }
}
