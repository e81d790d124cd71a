import * as native from "../wasm/full/glue.js";
import * as classic from "./classic.js";
import { call } from "./errors.js";
import {
  type Fields,
  type GameOptions,
  Game as PlainGame,
  NOTES,
  OPENING,
  TAGS,
  fieldsOf,
  pick,
  refuseSecondOptions,
} from "./plain-game.js";
import { type GameName, type GameRecord, player, recordFrom, text } from "./values.js";

const SIDES = ["side", "turn", "player"];

/** The plain record of a game whose board and moves may have any form that the readers know. */
function plain(fields: Fields & { game?: string }): GameRecord {
  const { game, rule, board, moves, toMove } = fields;
  const first = (toMove ?? undefined) === undefined ? 0 : player(toMove);
  // Only the reader of whole records knows these keys.
  const others = pick(fields, first ? ["opening"] : [...SIDES, "opening"]);
  const record = { game, rule, board, moves: moves ?? [], to_move: first || undefined, ...others };
  const json = call(() =>
    Object.keys(others).length > 0
      ? native.game_from_record(text(record) ?? "")
      : native.game_from_parts(game, text(rule), text(board), first, text(moves)),
  );
  return JSON.parse(json);
}

/** The `Game` of `mnk/rules`, which also reads any form of board and moves, keeps a record's notes, and draws. */
export class Game extends PlainGame {
  /** What the record that it was made from said, besides its moves. */
  readonly #tags: Fields;
  readonly #annotated: string | undefined;

  /** Takes a game's name, or options such as a record, whose names and notes `toJSON` keeps. */
  constructor(options: GameName | GameOptions = {}, ...surplus: never[]) {
    refuseSecondOptions(surplus);
    const fields = fieldsOf(options, [...SIDES, "opening"]);
    super(plain(fields));
    const notes = pick(fields, fields.mnk ? NOTES : []);
    this.#tags = JSON.parse(text(pick(fields, fields.mnk ? [...TAGS, ...OPENING] : TAGS)) ?? "{}");
    this.#annotated = Object.keys(notes).length ? text({ ...this.toJSON(), ...notes }) : undefined;
  }

  override copy(): Game {
    return new Game(this.toJSON());
  }

  override replay(ply: number): Game {
    return super.replay(ply) as Game;
  }

  /** The position as an SVG image. */
  svg(): string {
    return native.game_svg(JSON.stringify(super.toJSON()));
  }

  /**
   * A hash of the rules, the stones and the player to move, which is the same for each turned or mirrored image
   * that the rule leaves unchanged. It can change between releases.
   */
  canonicalKey(): string {
    return native.game_key(JSON.stringify(super.toJSON()));
  }

  override toString(): string {
    return native.game_text(JSON.stringify(super.toJSON()));
  }

  override toJSON(): GameRecord {
    const [record, annotated] = [super.toJSON(), this.#annotated];
    const whole = annotated && call(() => native.game_within(JSON.stringify(record), annotated));
    const notes = whole ? pick({ ...recordFrom(whole) }, ["mnk", ...NOTES]) : {};
    return { ...record, ...this.#tags, ...notes, ...(this.#tags.opening ? { mnk: 3 } : {}) };
  }
}

/** A game on `m` rows and `n` columns with `k` in a row. Either player may open. */
export class TicTacToe extends classic.TicTacToe {
  override get game(): Game {
    return new Game(super.game.toJSON());
  }
}
