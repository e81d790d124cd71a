/** Referee, solver and opponent for k-in-a-row games, from tic-tac-toe to gomoku. */

import bytes from "#bytes";
import init from "../wasm/mnk.js";

await init({ module_or_path: bytes });

export { TicTacToe, getWinner, tictactoe } from "./classic.js";
export { MnkError, type ErrorCode } from "./errors.js";
export { Game, type GameOptions } from "./game.js";
export { judge, judgeAll, read, write } from "./records.js";
export type { Format, Input, JudgeOptions, ReadOptions, Verdict } from "./records.js";
export { review, type Review, type ReviewOptions, type ReviewedMove } from "./review.js";
export { Engine, solve, verify } from "./search.js";
export type {
  Candidate,
  Choice,
  Claim,
  Limits,
  MoveValue,
  Solution,
  SolveOptions,
} from "./search.js";
export { Tree } from "./tree.js";
export type { Cell, Foul, GameRecord, Player, Rule } from "./values.js";
