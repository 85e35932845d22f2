import type { MovementProfile, Point } from '../../../bindings/index.ts';
import { Agent } from '../../movement/agent.ts';
import type { Walk } from '../../protocol/world/motion.ts';
import type { Collider } from './bodies/collider.ts';
import type { Behaviours } from './monsters/behaviours.ts';
import type { SharedState } from './shared-state.ts';
import type { Entity, Player, SightOptions } from './types.ts';
import type { Viewer } from './viewer.ts';
import type { Walkers } from './walkers.ts';

/** What an entity's watchers in format 2 know of it while it goes by steps. Lengths are in lattice points. */
export interface StepRun {
  x: number;
  y: number;
  strideX: number;
  strideY: number;
  /** The last in which it moved. */
  lastTick: number;
  /** Whether they have its exact position. */
  isExact: boolean;
}

/** How an entity is steered. */
export interface Heading {
  readonly direction: Point;
  /** An entity that has walked in a tick must not also be steered in it. */
  readonly firstTick: number;
  readonly lastTick: number;
  /** `allowMove` is asked about each step of a client's heading. */
  readonly isFromClient: boolean;
}

export type EntityCollider<State> = Collider<EntityCore<State>>;

/** All that the world knows of an entity. The game sees only its `Entity`, which wraps this. */
export class EntityCore<State> extends Agent {
  /** While it has one, the walkers hold its position. */
  walk: Walk | undefined = undefined;
  /** The walk as it goes on the wire, once somebody has seen it. */
  encodedWalk: Uint8Array | undefined = undefined;
  /** While it is steered. It then has neither a walk nor an order. */
  heading: Heading | undefined = undefined;
  /** While it chases, follows or wanders. */
  ai: Behaviours<EntityCore<State>> | undefined = undefined;
  /** While it has a `body`. */
  collider: EntityCollider<State> | undefined = undefined;
  profile: MovementProfile | undefined = undefined;
  /** The options of sight that it has been given, since the AOI grid does not tell them. */
  sight: SightOptions | undefined = undefined;
  /** Whether its latest order gave a size or a profile, which then holds whatever becomes of the entity's own. */
  orderNamesUnit = false;
  /** The share of the tick that was left when it last came to a link. */
  spareTime = 0;
  /** How its motion changed since the last batch. */
  change: 'move' | 'teleport' | undefined = undefined;
  /** Whether its state changed since the last batch. */
  hasNewState = false;
  run: StepRun | undefined = undefined;
  hidesRoute = false;
  facing: Readonly<Point> | undefined = undefined;
  /** Whether `facing` changed since the last batch. */
  hasTurned = false;
  /** Its events since the last batch. */
  events: [name: string, json: string][] | undefined = undefined;
  /** The last tick in which it entered a view, and where in that tick's journal the record of that starts and ends. */
  enterTick = -1;
  enterStart = 0;
  enterEnd = 0;
  /** Format 2 has more records after that one. */
  enterEndInFormat2 = 0;
  viewer: Viewer | undefined = undefined;
  player: Player<State> | undefined = undefined;
  isRemoved = false;
  // Whether it is in each list of pending work.
  isChanged = false;
  isStaleInAoi = false;
  isStaleInTree = false;
  readonly entity: Entity<State>;
  readonly #walkers: Walkers<EntityCore<State>>;
  #x: number;
  #y: number;

  constructor(
    readonly id: number,
    readonly slot: number,
    x: number,
    y: number,
    walkers: Walkers<EntityCore<State>>,
    public speed: number,
    readonly state: SharedState<State>,
    createEntity: (core: EntityCore<State>) => Entity<State>,
  ) {
    super();
    this.#x = x;
    this.#y = y;
    this.#walkers = walkers;
    this.entity = createEntity(this);
  }

  get isPlayer(): boolean {
    return this.viewer !== undefined;
  }

  get instance(): number {
    return this.sight?.instance ?? 0;
  }

  /** Unlike a test of `walk` for truth, it does not fetch that object, which in a large world is seldom in the cache. */
  get isWalking(): boolean {
    return this.walk !== undefined;
  }

  get x(): number {
    return this.isWalking ? this.#walkers.xOf(this.slot) : this.#x;
  }

  get y(): number {
    return this.isWalking ? this.#walkers.yOf(this.slot) : this.#y;
  }

  noteSight(changes: SightOptions): void {
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    if (given.length > 0) this.sight = { ...this.sight, ...Object.fromEntries(given) };
  }

  /** Ends its walk, if it has one, and stands at a point. */
  standAt(x: number, y: number): void {
    if (this.isWalking) this.#walkers.remove(this);
    this.walk = this.encodedWalk = undefined;
    this.#x = x;
    this.#y = y;
  }
}
