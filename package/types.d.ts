/** One roll in any notation, or a whole number. Nothing, `null` and `''` are 0. */
export type RollInput = string | number | bigint | Roll | null | undefined;

export interface RollOptions {
  /** A whole number. The roll, and those chained from it, draw from one repeatable stream. */
  seed?: number | bigint;
  /** By the name of an ask: a number, or the name of a choice. One that is unknown or out of range throws. */
  answers?: Readonly<Record<string, number | string>>;
}

export interface LineOptions extends RollOptions {
  /** What each `@` name stands for. Names match in any case. */
  names?: Readonly<Record<string, RollInput>>;
}

/** Several parts, which share their `let`s. */
export interface Line {
  /** Each roll that it makes, a repeated one as often as it is made. Each is rolled by itself. */
  readonly parts: readonly Roll[];
  /** One result for each of `parts`. The dice of a `let` are with the first that uses it. */
  roll(): Result[];
  asks(): Ask[];
  hints(): Hint[];
  describe(): string;
  stringify(): string;
}

export interface Ask {
  name: string;
  /** A number, or the name of the first choice. */
  default: number | string;
  min?: number;
  max?: number;
  choices?: string[];
}

export interface OutcomeOdds {
  /** Its words as written, or `''` for what no case covers. */
  name: string;
  chance: number;
  /** Present only if the chance is an estimate: how far it may be off, 19 times in 20. */
  margin?: number;
}

/** One throw. */
export interface Result {
  total: number;
  /** If the roll has outcomes: the words with their rolls made, or `''` if no case covers it. */
  outcome?: string;
  /** Every die and the total, on one line. */
  text: string;
  dice: Die[];
}

export interface Die {
  value: number;
  /** For a die numbered from 1. */
  sides?: number;
  symbols?: string[];
  /** The `let` that threw it. */
  name?: string;
  /** For a die that a loop threw, which round of the outermost loop that was, from 1. */
  round?: number;
  /** Whether it is neither dropped nor rerolled. */
  kept: boolean;
  rerolled: boolean;
  exploded: boolean;
  /** Whether a fact such as `count` or `highest` counted it. */
  counted: boolean;
}

/** An immutable roll. */
export interface Roll {
  plus(roll?: RollInput): Roll;
  /** Subtracts the whole of `roll`. */
  minus(roll?: RollInput): Roll;
  roll(): number;
  /** One signed number for each top-level term. */
  rollEach(): number[];
  /** Up to 1,000,000 rolls, and 100,000,000 dice and terms in all. 50 by default. */
  sample(times?: number): number[];
  /** The canonical text. Its asks have their answers as defaults. */
  stringify(): string;
  /** No total is lower. Unless the odds are exact, none may be so low. `-Infinity` where there is no bound. */
  min(): number;
  /** No total is higher. `Infinity` where there is no bound. */
  max(): number;
  /** What the roll does, in plain words. */
  describe(): string;
  hints(): Hint[];
  asks(): Ask[];
  /** In written order. A roll with no `->` has none. */
  outcomes(): OutcomeOdds[];
  result(): Result;
  distribution(options?: { weights?: boolean }): Distribution;
}

/** A note that other tools read `text` in another way, or that it may not do what was meant. */
export interface Hint {
  message: string;
  /** The text that was given, which `span` and `fix` speak of. */
  text: string;
  span: [number, number];
  /** The whole text in the other spelling. */
  fix?: string;
}

export interface Distribution {
  method: 'exact' | 'truncated' | 'simulated';
  /** The possible totals, ascending; if simulated, those that were seen. */
  values: Float64Array;
  probabilities: Float64Array;
  mean: number;
  stdDev: number;
  /** If exact, and asked for. */
  weights?: bigint[];
  denominator?: bigint;
  /** If simulated: the number of rolls, and how far one chance may be off, 19 times in 20. */
  samples?: number;
  margin?: number;
}

/** What bad input throws. */
export interface AstragalError extends Error {
  /** Such as `'syntax'`, `'incomplete'`, `'modifier'`, `'endless'`, `'name'`, `'limit'` or `'value'`. */
  kind: string;
  /** The cause, in UTF-16 units. */
  span: [number, number];
  /** The whole text, mended. */
  fix?: string;
  /** For a round, a JSON Pointer to the field at fault. */
  field?: string;
}

export type Mode = 'normal' | 'advantage' | 'disadvantage' | 'elven';

export interface DamagePart {
  roll: string | number;
  type?: string;
  when?: 'hit' | 'unmultiplied' | 'crit' | 'noCrit' | 'miss';
}

export type DamageInput = string | number | readonly DamagePart[];

/** What one result of an attack does for the attacks that follow. */
export interface After {
  on: 'hit' | 'crit' | 'miss';
  gives: 'advantage' | 'ac';
  /** What `ac` adds to the AC. */
  by?: number | string;
  lasts?: 'next' | 'round';
  /** The DC of a save that stops it. */
  unlessSave?: number | string;
}

export interface Round {
  rules?: '5e' | '3.5' | 'pf1' | 'pf2' | 'simple';
  target?: {
    ac?: number;
    save?: number | string;
    hp?: number;
    immune?: readonly string[];
    resist?: readonly string[];
    vulnerable?: readonly string[];
    weakness?: Record<string, number>;
    reduce?: Record<string, number>;
  };
  attacks?: readonly {
    name?: string;
    bonus?: number | string;
    /** A number, or a formula with an ask in it. */
    count?: number | string;
    step?: number;
    mode?: Mode;
    lucky?: boolean;
    /** A percentage. */
    missChance?: number;
    /** The lowest natural roll that crits, or a range such as `19-20`. */
    critOn?: number | string;
    critTimes?: number;
    damage: DamageInput;
    deadly?: string | number;
    fatal?: string | number;
    onlyAfter?: After['on'];
    after?: readonly After[];
  }[];
  firstHit?: DamageInput;
  firstCrit?: DamageInput;
  savage?: boolean;
  /** To the asks in its rolls, by name. */
  answers?: Record<string, number | string>;
  saves?: readonly { dc: number; mode?: Mode; damage: DamageInput; onSuccess?: 'half' | 'none' }[];
  fumble?: 'miss' | 'endRound';
}

export interface Damage {
  total: Distribution;
  /** One for each attack that may be `made`. When it is, `miss + hit + crit` is 1, and a fumble is one of the misses. */
  attacks: { made: number; miss: number; hit: number; crit: number; fumble: number; mean: number }[];
  /** How the round was read, where that may not be what was meant. `field` is a JSON Pointer, and `text` is the text that stands there, if any does. */
  hints: (Hint & { field: string })[];
  /** `null` if the target has no `hp`. */
  killChance: number | null;
  /** The mean number of rounds that drops the target: `Infinity` if none can, and `null` if it has no `hp`. */
  roundsToDrop: number | null;
  /** Present only if `roundsToDrop` is an estimate. */
  roundsEstimated?: true;
}

export interface QuickDamage {
  chances: number[];
  damages: number[];
  total: number;
  /** Present only if the damage roll was so large that its mean is an estimate. */
  simulated?: true;
}

export interface Pair {
  virtue: string;
  vice: string;
  rolled: number;
  bias: number;
  score: number;
  virtueChance: number;
  viceChance: number;
}

/** An immutable personality. */
export interface Sheet {
  /** A new sheet with the same dice and one more bias, from -20 to 20. */
  incTra(trait: string, value: number): Sheet;
  pairs(): Pair[];
  /** Strongest first. */
  notable(): string[];
}

/** A game's starter. Its core roll is first, and stands alone; the others may use each other by name. */
export interface Game {
  name: string;
  rolls: { name: string; roll: string }[];
}

/** A monster, as its stat block was read. A name leaves out what follows it in brackets. */
export interface Monster {
  /** Empty for an action that was pasted by itself. */
  name: string;
  ac: number | null;
  hp: number | null;
  /** `damage` is a roll, for a plain hit; `'0'` if that deals none. */
  attacks: { name: string; bonus: number; damage: string }[];
  /** The actions that deal damage on a failed save. `ability` is such as `'Dex'` or `'Ref'`. */
  saves: { name: string; ability: string; dc: number; damage: string; half: boolean }[];
  /** Its cards, each a line. */
  rolls: { name: string; roll: string }[];
  /** Each passage with dice or a DC that no card holds in full. */
  unread: string[];
  notes: string[];
}

export interface Output {
  /** What it is `named`, or else `output 1` and so on. */
  name: string;
  /** It has no values if the output is the empty die. */
  distribution: Distribution;
}

export interface ProgramResults {
  outputs: Output[];
  /** One for each depth that has cut an answer short. */
  notes: Hint[];
}

export const Polyhedral: {
  (roll?: RollInput, options?: RollOptions): Roll;
  new (roll?: RollInput, options?: RollOptions): Roll;
  line: typeof line;
  anydice: typeof anydice;
  games: typeof games;
  statBlock: typeof statBlock;
  damage: typeof damage;
  quickDamage: typeof quickDamage;
  traits: typeof traits;
};
export function line(text: RollInput, options?: LineOptions): Line;
/** Runs a program that is written for AnyDice. */
export function anydice(text: string): ProgramResults;
export function games(): Game[];
/** The first monster in `text`, with any others as its `more`. */
export function statBlock(text: string): Monster & { more: Monster[] };
export function damage(round: Round): Damage;
export function quickDamage(command: string, options?: { averageAttack?: number }): QuickDamage;
export function traits(options?: { seed?: number | bigint; presets?: readonly string[] }): Sheet;
