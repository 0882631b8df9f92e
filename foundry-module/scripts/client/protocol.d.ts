// Written by scripts/generate_types.py from the bridge's Structs. Do not edit.

/** Each command's fields, by its type. */
export interface Commands {
  "act": Omit<Act, "id" | "type">;
  "actor.get": Omit<ActorGet, "id" | "type">;
  "actor.put": Omit<ActorPut, "id" | "type">;
  "actor.remove": Omit<ActorRemove, "id" | "type">;
  "actor.update": Omit<ActorUpdate, "id" | "type">;
  "adjust": Omit<Adjust, "id" | "type">;
  "ask": Omit<Ask, "id" | "type">;
  "attack": Omit<Attack, "id" | "type">;
  "blast": Omit<Blast, "id" | "type">;
  "catalogue": Omit<CatalogueGet, "id" | "type">;
  "combat.delay": Omit<CombatDelay, "id" | "type">;
  "combat.end": Omit<CombatEnd, "id" | "type">;
  "combat.goto": Omit<CombatGoto, "id" | "type">;
  "combat.join": Omit<CombatJoin, "id" | "type">;
  "combat.leave": Omit<CombatLeave, "id" | "type">;
  "combat.next": Omit<CombatNext, "id" | "type">;
  "combat.place": Omit<CombatPlace, "id" | "type">;
  "combat.start": Omit<CombatStart, "id" | "type">;
  "condition.add": Omit<ConditionAdd, "id" | "type">;
  "condition.remove": Omit<ConditionRemove, "id" | "type">;
  "contest": Omit<Contest, "id" | "type">;
  "crash": Omit<Crash, "id" | "type">;
  "creation.check": Omit<CreationCheck, "id" | "type">;
  "damage": Omit<DamageCommand, "id" | "type">;
  "damage.amend": Omit<DamageAmend, "id" | "type">;
  "damage.expose": Omit<Expose, "id" | "type">;
  "damage.resolve": Omit<DamageResolve, "id" | "type">;
  "dodge": Omit<Dodge, "id" | "type">;
  "encounter.bring": Omit<EncounterBring, "id" | "type">;
  "encounter.remove": Omit<EncounterRemove, "id" | "type">;
  "encounter.save": Omit<EncounterSave, "id" | "type">;
  "experience.award": Omit<ExperienceAward, "id" | "type">;
  "experience.prices": Omit<ExperiencePrices, "id" | "type">;
  "experience.spend": Omit<ExperienceSpend, "id" | "type">;
  "extended.adjust": Omit<ExtendedAdjust, "id" | "type">;
  "extended.roll": Omit<ExtendedRoll, "id" | "type">;
  "extended.start": Omit<ExtendedStart, "id" | "type">;
  "fall": Omit<Fall, "id" | "type">;
  "first_aid": Omit<FirstAid, "id" | "type">;
  "frenzy.resist": Omit<FrenzyResist, "id" | "type">;
  "grapple": Omit<Grapple, "id" | "type">;
  "group.condition": Omit<GroupCondition, "id" | "type">;
  "group.damage": Omit<GroupDamage, "id" | "type">;
  "heal": Omit<Heal, "id" | "type">;
  "help.offer": Omit<HelpOffer, "id" | "type">;
  "humanity.detach": Omit<Detach, "id" | "type">;
  "inbox": Omit<Inbox, "id" | "type">;
  "invite": Omit<Invite, "id" | "type">;
  "key.register": Omit<KeyRegister, "id" | "type">;
  "key.rotate": Omit<KeyRotate, "id" | "type">;
  "lash_out": Omit<LashOut, "id" | "type">;
  "link.share": Omit<LinkShare, "id" | "type">;
  "log": Omit<Log, "id" | "type">;
  "may.dramatic": Omit<MayDramatic, "id" | "type">;
  "night.end": Omit<NightEnd, "id" | "type">;
  "odds": Omit<Odds, "id" | "type">;
  "odds.attack": Omit<AttackOdds, "id" | "type">;
  "odds.blast": Omit<BlastOdds, "id" | "type">;
  "odds.contest": Omit<ContestOdds, "id" | "type">;
  "odds.extended": Omit<ExtendedOdds, "id" | "type">;
  "odds.power": Omit<PowerOdds, "id" | "type">;
  "power.end": Omit<PowerEnd, "id" | "type">;
  "power.use": Omit<PowerUse, "id" | "type">;
  "price": Omit<Price, "id" | "type">;
  "prompt.answer": Omit<PromptAnswer, "id" | "type">;
  "prompt.cancel": Omit<PromptCancel, "id" | "type">;
  "rehearse": Omit<Rehearse, "id" | "type">;
  "rehearse.cancel": Omit<RehearseCancel, "id" | "type">;
  "reload": Omit<Reload, "id" | "type">;
  "revoke": Omit<Revoke, "id" | "type">;
  "roll": Omit<Roll, "id" | "type">;
  "roll.adjust": Omit<RollAdjust, "id" | "type">;
  "roll.dramatic": Omit<RollDramatic, "id" | "type">;
  "roll.request": Omit<RollRequest, "id" | "type">;
  "roll.save": Omit<RollSave, "id" | "type">;
  "rules.get": Omit<RulesGet, "id" | "type">;
  "scene.end": Omit<SceneEnd, "id" | "type">;
  "sheet.convert": Omit<SheetConvert, "id" | "type">;
  "sheet.parse": Omit<SheetParse, "id" | "type">;
  "table.set": Omit<TableSet, "id" | "type">;
  "tell": Omit<Tell, "id" | "type">;
  "time.pass": Omit<TimePass, "id" | "type">;
  "undo": Omit<Undo, "id" | "type">;
  "vehicle.board": Omit<VehicleBoard, "id" | "type">;
  "vehicle.leave": Omit<VehicleLeave, "id" | "type">;
  "vehicle.ram": Omit<VehicleRam, "id" | "type">;
  "vehicle.speed": Omit<VehicleSpeed, "id" | "type">;
  "vitae.feed": Omit<VitaeFeed, "id" | "type">;
  "vitae.spend": Omit<VitaeSpend, "id" | "type">;
  "willpower.ask": Omit<WillpowerAsk, "id" | "type">;
  "willpower.buy": Omit<WillpowerBuy, "id" | "type">;
  "willpower.regain": Omit<WillpowerRegain, "id" | "type">;
  "willpower.spend": Omit<WillpowerSpend, "id" | "type">;
  "willpower.sustain": Omit<WillpowerSustain, "id" | "type">;
}

/** An entry's `changed`: a part of the state, with null for a record that is gone. */
export type Changed = {
  [Collection in keyof State]?: { [Id in keyof State[Collection]]?: State[Collection][Id] | null };
};

/** What only one kind of being can do, such as shifting. Its form in `rules.get` names the fields. */
export interface Act {
  type: "act";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  action: string;
  choice?: string | null;
  amount?: number;
  difficulty?: number | null;
  willpower?: boolean;
}

/** For GMs, and the owners of its actor and helpers. */
export interface ActionView {
  id: string;
  actor: string | null;
  name: string;
  pool: string | null;
  interval: string;
  helpers: string[];
  target: number | null;
  total: number | null;
  rolls_left: number | null;
  status: "done" | "failed" | "open" | null;
  may_roll: boolean;
  helpers_max: number | null;
}

export interface ActorGet {
  type: "actor.get";
  id: string;
  actor: string;
}

/** Adds an actor or replaces its sheet, keeping damage, points and experience. `sheet` is a Sheet in which a weapon, the armor, a vehicle's `model` or an `archetype` may name a catalogue item instead of repeating its figures. */
export interface ActorPut {
  type: "actor.put";
  id: string;
  sheet: Record<string, any>;
  present?: Record<string, number>;
  link?: LinkNotes | null;
}

export interface ActorRemove {
  type: "actor.remove";
  id: string;
  actor: string;
}

/** Replaces some fields of a sheet and leaves the rest. */
export interface ActorUpdate {
  type: "actor.update";
  id: string;
  actor: string;
  changes: Record<string, any>;
  link?: LinkNotes | null;
}

/** For GMs and owners. An owner's `guesses` are empty. */
export interface ActorView {
  shape: "actor";
  size: number | null;
  capacity: number | null;
  durability: number;
  acceleration: number | null;
  safe_speed: number | null;
  max_speed: number | null;
  handling: number;
  scale: "mdc" | "sdc" | "udc" | "vdc" | null;
  vstr: number | null;
  crumple_zones: boolean;
  limbs: boolean;
  hull: "closed" | "open" | "sealed" | null;
  armor: Armor | null;
  id: string;
  name: string;
  kind: string;
  model: string | null;
  owners: string[];
  hidden: boolean;
  unmet: boolean;
  alias: string;
  traits: Record<string, number>;
  specialties: Record<string, string[]>;
  weapons: Weapon[];
  merits: Merit[];
  powers: Power[];
  bonuses: Bonuses | null;
  species_factor: number;
  virtue: string;
  vice: string;
  nature: string;
  mask: string;
  dirge: string;
  derangements: string[];
  health_levels: number;
  wound_penalties: number[];
  stamina_soaks: ("aggravated" | "bashing" | "lethal")[] | null;
  painless: boolean;
  regenerates: number;
  super_powered: boolean;
  clan: string;
  breed: string;
  auspice: string;
  filed_under: Record<string, string>;
  profile: Record<string, string>;
  aspirations: string[];
  touchstones: string[];
  inventory: string[];
  notes: string;
  guesses: string[];
  derived: Derived;
  health: Health;
  looks: "badly_hurt" | "dead" | "destroyed" | "down" | "hurt" | "near_death" | "unhurt";
  willpower: Willpower;
  experience: number;
  resources: Resource[];
  conditions: Record<string, Affliction>;
  switches: string[];
  defense_now: number;
  boosts: Record<string, number>;
  attacks: WeaponChoice[];
  usable: PowerChoice[];
  shifted: Shifted[];
  tags: string[];
}

/** A GM's correction of any wound or resource: to these values or, if `relative`, by them. `condition.` and a condition's key gives it at 1, and lifts it at 0. */
export interface Adjust {
  type: "adjust";
  id: string;
  actor: string;
  values: Record<string, number>;
  relative?: boolean;
  reason?: string;
  link?: LinkNotes | null;
}

/** A Condition, Tilt or injury that an actor has, or a power that is at work on it. */
export interface Affliction {
  label: string;
  kind: string;
  level: number;
  rounds: number | null;
  minutes: number | null;
  age: number;
  scene: boolean;
  giver: string | null;
  effects: Effect[];
}

export interface Against {
  actor: string;
  trait?: string | null;
  willpower?: boolean;
}

/** The answer to a query. A command's `ok` is its EntryView with `type` "ok". */
export interface Answer {
  type: "ok";
  id: string;
  seq: number;
  result: any;
}

export interface Armor {
  name: string;
  model: string | null;
  general: number;
  ballistic: number;
  bulletproof: boolean;
  strength: number;
  defense: number;
  speed: number;
  sp: number;
  soak: number;
  soak_against: Record<string, number>;
  dexterity: number;
  add_on: boolean;
}

/** Requests a GM's command for one's own actor. `prompt.answer` accepts, `prompt.cancel` declines. */
export interface Ask {
  type: "ask";
  id: string;
  command: Record<string, any>;
  reason?: string;
}

/** The result is an attack, or a prompt when the defender's owner is asked first. */
export interface Attack {
  type: "attack";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  target: string;
  weapon: string;
  distance?: number | null;
  situation?: Record<string, any>;
  modifiers?: Modifier[];
  willpower?: boolean;
  specialty?: string | boolean;
  again?: 0 | 8 | 9 | 10 | null;
  rote?: boolean;
  tags?: string[];
  spread?: Spread | null;
  defender?: Defender | null;
}

export interface AttackOdds {
  type: "odds.attack";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  target: string;
  weapon: string;
  distance?: number | null;
  situation?: Record<string, any>;
  modifiers?: Modifier[];
  willpower?: boolean;
  specialty?: string | boolean;
  again?: 0 | 8 | 9 | 10 | null;
  rote?: boolean;
  tags?: string[];
  spread?: Spread | null;
  defender?: Defender | null;
}

export interface AttackOddsResult {
  shape: "attack_odds";
  pool: number;
  parts: PartView[];
  chance: boolean;
  success: number;
  exceptional: number;
  dramatic_failure: number;
  mean: number;
  distribution: number[];
  again: number | null;
  rote: boolean;
  difficulty: number | null;
  needed: number | null;
  partial: boolean;
  hit: number;
  damage: number | null;
  drop: number | null;
  band: string | null;
  situation: Record<string, boolean | number>;
}

export interface AttackResult {
  shape: "attack";
  actor: string | null;
  target: string | null;
  weapon: string;
  roll: RollView;
  effects: PartView[];
  hit: boolean | null;
  damage: Damage | null;
  applied: boolean | null;
  state: "applied" | "dismissed" | "missed" | "waiting" | null;
  distance: number | null;
  band: string | null;
  raw: Damage | null;
  throws: ThrowView[];
  soaks: RollView[];
  shares: Share[] | null;
  rolls: RollView[];
  riposte: Damage | null;
  riposte_target: string | null;
}

/** A sheet's further traits go where offered, else where its `filed_under` says, else in the `rest`. */
export interface BlankSection {
  key: string;
  label: string;
  usual: boolean;
  columns: Column[];
  offers: Choice[];
  add: string;
  rest: boolean;
  holds: "merits" | "powers" | null;
  specialties: boolean;
  dots: number;
  numbers: string[];
}

export interface BlankSheet {
  head: Line[];
  sections: BlankSection[];
  lists: Line[];
  free_dots: Record<string, number>;
  starting_sums: Record<string, string[]>;
  powers_by_dot: Record<string, string[][]>;
}

/** One throw and one burst, for all its victims. With no `actor`, a GM sets off one from the catalogue. */
export interface Blast {
  type: "blast";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  weapon: string;
  victims: Victim[];
  actor?: string | null;
  distance?: number | null;
  modifiers?: Modifier[];
  willpower?: boolean;
  specialty?: string | boolean;
}

/** Of the throw. */
export interface BlastOdds {
  type: "odds.blast";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  weapon: string;
  victims: Victim[];
  actor: string;
  distance?: number | null;
  modifiers?: Modifier[];
  willpower?: boolean;
  specialty?: string | boolean;
}

/** Flat changes to derived traits, as from Fleet of Foot or Fast Reflexes. */
export interface Bonuses {
  defense: number;
  initiative: number;
  speed: number;
  health: number;
  willpower: number;
}

export interface Catalogue {
  weapons: Record<string, Weapon>;
  armor: Record<string, Armor>;
  vehicles: Record<string, Vehicle>;
  conditions: Record<string, Condition>;
  archetypes: Record<string, Record<string, any>>;
  sizes: Record<string, number>;
  powers: Record<string, Power>;
  merits: Record<string, Merit>;
  pools: Record<string, Pool>;
}

/** Weapons, armor, vehicles, conditions, archetypes and sizes, with the table's own. Ask again after a `table.set`, or its undo. */
export interface CatalogueGet {
  type: "catalogue";
  id: string;
}

export interface Choice {
  value: number | string;
  label: string;
}

export interface Column {
  group: string | null;
  label: string;
  traits: string[];
}

/** Moves an actor to just behind `after`, or else behind the next in line, for the rest of the fight. */
export interface CombatDelay {
  type: "combat.delay";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  combat: string;
  actor: string;
  after?: string | null;
}

export interface CombatEnd {
  type: "combat.end";
  id: string;
  combat: string;
}

/** Makes it that actor's turn: in an earlier round, this one or the next. No round's effects run twice. */
export interface CombatGoto {
  type: "combat.goto";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  combat: string;
  actor: string;
  round?: number | null;
}

export interface CombatJoin {
  type: "combat.join";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  combat: string;
  actors: string[];
  initiatives?: Record<string, number>;
}

export interface CombatLeave {
  type: "combat.leave";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  combat: string;
  actor: string;
}

/** For the GM or the current actor's owner. */
export interface CombatNext {
  type: "combat.next";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  combat: string;
  from_round?: number | null;
  from_actor?: string | null;
}

/** Sets an actor's initiative, or marks it as defeated so that its turns are skipped. */
export interface CombatPlace {
  type: "combat.place";
  id: string;
  combat: string;
  actor: string;
  initiative?: number | null;
  defeated?: boolean | null;
  after?: string | null;
}

export interface CombatResult {
  shape: "combat";
  combat: string;
  round: number;
  order: PlaceView[];
  current: string | null;
  ended: boolean;
  rolls: InitiativeRoll[];
}

/** Rolls initiative, one die for each actor in the order listed. An actor is in one fight at a time. */
export interface CombatStart {
  type: "combat.start";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actors: string[];
  initiatives?: Record<string, number>;
  surprised?: string[];
  name?: string;
  link?: string | null;
}

export interface CombatView {
  id: string;
  name: string;
  link: string | null;
  round: number;
  order: PlaceView[];
  current: string | null;
}

export type Command =
  | Act
  | ActorGet
  | ActorPut
  | ActorRemove
  | ActorUpdate
  | Adjust
  | Ask
  | Attack
  | AttackOdds
  | Blast
  | BlastOdds
  | CatalogueGet
  | CombatDelay
  | CombatEnd
  | CombatGoto
  | CombatJoin
  | CombatLeave
  | CombatNext
  | CombatPlace
  | CombatStart
  | ConditionAdd
  | ConditionRemove
  | Contest
  | ContestOdds
  | Crash
  | CreationCheck
  | DamageAmend
  | DamageCommand
  | DamageResolve
  | Detach
  | Dodge
  | EncounterBring
  | EncounterRemove
  | EncounterSave
  | ExperienceAward
  | ExperiencePrices
  | ExperienceSpend
  | Expose
  | ExtendedAdjust
  | ExtendedOdds
  | ExtendedRoll
  | ExtendedStart
  | Fall
  | FirstAid
  | FrenzyResist
  | Grapple
  | GroupCondition
  | GroupDamage
  | Heal
  | HelpOffer
  | Inbox
  | Invite
  | KeyRegister
  | KeyRotate
  | LashOut
  | LinkShare
  | Log
  | MayDramatic
  | NightEnd
  | Odds
  | PowerEnd
  | PowerOdds
  | PowerUse
  | Price
  | PromptAnswer
  | PromptCancel
  | Rehearse
  | RehearseCancel
  | Reload
  | Revoke
  | Roll
  | RollAdjust
  | RollDramatic
  | RollRequest
  | RollSave
  | RulesGet
  | SceneEnd
  | SheetConvert
  | SheetParse
  | TableSet
  | Tell
  | TimePass
  | Undo
  | VehicleBoard
  | VehicleLeave
  | VehicleRam
  | VehicleSpeed
  | VitaeFeed
  | VitaeSpend
  | WillpowerAsk
  | WillpowerBuy
  | WillpowerRegain
  | WillpowerSpend
  | WillpowerSustain;

export interface Condition {
  name: string;
  kind: "condition" | "injury" | "tilt";
  text: string;
  persistent: boolean;
  rolls: Penalty[];
  resistances: Penalty[];
  defense: number;
  defense_per_level: boolean;
  defense_left: "all" | "half" | "none";
  prone: boolean;
  no_willpower: boolean;
  no_wound_penalty: boolean;
  no_attacks: boolean;
  attack_willpower: number;
  no_bashing_healing: boolean;
  ends_on_damage: boolean;
  acts_last: boolean;
  damage_per_round: number;
  damage_per_level: boolean;
  damage_per_minute: number;
  harm: "aggravated" | "bashing" | "lethal";
  fire: boolean;
  sunlight: boolean;
  soak_at: number | null;
  rounds: number | null;
  minutes: number | null;
  worsens_every_rounds: number;
  worsens_every_minutes: number;
  level_max: number;
  resolves: "informed" | "inspired" | "steadfast" | null;
  effects: Effect[];
  scene: boolean;
  group: string;
  leaves: string | null;
}

/** Gives a Condition, Tilt or injury, or changes its level and length. */
export interface ConditionAdd {
  type: "condition.add";
  id: string;
  actor: string;
  condition: string;
  level?: number;
  rounds?: number | null;
}

export interface ConditionRemove {
  type: "condition.remove";
  id: string;
  actor: string;
  condition: string;
  how?: "lifted" | "resolved";
}

/** A player owns the first side. Whoever owns another may be prompted first. */
export interface Contest {
  type: "contest";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  sides: [Side, Side];
}

export interface ContestOdds {
  type: "odds.contest";
  id: string;
  sides: [Side, Side];
}

export interface ContestOddsResult {
  shape: "contest_odds";
  pools: [number, number];
  first: number;
  second: number;
  tie: number;
}

export interface ContestResult {
  shape: "contest";
  rolls: RollView[];
  winner: string | null;
  tie: boolean | null;
}

export interface Cost {
  key: string;
  label: string;
  amount: number;
  left: number;
}

/** One line of a running count. */
export interface Count {
  key: string;
  label: string;
  spent: number;
  allowed: number;
  group: string | null;
  paid: boolean;
}

/** `mph` and `occupants` default to the vehicle's own. */
export interface Crash {
  type: "crash";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  vehicle: string;
  mph?: number | null;
  target?: string | null;
  occupants?: Occupant[] | null;
  angle?: "head_on" | "rear" | "side";
}

export interface CrashResult {
  shape: "crash";
  vehicle: string | null;
  target: string | null;
  mph: number;
  total: number | null;
  shares: Share[];
  hit: boolean | null;
  applied: boolean | null;
  state: "applied" | "dismissed" | "missed" | "waiting" | null;
  roll: RollView | null;
  impact: RollView | null;
  throws: ThrowView[];
  soaks: RollView[];
}

/** Counts a new character against its kind's budget. Give its `sheet`, or else its kind and ratings. */
export interface CreationCheck {
  type: "creation.check";
  id: string;
  sheet?: Record<string, any> | null;
  tier?: string | null;
  kind?: string;
  traits?: Record<string, number>;
  backgrounds?: Record<string, number>;
  powers?: Record<string, number>;
}

export interface CreationResult {
  shape: "creation";
  legal: boolean;
  freebies_left: number;
  problems: string[];
  counts: Count[];
  derived: Derived;
  health: Health;
  resources: Resource[];
}

/** Damage after armor: the three kinds where there are boxes, else an amount in the target's scale. */
export interface Damage {
  bashing?: number | null;
  lethal?: number | null;
  aggravated?: number | null;
  amount?: number | null;
  scale?: "mdc" | "sdc" | "udc" | "vdc" | null;
}

/** Edits or retargets a hit that has landed, without rolling it again. */
export interface DamageAmend {
  type: "damage.amend";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  seq: number;
  amount?: number | null;
  harm?: "aggravated" | "bashing" | "lethal" | null;
  target?: string | null;
  share?: number | null;
}

export interface DamageCommand {
  type: "damage";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  target: string;
  amount: number | string;
  harm?: "aggravated" | "bashing" | "lethal" | null;
  scale?: "mdc" | "sdc" | "udc" | "vdc" | null;
  reason?: string;
}

/** Applies or dismisses a waiting hit, once. */
export interface DamageResolve {
  type: "damage.resolve";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  seq: number;
  amount?: number | null;
  harm?: "aggravated" | "bashing" | "lethal" | null;
  target?: string | null;
  share?: number | null;
  apply: boolean;
}

/** Of `damage` and `fall`; and of `damage.resolve` and `damage.amend`, which are `about` the attack. */
export interface DamageResult {
  shape: "damage";
  target: string | null;
  damage: Damage | null;
  applied: boolean | null;
  state: "applied" | "dismissed" | "missed" | "waiting" | null;
  raw: Damage | null;
  soaks: RollView[];
  roll: RollView | null;
  throw: ThrowView | null;
}

export interface Defender {
  willpower?: boolean;
  dodge?: boolean;
  block?: boolean;
  parry?: boolean;
}

export interface Derived {
  defense: number;
  initiative: number;
  speed: number;
  size: number;
}

/** The roll after a breaking point of that Humanity `level`. */
export interface Detach {
  type: "humanity.detach";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  level: number;
  condition?: "bestial" | "competitive" | "wanton";
  modifiers?: Modifier[];
}

/** What an entry's dice were drawn from, together with that scene's seed. */
export interface DiceProof {
  scene: number;
  user: string;
  id: string;
  hidden?: boolean;
}

/** Dice that are added up, as typed with `one`, `init 5`, `3d6` or `sum 2d10+3`. */
export interface DieResult {
  shape: "die";
  actor: string | null;
  throw: ThrowView | null;
  note: string;
}

/** In words. An empty side is something that is not there. */
export interface Difference {
  label: string;
  before: string;
  after: string;
}

/** Gives up the round's action to dodge until the round ends. */
export interface Dodge {
  type: "dodge";
  id: string;
  actor: string;
  on?: boolean;
}

/** Of a command whose effect is all in the entry's `shifts`, `notes` and `changed`. */
export interface DoneResult {
  shape: "done";
  actors: string[];
  minutes: number | null;
}

export interface Effect {
  does: "again" | "armor" | "cancel" | "cap" | "chance" | "condition" | "damage" | "dice" | "difficulty" | "downgrade" | "dramatic" | "exceptional" | "foe_dice" | "harm" | "immune" | "piercing" | "resist" | "rote" | "shift" | "soak" | "successes" | "swap" | "tax" | "weapon";
  amount?: number;
  per?: string;
  what?: string;
  to?: string;
  on?: string[];
  from_dots?: number;
}

/** Shows an encounter's actors to the players, and forgets the encounter. */
export interface EncounterBring {
  type: "encounter.bring";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  encounter: string;
  combat?: string | null;
}

/** Forgets an encounter. Its actors stay, hidden. */
export interface EncounterRemove {
  type: "encounter.remove";
  id: string;
  encounter: string;
}

/** Names a group of NPCs and hides them. It replaces an encounter of that name. */
export interface EncounterSave {
  type: "encounter.save";
  id: string;
  name: string;
  actors: string[];
  copies?: Record<string, number>;
}

/** For GMs. */
export interface EncounterView {
  id: string;
  name: string;
  actors: string[];
}

/** An `entry` frame, or with `id` an `ok`. Kind "secret" has only `seq` and `changed`: something that the viewer may not see changed what they may. */
export interface EntryView {
  type: "entry" | "ok";
  id?: string | null;
  seq: number;
  kind: string;
  by?: string | null;
  at?: number | null;
  result?: any;
  cast?: Record<string, string>;
  shifts?: Shift[];
  notes?: NoteView[];
  about?: number | null;
  ruled?: any;
  closes?: number[];
  visibility?: "blind" | "gm" | "public";
  detail?: string;
  reason?: string;
  by_hand?: boolean;
  dice?: DiceProof | null;
  may?: ("amend" | "cancel" | "overrule" | "undo")[];
  changed?: Record<string, Record<string, any>> | null;
}

export interface Error {
  type: "error";
  id: string | null;
  code: "forbidden" | "invalid" | "not_found" | "rate_limited" | "refused" | "unauthorized" | "unavailable";
  message: string;
}

export interface ExperienceAward {
  type: "experience.award";
  id: string;
  actors: string[];
  experience?: number;
  beats?: number;
  reason?: string;
}

/** All that `experience.spend` can buy for this actor at a set price. */
export interface ExperiencePrices {
  type: "experience.prices";
  id: string;
  actor: string;
}

/** Pays `amount`, or buys one dot of `trait` at the ruleset's price. Only a GM may give both. */
export interface ExperienceSpend {
  type: "experience.spend";
  id: string;
  actor: string;
  amount?: number | null;
  trait?: string | null;
  specialty?: string | null;
  section?: string | null;
  choice?: string;
  power?: string | null;
  price?: number | null;
  reason?: string;
}

/** Sunlight or fire, for so many turns and minutes. With neither, for one turn. */
export interface Expose {
  type: "damage.expose";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  target: string;
  to: "fire" | "sunlight";
  turns?: number;
  minutes?: number;
  level?: number;
  covered?: boolean;
}

/** Changes an action's figures, releases helpers, or ends it. */
export interface ExtendedAdjust {
  type: "extended.adjust";
  id: string;
  action: string;
  total?: number | null;
  target?: number | null;
  rolls_left?: number | null;
  status?: "done" | "failed" | "open" | null;
  release?: string[];
  helpers_max?: number | null;
  reason?: string;
}

export interface ExtendedOdds {
  type: "odds.extended";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  pool: string;
  actor: string;
  modifiers?: Modifier[];
  specialty?: string | boolean;
  again?: 0 | 8 | 9 | 10 | null;
  rote?: boolean;
  willpower?: boolean;
  difficulty?: number | null;
  against?: Against | null;
  helpers?: string[];
  helpers_max?: number | null;
  tags?: string[];
  resolve?: string | null;
  vehicle?: string | null;
  target: number;
}

export interface ExtendedOddsResult {
  shape: "extended_odds";
  pool: number;
  rolls_left: number | null;
  done: number;
  mean_rolls: number;
}

export interface ExtendedResult {
  shape: "extended";
  action: string;
  actor: string | null;
  name: string;
  target: number | null;
  total: number | null;
  rolls_left: number | null;
  status: "done" | "failed" | "open" | null;
  roll: RollView | null;
}

export interface ExtendedRoll {
  type: "extended.roll";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  action: string;
  helpers?: string[];
  willpower?: boolean;
  modifiers?: Modifier[];
}

export interface ExtendedStart {
  type: "extended.start";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  pool: string;
  actor: string;
  modifiers?: Modifier[];
  specialty?: string | boolean;
  again?: 0 | 8 | 9 | 10 | null;
  rote?: boolean;
  willpower?: boolean;
  difficulty?: number | null;
  against?: Against | null;
  helpers?: string[];
  helpers_max?: number | null;
  tags?: string[];
  resolve?: string | null;
  vehicle?: string | null;
  target: number;
  name?: string;
  interval?: string;
}

export interface Fall {
  type: "fall";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  yards: number;
}

/** Shares of the runs, as each fight ended. `down` includes the dead. */
export interface Fate {
  name: string;
  side: number;
  down: number;
  dead: number;
}

/** One input of a form. A client can draw it without knowing the ruleset. */
export interface Field {
  key: string;
  label: string;
  type: "actor" | "boolean" | "choice" | "integer" | "number" | "power" | "text" | "weapon";
  default: boolean | number | string | null;
  required: boolean;
  min: number | null;
  max: number | null;
  choices: Choice[];
  help: string;
  only: "melee" | "ranged" | null;
}

export interface FirstAid {
  type: "first_aid";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  target: string;
  willpower?: boolean;
}

/** What an actor can do or undergo. Send `{type: command, [subject]: actor, ...fixed, ...fields}`. */
export interface Form {
  command: string;
  label: string;
  group: string;
  kinds: string[];
  subject: string;
  fixed: Record<string, boolean | number | string | null>;
  fields: Field[];
  gm_only: boolean;
  when: string | null;
}

export type Frame =
  | Answer
  | EntryView
  | Error
  | Notice
  | Packed
  | Presence
  | Progress
  | Resting
  | Welcome;

export interface FrenzyResist {
  type: "frenzy.resist";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  modifiers?: Modifier[];
}

/** Someone else's actor. */
export interface Glimpse {
  shape: "glimpse";
  id: string;
  name: string;
  looks: "badly_hurt" | "dead" | "destroyed" | "down" | "hurt" | "near_death" | "unhurt";
}

/** One move in a grapple, which an `attack` with the weapon "grab" begins. `rules.get` has the moves. */
export interface Grapple {
  type: "grapple";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  move: string;
  target?: string | null;
  weapon?: string | null;
  modifiers?: Modifier[];
  willpower?: boolean;
  specialty?: string | boolean;
}

/** As `condition.add`, to each actor. */
export interface GroupCondition {
  type: "group.condition";
  id: string;
  actors: string[];
  condition: string;
  level?: number;
  rounds?: number | null;
}

/** As `damage`, to each target. Dice are rolled once for all. */
export interface GroupDamage {
  type: "group.damage";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  targets: string[];
  amount: number | string;
  harm?: "aggravated" | "bashing" | "lethal" | null;
  scale?: "mdc" | "sdc" | "udc" | "vdc" | null;
  reason?: string;
}

/** Of `blast` and `group.damage`. After a miss, `shares` are what a hit would have done, for GMs alone. */
export interface GroupResult {
  shape: "group";
  shares: Share[];
  hit: boolean | null;
  applied: boolean | null;
  state: "applied" | "dismissed" | "missed" | "waiting" | null;
  actor: string | null;
  weapon: string;
  roll: RollView | null;
  impact: RollView | null;
  throws: ThrowView[];
  soaks: RollView[];
}

export interface Heal {
  type: "heal";
  id: string;
  target: string;
  amount: number;
  harm?: "aggravated" | "bashing" | "lethal" | null;
  reason?: string;
}

/** Boxes have the three kinds; Damage Capacity and Structure have `left`. */
export interface Health {
  max: number;
  penalty: number;
  status: "dead" | "destroyed" | "dying" | "faint" | "ok" | "torpor" | "unconscious";
  bashing?: number | null;
  lethal?: number | null;
  aggravated?: number | null;
  left?: number | null;
  scale?: "mdc" | "sdc" | "udc" | "vdc" | null;
  level?: string | null;
}

export interface Hello {
  type: "hello";
  protocol: number;
  key: string;
  since?: number | null;
  as?: string | null;
  foundry_user?: string | null;
  client?: string;
  packed?: boolean;
}

/** Lets the owners of `to` name this actor among their `helpers` this scene. No `to` withdraws it. */
export interface HelpOffer {
  type: "help.offer";
  id: string;
  actor: string;
  to?: string | null;
}

/** A hit that waits for `damage.resolve`. For GMs. */
export interface HitView {
  seq: number;
  actor: string;
  target: string;
  weapon: string;
  damage: Damage;
  others: Share[];
}

/** A table's changes to its ruleset. `catalogue` is {"weapons": {id: figures}, ...}. */
export interface HouseRules {
  options: Record<string, any>;
  traits: Record<string, any>;
  catalogue: Record<string, Record<string, any>>;
}

/** What accepting each of the oldest requests would change now. */
export interface Inbox {
  type: "inbox";
  id: string;
}

export interface InboxResult {
  shape: "inbox";
  previews: Preview[];
}

export interface InitiativeRoll {
  actor: string;
  throw: ThrowView;
}

/** A new user. The result's `key` is shown to the sender alone, once. */
export interface Invite {
  type: "invite";
  id: string;
  name: string;
  role?: "gm" | "player";
  foundry_user?: string | null;
}

/** Accepts a key that a player's browser made, by its SHA-256. Its hello must name their Foundry user. */
export interface KeyRegister {
  type: "key.register";
  id: string;
  user: string;
  key_hash: string;
}

export interface KeyResult {
  shape: "key";
  user: string;
  name: string;
  role: string;
  key: string | null;
}

/** One new key in place of all old ones: the sender's own, or for a GM anyone's. Lifts a revocation. */
export interface KeyRotate {
  type: "key.rotate";
  id: string;
  user?: string | null;
}

export interface KindView {
  label: string;
  thing: boolean;
}

/** A vampire turns its Beast on another. The loser takes the winner's `aspect` as a Condition. */
export interface LashOut {
  type: "lash_out";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  target: string;
  aspect?: "bestial" | "competitive" | "wanton";
  response?: "fight" | "flight" | null;
  modifiers?: Modifier[];
  willpower?: boolean;
}

export interface LedgerLine {
  seq: number;
  at: number;
  experience: number;
  beats: number;
  reason: string;
}

export interface LedgerView {
  actor: string;
  lines: LedgerLine[];
}

/** Something to write in. */
export interface Line {
  key: string;
  label: string;
  in_profile: boolean;
  choices: string[];
}

/** Notes to store with a change, for a client that keeps a copy of the actor. Undo leaves them. */
export interface LinkNotes {
  after?: string | null;
  notes: Record<string, string>;
}

export interface LinkResult {
  shape: "link";
  link: string;
  qr: string[];
}

/** A table link with an address that other computers can use, if the bridge has one, and its QR code. */
export interface LinkShare {
  type: "link.share";
  id: string;
  link: string;
}

/** For GMs. */
export interface LinkView {
  version: string;
  notes: Record<string, string>;
}

/** The latest entries below `before` that the sender may see, oldest first. */
export interface Log {
  type: "log";
  id: string;
  before?: number | null;
  limit?: number;
}

export interface LogResult {
  entries: EntryView[];
  before: number | null;
}

/** Whether `roll.dramatic` with these fields would be accepted from the sender now. */
export interface MayDramatic {
  type: "may.dramatic";
  id: string;
  seq: number;
  actor?: string | null;
}

export interface MayResult {
  may: boolean;
}

/** Acts by itself. `dice`, `helps` and `rote` are a short way to write the commonest effects. A roll's tags are its traits, their groups, and whatever the roller adds. "a+b" needs both. */
export interface Merit {
  name: string;
  dice: number;
  helps: string[];
  rote: boolean;
  effects: Effect[];
  model: string | null;
  choice: string;
  text: string;
  ratings: number[];
  asks: string;
}

export interface Modifier {
  label?: string;
  dice: number;
}

/** `text` follows the actor's name. */
export interface Moment {
  round: number;
  actor: string;
  text: string;
  damage?: Damage | null;
  health?: Health | null;
}

/** Of `grapple` and `lash_out`. The fields after `rolls` are an attack's, and set if it did harm. */
export interface MoveResult {
  shape: "move";
  actor: string | null;
  target: string | null;
  move: string;
  won: boolean | null;
  rolls: RollView[];
  damage: Damage | null;
  applied: boolean | null;
  state: "applied" | "dismissed" | "missed" | "waiting" | null;
  raw: Damage | null;
  throws: ThrowView[];
  soaks: RollView[];
}

/** Awards, rest, healing and waking in one step, for `actors` or else all that players own. */
export interface NightEnd {
  type: "night.end";
  id: string;
  experience?: number;
  beats?: number;
  reason?: string;
  hours?: number;
  care?: "hospital" | "none" | "rest";
  rest?: boolean;
  wake?: boolean;
  actors?: string[] | null;
}

export interface NightResult {
  shape: "night";
  experience: number;
  beats: number;
  minutes: number;
  fights: number;
  recap: RecapLine[];
}

/** Something that the rules point out about an actor, to GMs and its owners. */
export interface NoteView {
  actor: string;
  text: string;
  throw?: ThrowView | null;
}

/** To GM connections, after the welcome and whenever it changes, if the table is running out of room. */
export interface Notice {
  type: "notice";
  message: string;
}

export interface Occupant {
  actor: string;
  restraint?: "harness" | "none" | "seatbelt" | "shoulderbelt" | null;
  airbag?: boolean;
}

export interface Odds {
  type: "odds";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  pool: string;
  actor?: string | null;
  modifiers?: Modifier[];
  specialty?: string | boolean;
  again?: 0 | 8 | 9 | 10 | null;
  rote?: boolean;
  willpower?: boolean;
  difficulty?: number | null;
  against?: Against | null;
  helpers?: string[];
  helpers_max?: number | null;
  tags?: string[];
  resolve?: string | null;
  vehicle?: string | null;
}

/** `partial`: worked out without figures that the sender may not see, such as the target's Defense. */
export interface OddsResult {
  shape: "odds";
  pool: number;
  parts: PartView[];
  chance: boolean;
  success: number;
  exceptional: number;
  dramatic_failure: number;
  mean: number;
  distribution: number[];
  again: number | null;
  rote: boolean;
  difficulty: number | null;
  needed: number | null;
  partial: boolean;
}

export interface OfferView {
  actor: string;
  to: string;
}

/** Stands for another frame, to a client whose hello asked for it. */
export interface Packed {
  type: "packed";
  data: string;
}

export interface PartView {
  label: string;
  dice: number | null;
  actor?: string | null;
}

/** Dice or difficulty on rolls that have one of the tags in `on`, or on all rolls if it is empty. */
export interface Penalty {
  on: string[];
  dice: number;
  difficulty: number;
  per_level: boolean;
  chance: boolean;
  again: 0 | 8 | 9 | 10 | null;
}

export interface PlaceView {
  actor: string;
  initiative: number;
  defeated: boolean;
}

/** Points of a table's own, such as Mana. An actor holds `max`, and `per_dot` for each dot in `trait`. With no `trait`, everyone holds `max`; with neither, the trait is the pool's own id. */
export interface Pool {
  name: string;
  max: number;
  trait: string;
  per_dot: number;
}

export interface Power {
  id: string;
  name: string;
  pool: string;
  resisted_by: string | null;
  difficulty: number | null;
  willpower: number;
  vitae: number;
  beyond_turn_limit: boolean;
  text: string;
  model: string | null;
  trait: string;
  level: number;
  experience: number;
  costs: Record<string, number>;
  free_uses: number;
  contested_by: string | null;
  target: "any" | "group" | "none" | "one" | "several";
  tags: string[];
  needs: string[];
  builds_on: string | null;
  always: Effect[];
  effects: Effect[];
  lasts: "hours" | "lifted" | "nights" | "rounds" | "scene" | "turn" | null;
  length: number;
  length_per: string;
}

/** Its figures are in the catalogue, unless the actor's `powers` has that id with no `model`. */
export interface PowerChoice {
  id: string;
  name: string;
  targets: "many" | "none" | "one";
  needs_target: boolean;
}

/** Ends a power that `actor` has at work on itself, before its time. */
export interface PowerEnd {
  type: "power.end";
  id: string;
  actor: string;
  power: string;
}

/** Against one target, `success` is the chance that it takes hold. */
export interface PowerOdds {
  type: "odds.power";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  power: string;
  target?: string | null;
  targets?: string[];
  modifiers?: Modifier[];
  willpower?: boolean;
  defenders_willpower?: string[] | null;
  free?: boolean;
}

export interface PowerResult {
  shape: "power";
  actor: string | null;
  power: string | null;
  target: string | null;
  roll: RollView | null;
  targets: string[];
  rolls: RollView[];
  affected: string[] | null;
  gives: string[];
  shares: Share[];
  soaks: RollView[];
  applied: boolean | null;
  state: "applied" | "dismissed" | "missed" | "waiting" | null;
}

/** Pays a power's cost, rolls its pool and then its targets', and gives what it gives. */
export interface PowerUse {
  type: "power.use";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  actor: string;
  power: string;
  target?: string | null;
  targets?: string[];
  modifiers?: Modifier[];
  willpower?: boolean;
  defenders_willpower?: string[] | null;
  free?: boolean;
}

/** To GM connections, after the welcome and whenever it changes. */
export interface Presence {
  type: "presence";
  online: string[];
  writer: boolean;
}

export interface Preview {
  prompt: string;
  changes: Difference[];
  notes: string[];
  rolls: boolean;
  problem: string;
}

/** What one of the commands in `rules.get`'s `priced` would cost now. Refused as that command would be. */
export interface Price {
  type: "price";
  id: string;
  command: Record<string, any>;
}

/** All that one character can buy at a set price, whether or not it has the experience. */
export interface PriceList {
  traits: Record<string, number>;
  sections: Record<string, number>;
  specialty: number | null;
  powers: Record<string, number>;
}

export interface PriceResult {
  costs: Cost[];
}

export interface PricesResult {
  shape: "prices";
  prices: PriceList;
}

/** Of a `rehearse` that asked for it, at least once a second until its answer. */
export interface Progress {
  type: "progress";
  rehearsal: string;
  done: number;
  runs: number;
}

/** By an owner of the actor that is asked, or a GM. Only the prompt's `choices` may be set. */
export interface PromptAnswer {
  type: "prompt.answer";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  prompt: string;
  dodge?: boolean;
  block?: boolean;
  parry?: boolean;
  willpower?: boolean;
  specialty?: string | boolean;
  pool?: string | null;
  flee?: boolean;
}

/** By a GM, or whoever opened it. Nothing is rolled or spent. */
export interface PromptCancel {
  type: "prompt.cancel";
  id: string;
  prompt: string;
}

/** The command waits in `state.prompts`. The entry that settles an attack or contest is `about` this. */
export interface PromptResult {
  shape: "prompt";
  prompts: string[];
  actor: string | null;
  target: string | null;
  label: string;
  cancelled: boolean;
}

/** A question to the owners of `actor`, or a GM. Kinds "request" and "willpower" are to GMs alone. */
export interface PromptView {
  id: string;
  kind: "contest" | "defend" | "lash" | "request" | "resist" | "roll" | "willpower";
  seq: number;
  actor: string;
  other: string | null;
  label: string;
  choices: ("abort" | "block" | "dodge" | "flee" | "parry" | "pool" | "specialty" | "willpower")[];
  seconds: number | null;
  by: string | null;
  command: Record<string, any> | null;
  reason: string;
}

/** One actor's night, from public entries alone. */
export interface RecapLine {
  name: string;
  rolls: number;
  exceptional: number;
  dramatic_failures: number;
  hits: number;
  damage_dealt: number;
  looks: string | null;
}

/** Shares are from 0 to 1. A copy's id is its actor's with "#2", "#3" and so on. */
export interface RehearsalResult {
  shape: "rehearsal";
  verdict: string;
  runs: number;
  wins: number[];
  margins: number[];
  undecided: number;
  rounds: number;
  lengths: number[];
  actors: Record<string, Fate>;
  attacks: number;
  typical: Moment[];
  tactics: string[];
  left_out: string[];
}

/** Plays a fight many times, with dice of its own. Its answer may come after those of later commands. */
export interface Rehearse {
  type: "rehearse";
  id: string;
  sides: string[][];
  copies?: Record<string, number>;
  distance?: number;
  tactics?: Tactics[];
  runs?: number;
  seed?: number;
  progress?: boolean;
}

/** Stops a rehearsal that this connection asked for, which is then answered as `refused`. */
export interface RehearseCancel {
  type: "rehearse.cancel";
  id: string;
  rehearsal: string;
}

export interface Reload {
  type: "reload";
  id: string;
  actor: string;
  weapon: string;
}

/** A figure that play changes and a GM can adjust: "willpower", "vitae", "ammo.pistol" and so on. */
export interface Resource {
  key: string;
  label: string;
  value: number;
  max: number | null;
}

export interface ResourceShift {
  key: string;
  label: string;
  before: number;
  after: number;
}

/** Once a second, while this connection's frames wait because of long work by its user. */
export interface Resting {
  type: "resting";
  seconds: number;
}

export type Result =
  | ActorView
  | AttackOddsResult
  | AttackResult
  | CombatResult
  | ContestOddsResult
  | ContestResult
  | CrashResult
  | CreationResult
  | DamageResult
  | DieResult
  | DoneResult
  | ExtendedOddsResult
  | ExtendedResult
  | Glimpse
  | GroupResult
  | InboxResult
  | KeyResult
  | LinkResult
  | MoveResult
  | NightResult
  | OddsResult
  | PowerResult
  | PricesResult
  | PromptResult
  | RehearsalResult
  | RollView
  | RulesResult
  | SceneResult
  | SheetResult
  | UndoResult;

/** Ends all of a user's keys and closes their connections. The last GM cannot be revoked. */
export interface Revoke {
  type: "revoke";
  id: string;
  user: string;
}

export interface RideView {
  vehicle: string;
  driver: string | null;
  occupants: Occupant[];
  mph: number;
}

/** `name = pool` also saves the roll for its sender. */
export interface Roll {
  type: "roll";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  pool: string;
  actor?: string | null;
  modifiers?: Modifier[];
  specialty?: string | boolean;
  again?: 0 | 8 | 9 | 10 | null;
  rote?: boolean;
  willpower?: boolean;
  difficulty?: number | null;
  against?: Against | null;
  helpers?: string[];
  helpers_max?: number | null;
  tags?: string[];
  resolve?: string | null;
  vehicle?: string | null;
}

/** A GM's ruling on a roll's outcome. It earns no reward. */
export interface RollAdjust {
  type: "roll.adjust";
  id: string;
  seq: number;
  actor?: string | null;
  outcome?: "dramatic_failure" | "exceptional" | "failure" | "success" | null;
  successes?: number | null;
  reason?: string;
}

/** Turns an actor's latest roll, an ordinary failure, into a dramatic one for the ruleset's reward. */
export interface RollDramatic {
  type: "roll.dramatic";
  id: string;
  seq: number;
  actor?: string | null;
}

/** Prompts each actor's owners to make this roll. */
export interface RollRequest {
  type: "roll.request";
  id: string;
  actors: string[];
  pool: string;
  modifiers?: Modifier[];
  difficulty?: number | null;
  visibility?: "blind" | "gm" | "public";
}

/** Saves a pool under a name for the sender, or with no `pool` forgets it. */
export interface RollSave {
  type: "roll.save";
  id: string;
  name: string;
  pool?: string | null;
}

/** A blind roller gets only `actor`, `label` and `note`. Each of `marks` is words about the face at that place: "success", "again" (earned a die), "added" (was earned), "replaced" (rolled again by rote), "reroll" (the rote reroll), "cancel" (a 1 that takes a success away), "critical", "double". */
export interface RollView {
  shape: "roll";
  actor: string | null;
  pool: number | null;
  parts: PartView[] | null;
  chance: boolean | null;
  faces: number[] | null;
  marks: string[] | null;
  draw: number | null;
  successes: number | null;
  outcome: "dramatic_failure" | "exceptional" | "failure" | "success" | null;
  label?: string;
  note?: string;
  again?: number | null;
  rote?: boolean;
  willpower?: boolean;
  difficulty?: number | null;
  needed?: number | null;
  against?: string | null;
  resisted?: number | null;
  opposed?: RollView | null;
  helpers?: RollView[];
  bargain?: boolean;
}

/** Traits, options and forms of the table's ruleset. Ask again when `state.table.settings` changes. */
export interface RulesGet {
  type: "rules.get";
  id: string;
}

export interface RulesResult {
  shape: "rules";
  ruleset: string;
  title: string;
  boxes: boolean;
  beats: boolean;
  traits: Record<string, Trait>;
  kinds: Record<string, KindView>;
  roll: Field[];
  priced: string[];
  willpower_needs_dodge: boolean;
  senders_rolls: string[];
  tags: string[];
  verbs: string[];
  situation: Field[];
  built_in: WeaponChoice[];
  damage: Field[];
  at_a_glance: string[];
  options: Field[];
  presets: Choice[];
  askable: string[];
  forms: Form[];
  weapon: Field[];
  armor: Field[];
  being: Field[];
  thing: Field[];
  degrees: string[];
  words: Record<string, string>;
  lacks: string[];
  made_for: Record<string, Choice>;
  world_settings: WorldSetting[];
  tiers: Record<string, Tier>;
  sheets: Record<string, BlankSheet>;
}

export interface SavedRollsView {
  user: string;
  rolls: Record<string, string>;
}

/** Resets what is once per scene, reveals the scene's dice seed and commits to a new one. */
export interface SceneEnd {
  type: "scene.end";
  id: string;
  goes_on?: boolean;
}

/** `seed` is hex, and the SHA-256 of its bytes is `commitment`, as it stood in `state.table.scene`. */
export interface SceneResult {
  shape: "scene";
  scene: number;
  seed: string;
  commitment: string;
  hidden_commitment: string;
  next_commitment: string;
  next_hidden_commitment: string;
  hidden_seed: string | null;
  goes_on: boolean;
}

export interface SceneView {
  number: number;
  commitment: string;
  hidden_commitment: string;
}

export interface SettingsView {
  name: string;
  ruleset: string;
  options: Record<string, boolean | number | string | null>;
  house: HouseRules | null;
  house_traits: string[];
}

export interface Share {
  target: string | null;
  damage: Damage;
}

export interface Sheet {
  size?: number | null;
  capacity?: number | null;
  durability?: number;
  acceleration?: number | null;
  safe_speed?: number | null;
  max_speed?: number | null;
  handling?: number;
  scale?: "mdc" | "sdc" | "udc" | "vdc" | null;
  vstr?: number | null;
  crumple_zones?: boolean;
  limbs?: boolean;
  hull?: "closed" | "open" | "sealed" | null;
  armor?: Armor | null;
  id: string;
  name: string;
  kind?: string;
  model?: string | null;
  owners?: string[];
  hidden?: boolean;
  unmet?: boolean;
  alias?: string;
  traits?: Record<string, number>;
  specialties?: Record<string, string[]>;
  weapons?: Weapon[];
  merits?: Merit[];
  powers?: Power[];
  bonuses?: Bonuses | null;
  species_factor?: number;
  virtue?: string;
  vice?: string;
  nature?: string;
  mask?: string;
  dirge?: string;
  derangements?: string[];
  health_levels?: number;
  wound_penalties?: number[];
  stamina_soaks?: ("aggravated" | "bashing" | "lethal")[] | null;
  painless?: boolean;
  regenerates?: number;
  super_powered?: boolean;
  clan?: string;
  breed?: string;
  auspice?: string;
  filed_under?: Record<string, string>;
  profile?: Record<string, string>;
  aspirations?: string[];
  touchstones?: string[];
  inventory?: string[];
  notes?: string;
  guesses?: string[];
}

/** Turns what a game system's adapter read into what `actor.put` takes, gear converted to this ruleset. */
export interface SheetConvert {
  type: "sheet.convert";
  id: string;
  source: Record<string, any>;
}

/** Reads a stat block into what `actor.put` takes. What it did not use is named in `guesses`. */
export interface SheetParse {
  type: "sheet.parse";
  id: string;
  text: string;
}

/** Ready for `actor.put`, once the sheet has an `id`. */
export interface SheetResult {
  shape: "sheet";
  sheet: Record<string, any>;
  present: Record<string, number>;
}

/** How an entry changed one actor. Pairs are before and after. Non-owners get `looks` alone. */
export interface Shift {
  actor: string;
  looks?: ["badly_hurt" | "dead" | "destroyed" | "down" | "hurt" | "near_death" | "unhurt", "badly_hurt" | "dead" | "destroyed" | "down" | "hurt" | "near_death" | "unhurt"] | null;
  health?: [Health, Health] | null;
  resources?: ResourceShift[];
  gained?: string[];
  lost?: string[];
}

export interface Shifted {
  what: string;
  by: number;
  label: string;
}

/** One actor's pool in a contest. */
export interface Side {
  actor: string;
  pool: string;
  modifiers?: Modifier[];
  specialty?: string | boolean;
  again?: 0 | 8 | 9 | 10 | null;
  rote?: boolean;
  willpower?: boolean | null;
  difficulty?: number | null;
  helpers?: string[];
  tags?: string[];
  resolve?: string | null;
  vehicle?: string | null;
}

/** This attack is number `index`, from 0, of `count` on different targets. A burst is paid for once. */
export interface Spread {
  index: number;
  count: number;
}

/** A welcome's `state`. An entry's `changed` is a part of it, with null for a record that is gone. */
export interface State {
  table: TableRecords;
  users: Record<string, UserView>;
  actors: Record<string, ActorView | Glimpse>;
  hits: Record<string, HitView>;
  actions: Record<string, ActionView>;
  combats: Record<string, CombatView>;
  prompts: Record<string, PromptView>;
  rides: Record<string, RideView>;
  offers: Record<string, OfferView>;
  ledgers: Record<string, LedgerView>;
  saved_rolls: Record<string, SavedRollsView>;
  links: Record<string, LinkView>;
  encounters: Record<string, EncounterView>;
}

export interface TableRecords {
  settings: SettingsView;
  scene: SceneView;
}

/** Changes options and house rules; a null takes one back. The result is every option, flat. */
export interface TableSet {
  type: "table.set";
  id: string;
  options?: Record<string, any>;
  traits?: Record<string, any>;
  catalogue?: Record<string, Record<string, any>>;
  preset?: string | null;
  name?: string | null;
}

/** The choices of one side. */
export interface Tactics {
  focus?: boolean;
  willpower?: boolean;
  blood?: boolean;
}

/** An entry in English words, as the sender sees it. */
export interface Tell {
  type: "tell";
  id: string;
  seq: number;
  public?: boolean;
}

export interface TellResult {
  line: string;
  details: string[];
  entry: EntryView;
}

/** Dice that are added up: damage, initiative, an injury. */
export interface ThrowView {
  label: string;
  faces: number[];
  sides: number;
  draw: number;
  total: number | null;
}

export interface Tier {
  ages: string;
  attributes: [number, number, number];
  skills: number;
  backgrounds: number;
  freebies: number;
}

/** Healing over time, for `actors` or else everyone. Without care, the dying and bleeding get worse. */
export interface TimePass {
  type: "time.pass";
  id: string;
  minutes?: number;
  hours?: number;
  days?: number;
  care?: "hospital" | "none" | "rest";
  wake?: boolean;
  actors?: string[] | null;
}

export interface Trait {
  category: "attribute" | "other" | "skill";
  group: "knowledge" | "mental" | "physical" | "skill" | "social" | "talent" | null;
  label: string;
}

/** The table as if that entry had not happened. */
export interface Undo {
  type: "undo";
  id: string;
  seq: number;
  whole?: boolean;
  reason?: string;
}

export interface UndoResult {
  shape: "undo";
  undone: number[];
  kind: string;
}

export interface UserView {
  id: string;
  name: string;
  role: "gm" | "player";
  revoked: boolean | null;
  foundry_user: string | null;
}

export interface Vehicle {
  size: number | null;
  capacity: number | null;
  durability: number;
  acceleration: number | null;
  safe_speed: number | null;
  max_speed: number | null;
  handling: number;
  scale: "mdc" | "sdc" | "udc" | "vdc" | null;
  vstr: number | null;
  crumple_zones: boolean;
  limbs: boolean;
  hull: "closed" | "open" | "sealed" | null;
  armor: Armor | null;
  name: string;
  handling_high: number | null;
  weapons: string[];
  ours: string[];
}

/** Seats an actor, who leaves any other vehicle. A player takes the wheel only of a vehicle they own. */
export interface VehicleBoard {
  type: "vehicle.board";
  id: string;
  actor: string;
  vehicle: string;
  driver?: boolean;
  restraint?: "harness" | "none" | "seatbelt" | "shoulderbelt";
  airbag?: boolean;
}

export interface VehicleLeave {
  type: "vehicle.leave";
  id: string;
  actor: string;
}

/** The driver rolls to hit, contested by the target's driver if it has one. A hit is a crash. */
export interface VehicleRam {
  type: "vehicle.ram";
  id: string;
  faces?: number[] | null;
  visibility?: "blind" | "gm" | "public";
  vehicle: string;
  target: string;
  angle?: "head_on" | "rear" | "side";
  modifiers?: Modifier[];
  willpower?: boolean;
}

/** For the owner of the vehicle or of its driver. Acceleration and top speed apply. */
export interface VehicleSpeed {
  type: "vehicle.speed";
  id: string;
  vehicle: string;
  mph: number;
  force?: boolean;
}

export interface Victim {
  actor: string;
  yards?: number | null;
  cover?: number;
  hull?: boolean;
}

/** A named mortal `target` takes one lethal for each Vitae; a vampire loses the Vitae. */
export interface VitaeFeed {
  type: "vitae.feed";
  id: string;
  actor: string;
  amount: number;
  source?: "animal" | "human" | "vampire";
  target?: string | null;
  bite?: "kiss" | "violent" | null;
}

export interface VitaeSpend {
  type: "vitae.spend";
  id: string;
  actor: string;
  on: "celerity" | "heal" | "intensity" | "other" | "resilience" | "vigor" | "wake";
  amount?: number;
  attribute?: "dexterity" | "stamina" | "strength" | null;
  harm?: "aggravated" | "bashing" | "lethal" | null;
}

export interface Weapon {
  id: string;
  name: string;
  model: string | null;
  skill: string;
  attribute: string | null;
  damage: number | string;
  harm: "aggravated" | "bashing" | "lethal";
  scale: "mdc" | "sdc" | "udc" | "vdc";
  range: number[] | number | null;
  dice: number;
  again: 0 | 8 | 9 | 10;
  difficulty: number | null;
  piercing: number;
  initiative: number;
  wielded: boolean;
  strength: number;
  size: number;
  two_handed: boolean;
  reach: boolean;
  capacity: number;
  autofire: boolean;
  rate: number;
  material: "silver" | "wood" | null;
  mundane: boolean | null;
  blast: number | null;
  force: number;
  inflicts: string[];
  stun: number | null;
}

export interface WeaponChoice {
  id: string;
  name: string;
  ranged: boolean;
  blast: number;
}

export interface Welcome {
  type: "welcome";
  protocol: number;
  version: string;
  seq: number;
  you: You;
  state: State;
  at: number;
  waited: Record<string, number>;
  since: number;
}

export interface Willpower {
  points: number;
  dots: number;
}

/** Prompts the GM, who grants it by answering. */
export interface WillpowerAsk {
  type: "willpower.ask";
  id: string;
  actor: string;
  cause: string;
  reason?: string;
}

/** Buys back a spent dot with experience. */
export interface WillpowerBuy {
  type: "willpower.buy";
  id: string;
  actor: string;
}

export interface WillpowerRegain {
  type: "willpower.regain";
  id: string;
  actor: string;
  cause: string;
}

export interface WillpowerSpend {
  type: "willpower.spend";
  id: string;
  actor: string;
  on: "dot" | "frenzy" | "power";
}

export interface WillpowerSustain {
  type: "willpower.sustain";
  id: string;
  actor: string;
  effect: "ignore_pain" | "stay_conscious";
  on: boolean;
}

/** While a Foundry game system's `setting` is `when`, that world plays by this `value` of our `option`. */
export interface WorldSetting {
  setting: string;
  when: boolean | number | string;
  option: string;
  value: boolean | number | string;
}

export interface You {
  user: string;
  role: "gm" | "player";
}
