import type { Route } from '../../bindings/path/route.ts';
import type { Pose } from '../../bindings/path/track.ts';
import type { Point } from '../../bindings/types.ts';
import { checkFinite, checkObject } from '../../common/check.ts';
import type { Fields } from '../protocol/world/batch.ts';
import { MalformedMessage } from '../protocol/world/bytes.ts';
import { distanceAt, type Motion } from '../protocol/world/motion.ts';
import { LATTICE, quantise } from '../protocol/world/steps.ts';

/** An entity in a client's view. Its pose is that of the last `WorldClient.update`, or of its entering if that is later. */
export interface RemoteEntity<State = Record<string, unknown>> extends Readonly<Pose> {
  /** The same as on the server, and for every client. */
  readonly id: number;
  /** It is replaced, not changed, when the server changes it. */
  readonly state: Readonly<State>;
  /** The route that it was last sent along, unless it has been stopped or placed since, or the server hides it. */
  readonly route: Route | undefined;
  /** Whether it was walking or gliding at the moment of its pose. */
  readonly isMoving: boolean;
  /**
   * Its pose at a tick of the server, whole or not. At the last batch's tick, x and y are exactly the server's. But
   * another's entity that moves without a known route is within 1/128 of a tile, until it has stood for three ticks.
   */
  poseAt(tick: number, out?: Pose): Pose;
}

/** A motion, from the tick at which it takes over. A place is glided to, over one tick, from `origin`. */
interface Keyframe {
  readonly start: number;
  readonly motion: Motion;
  readonly origin: Pose;
}

/** Clients draw a little in the past, so motions are kept for this long after they are replaced. */
export const MAX_DELAY_MS = 1000;

/** The earliest tick that can still be drawn, once the batch of `tick` has come. */
export function oldestTick(tick: number, tickRate: number): number {
  return tick - (MAX_DELAY_MS * tickRate) / 1000 - 2;
}

/** Keys are defined and never assigned, so that `__proto__` is a key like any other. */
export function withFields<State>(state: Readonly<State>, fields: Fields): State {
  const merged = new Map([...Object.entries(state as object), ...fields]);
  return Object.fromEntries([...merged].filter(([, value]) => value !== undefined)) as State;
}

export class Replica<State> implements RemoteEntity<State> {
  x = 0;
  y = 0;
  z = 0;
  dx = 1;
  dy = 0;
  dz = 0;
  isMoving = false;
  state = {} as Readonly<State>;
  readonly #tickRate: number;
  readonly #enterTick: number;
  #keyframes: Keyframe[] = [];
  /** The ways that it was told to face, each from its `start`. A vector of no length ends the one before. */
  readonly #turns: (Point & { start: number })[] = [];
  // Its last step, in lattice points.
  #strideX = 0;
  #strideY = 0;
  #predict: ((out: Pose) => boolean) | undefined;

  constructor(
    readonly id: number,
    tickRate: number,
    enterTick: number,
  ) {
    this.#enterTick = enterTick;
    this.#tickRate = tickRate;
  }

  get route(): Route | undefined {
    return this.#keyframes[this.#keyframes.length - 1].motion.route;
  }

  poseAt(tick: number, out: Pose = { x: 0, y: 0, z: 0, dx: 0, dy: 0, dz: 0 }): Pose {
    checkFinite('RemoteEntity.poseAt', 'tick', tick);
    checkObject('RemoteEntity.poseAt', 'out', out);
    this.#locate(tick, out);
    return out;
  }

  update(tick: number): void {
    this.isMoving = this.#predict ? this.#predict(this) || this.#turn(tick, this) : this.#locate(tick, this);
  }

  /** From now on the pose that is shown comes from this function, which returns whether the entity is moving. */
  setPrediction(predict: (out: Pose) => boolean): void {
    this.#predict = predict;
  }

  /** Forgets its earlier motions, so that it shows at the new place at once. */
  snap(tick: number, motion: Motion): void {
    const { dx, dy, dz } = this;
    const { x, y } = motion.route ? this : motion;
    this.#keyframes = [{ start: tick, motion, origin: { x, y, z: 0, dx, dy, dz } }];
    this.setStride(0, 0);
    this.update(tick);
  }

  move(tick: number, motion: Motion): void {
    const start = motion.route ? motion.startTick : tick - 1;
    this.#addKeyframe(tick, { start, motion, origin: this.poseAt(start) });
  }

  /** Changes its stride, and moves by it. */
  step(tick: number, change: Point): void {
    const { motion } = this.#keyframes[this.#keyframes.length - 1];
    if (motion.route) throw new MalformedMessage(`entity ${this.id} has no position to step from`);
    const x = this.#strideX + change.x;
    const y = this.#strideY + change.y;
    this.move(tick, { x: (quantise(motion.x) + x) / LATTICE, y: (quantise(motion.y) + y) / LATTICE });
    this.setStride(x, y);
  }

  setStride(x: number, y: number): void {
    this.#strideX = x;
    this.#strideY = y;
  }

  /** Takes the exact position after its steps. That is no movement, so it does not turn the entity. */
  rest(tick: number, { x, y }: Point): void {
    this.#addKeyframe(tick, { start: tick, motion: { x, y }, origin: { ...this.poseAt(tick), x, y } });
  }

  face(tick: number, { x, y }: Point): void {
    // A newcomer is drawn from before the tick of its entering.
    const isNew = this.#turns.length === 0 && this.#enterTick === tick;
    this.#append(this.#turns, tick, { start: isNew ? -Infinity : tick, x, y });
    if (isNew) this.update(tick);
  }

  /** Returns the changes. */
  change(fields: Fields): Partial<State> {
    this.state = withFields(this.state, fields);
    return Object.fromEntries(fields) as Partial<State>;
  }

  #addKeyframe(tick: number, keyframe: Keyframe): void {
    this.#append(this.#keyframes, tick, keyframe);
    this.setStride(0, 0);
  }

  #append<Entry extends { start: number }>(history: Entry[], tick: number, entry: Entry): void {
    history.push(entry);
    const oldest = oldestTick(tick, this.#tickRate);
    while (history.length > 1 && history[1].start < oldest) history.shift();
  }

  /** Returns whether it is moving. */
  #locate(tick: number, out: Pose): boolean {
    return this.#interpolate(tick, out) || this.#turn(tick, out);
  }

  /** Faces an entity that is not moving the way that it was told to. */
  #turn(tick: number, out: Pose): false {
    let index = this.#turns.length - 1;
    while (index >= 0 && this.#turns[index].start > tick) index--;
    const turn = index >= 0 ? this.#turns[index] : undefined;
    if (turn && (turn.x !== 0 || turn.y !== 0)) {
      out.dx = turn.x;
      out.dy = turn.y;
      out.dz = 0;
    }
    return false;
  }

  #interpolate(tick: number, out: Pose): boolean {
    let index = this.#keyframes.length - 1;
    while (index > 0 && this.#keyframes[index].start > tick) index--;
    const { start, motion, origin } = this.#keyframes[index];
    if (motion.route) {
      const distance = distanceAt(motion, tick, this.#tickRate);
      motion.route.pointAt(distance, out);
      return motion.speed > 0 && distance >= 0 && distance < motion.route.length;
    }

    const rest = 1 - Math.min(Math.max(tick - start, 0), 1);
    const across = motion.x - origin.x;
    const down = motion.y - origin.y;
    const length = Math.sqrt(across * across + down * down);
    out.x = motion.x - rest * across;
    out.y = motion.y - rest * down;
    out.z = origin.z;
    out.dx = length > 0 ? across / length : origin.dx;
    out.dy = length > 0 ? down / length : origin.dy;
    out.dz = length > 0 ? 0 : origin.dz;
    return length > 0 && rest > 0;
  }
}
