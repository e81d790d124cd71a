/** How the page names players, cells, games and errors. */

import type { Cell, GameRecord, MnkError, Opening, Player, Rule, Turn } from "mnk/rules";

import type { Position } from "./game/referee";

type Look = "marks" | "stones" | "discs";
type Shape = Pick<Position, "rows" | "cols" | "rule">;

export function lookOf({ rows, cols, rule }: Shape): Look {
  if (rule === "gravity") return "discs";
  return Math.max(rows, cols) > 8 ? "stones" : "marks";
}

const SIDES = { marks: ["X", "O"], stones: ["Black", "White"], discs: ["Red", "Yellow"] } as const;

export function side(shape: Shape, player: number): string {
  return SIDES[lookOf(shape)][player - 1] ?? "empty";
}

export function other(player: Player): Player {
  return player === 1 ? 2 : 1;
}

/** A record may hold a move that is off the board. */
export function cellName({ rows, letters }: Position, [row, col]: Cell): string {
  return letters[col] && row >= 0 && row < rows ? `${letters[col]}${rows - row}` : "off the board";
}

export function turnName(position: Position, turn: Turn): string {
  return turn === "pass" ? turn : cellName(position, turn);
}

function withSides(text: string, look: Look): string {
  return text.replace(/(?<!["\w])[XO]\b/g, (mark) => SIDES[look][mark === "X" ? 0 : 1]);
}

/** A sentence of the library, with this board's names for the players and the cells. */
export function respoken(text: string, position: Position): string {
  const named = withSides(text, lookOf(position));
  return named.replace(/\[(\d+), (\d+)\]/g, (_, row, col) => cellName(position, [+row, +col]));
}

export function faultText(position: Position): string {
  const { fault, turns } = position;
  const cause =
    fault?.code === "off-board" ? "it is off the board" : respoken(fault?.message ?? "", position);
  return `Move ${turns.length + 1} cannot be played: ${cause}.`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function inMoves(plies: number | null | undefined): string {
  return plies ? ` in ${counted(plies, "move")}` : "";
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** The usual games. Each has a picture of a few cells. */
export const GAMES = [
  {
    title: "Tic-tac-toe",
    game: "3,3,3",
    rule: "free",
    blurb: "3×3, three in a row",
    picture: "X.O/.X./O..",
  },
  {
    title: "Connect Four",
    game: "6,7,4",
    rule: "gravity",
    blurb: "Discs fall; four in a row",
    picture: "...../..O../.XX../OXOX./XOXOO",
  },
  {
    title: "Gomoku",
    game: "15,15,5",
    rule: "free",
    blurb: "15×15, five or more in a row",
    picture: "...../.XO../.OXO./..XX./..O..",
  },
  {
    title: "Renju",
    game: "15,15,5",
    rule: "renju",
    blurb: "Gomoku with fouls for Black",
    picture: "..O../..X../.X.XO/..X../.O..O",
  },
] as const;

type Named = Pick<GameRecord, "game" | "rule">;

export function lookOfGame({ game, rule = "free" }: Named): Look {
  const [rows = 0, cols = 0] = game.split(",").map(Number);
  return lookOf({ rows, cols, rule });
}

export function sizeTitle({ game }: Named): string {
  const [rows, cols, k] = game.split(",");
  return `${rows}×${cols}, ${k} in a row`;
}

export function gameTitle({ game, rule = "free" }: Named): string {
  const usual = GAMES.find((it) => it.game === game && it.rule === rule);
  return usual?.title ?? `${sizeTitle({ game })}, ${rule} rule`;
}

export function playersOf({ black, white }: Pick<GameRecord, "black" | "white">): string {
  return black || white ? `${black ?? "?"} – ${white ?? "?"}` : "";
}

export const RULES: Record<Rule, string> = {
  free: "A line that is long enough wins, and so does a longer one.",
  exact: "Only a line of exactly the right length wins.",
  renju:
    "Black needs exactly five, and must not make two open threes, two fours or a longer line at once.",
  caro: "A line wins unless the opponent blocks both its ends.",
  "caro-exact":
    "A line of exactly the right length wins, unless the opponent blocks both its ends.",
  gravity: "Discs fall to the lowest free cell of their column.",
};

/** Each opening rule's name, the rule of play that goes with it, and how it goes. */
export const OPENINGS: Record<Opening, [title: string, rule: Rule, sentence: string]> = {
  pro: [
    "Pro",
    "exact",
    "Black starts in the centre, and plays the third stone outside the central 5×5.",
  ],
  "long-pro": [
    "Long Pro",
    "exact",
    "Black starts in the centre, and plays the third stone outside the central 7×7.",
  ],
  swap: ["Swap", "exact", "The opener places three stones, and the other player picks a colour."],
  swap2: [
    "Swap2",
    "exact",
    "The opener places three stones; the other player picks a colour, or adds two and lets the opener pick.",
  ],
  rif: [
    "RIF",
    "renju",
    "After three central stones the other player may swap; later Black offers two fifth moves, and White picks one.",
  ],
  yamaguchi: [
    "Yamaguchi",
    "renju",
    "The opener places three central stones and says how many fifth moves Black must offer; the other player may then swap.",
  ],
  "soosyrv-8": [
    "Soosyrv-8",
    "renju",
    "After three central stones and a chance to swap, White plays and says how many fifth moves Black must offer; Black may then swap.",
  ],
  "taraguchi-10": [
    "Taraguchi-10",
    "renju",
    "After each of five central stones the other player may swap, or Black may offer ten fifth moves for White to pick from.",
  ],
};

/** The error of a record that opens all the same, without the row and column that its file may not have. */
export function recordFault({ line, message }: MnkError, record: Named): string {
  const cause = message
    .replace(/(\([a-z]+\d+\)): \[\d+, \d+\]/, "$1")
    .replace(/: \[-?\d+, -?\d+\] is off/, " is off");
  return describe({ line, message: withSides(cause, lookOfGame(record)) });
}

const READ_AS = "choose the game under “Read as”";

/** What to do here, in place of each option that the package's hints offer. */
const REMEDIES: Record<string, string> = {
  game: READ_AS,
  rule: "change the rule under Details",
  format: 'say which it is, as in {"board": …} or {"moves": …}',
  marks: `write the stones as X and O and an empty cell as a dot, or ${READ_AS}`,
  cells: "keep only the columns of the cells",
  encoding: "save the text as UTF-8",
};

/** An error with its line and what to try, in the page's own terms. */
export function describe(error: unknown): string {
  const { message, line, hint } = Object(error) as {
    message?: string;
    line?: number;
    hint?: string;
  };
  const clauses = (hint?.split("; ") ?? [])
    .map((clause) => REMEDIES[/`([a-z]+)/.exec(clause)?.[1] ?? ""] ?? clause)
    .filter((clause) => !clause.includes("`"));
  const advice = clauses.length ? ` (hint: ${[...new Set(clauses)].join("; ")})` : "";
  const cause = (message ?? String(error))
    .replace(/`--game`/g, "the chosen game")
    .replace(/`--(\w+)`/g, "the $1")
    .replace(/(?<!["\w])K\b/g, "“In a row”");
  return `${line ? `line ${line}: ` : ""}${cause}${advice}`;
}
