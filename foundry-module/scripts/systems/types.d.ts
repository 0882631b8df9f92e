import type { Field } from "./fields.js";

export type Ratings = Record<string, number>;

export interface Points {
  current: number;
  max: number;
}

/** Marked boxes by kind, or `untyped` where the system counts only points. */
export interface Track {
  max: number;
  bashing?: number;
  lethal?: number;
  aggravated?: number;
  untyped?: number;
}

export interface SourceWeapon {
  id: string;
  name: string;
  kind?: "ranged" | "melee" | "thrown";
  equipped?: boolean;
  attribute?: string;
  skill?: string;
  /** In the system's own terms: a rating, a number of dice, or a dice expression. */
  damage: number | string;
  damageAttribute?: string;
  damageType?: string;
  accuracy?: number;
  difficulty?: number;
  initiative?: number;
  strength?: number;
  piercing?: number;
  size?: number;
  ranges?: number[];
  range?: number;
  rate?: number;
  autofire?: boolean;
  loaded?: number;
  capacity?: number;
}

export interface SourceArmor {
  name: string;
  equipped?: boolean;
  general?: number;
  ballistic?: number;
  defense?: number;
  speed?: number;
  strength?: number;
  bashing?: number;
  lethal?: number;
  aggravated?: number;
  dexterity?: number;
}

export interface SourcePower {
  id: string;
  name: string;
  traits: string[];
  dice: number;
  cost: string;
}

/** What a game system says about an actor, before any ruleset: the `source` of `sheet.convert`. */
export interface Source {
  system: string;
  name: string;
  kind?: string;
  attributes: Ratings;
  /** The bare dots, where they differ from `attributes`. */
  baseAttributes?: Ratings;
  skills: Ratings;
  /** Merits, morality and whatever else can be named in a pool. */
  others?: Ratings;
  specialties: Record<string, string[]>;
  willpower?: Points;
  health: Track;
  size?: number;
  modifiers?: Ratings;
  weapons: SourceWeapon[];
  armor: SourceArmor[];
  powers?: SourcePower[];
  vampire?: { blood?: Points; bloodPotency?: number; humanity?: number; disciplines: Ratings };
  experience?: number;
  beats?: number;
  virtue?: string;
  vice?: string;
  nature?: string;
}

/** What play changes, in the sheet's own units: the keys of `adjust`, with `untyped` for plain points. */
export type Figures = Record<string, number>;

/** Absolute values by dotted path, for the actor and for its items by id. */
export interface Writes {
  actor: Record<string, unknown>;
  items: Record<string, Record<string, unknown>>;
  newItems: Record<string, unknown>[];
}

export interface Adapter {
  id: string;
  /** Whether the data has this system's shape, whatever the system calls itself. */
  fits(actor: Field): boolean;
  read(actor: Field): Source;
  /** `figures` holds only what is to be written, and the three kinds of wound all or none. */
  write(actor: Field, figures: Figures, writes: Writes): void;
}
