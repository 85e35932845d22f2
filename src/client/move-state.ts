// What the server does with a player's entity in a tick, as functions of plain values that a client can replay.

import type { PathGrid, Point, Pose, Route, RouteOptions } from '../../bindings/index.ts';
import { steerStep } from '../movement/steering.ts';
import { distanceAt } from '../protocol/world/motion.ts';

export interface Rules {
  readonly grid: PathGrid;
  readonly options: RouteOptions;
  readonly speed: number;
  readonly tickRate: number;
}

/** A walk that is `ticks` old. Links lead from each of its legs to the next. */
interface WalkState {
  readonly legs: readonly Route[];
  readonly startDistance: number;
  readonly ticks: number;
}

/** Where the entity is at the start of a step, and what moves it in that step. */
export interface MoveState extends Readonly<Point> {
  readonly walk?: WalkState;
  readonly direction?: Point;
  /** Whether the direction outlasts the step. */
  readonly isHeld?: boolean;
}

export function isAtRest({ walk, direction }: MoveState): boolean {
  return !walk && !direction;
}

function distanceAfter({ speed, tickRate }: Rules, { legs, startDistance, ticks }: WalkState, steps: number): number {
  return distanceAt({ route: legs[0], speed, startTick: 0, startDistance }, ticks + steps, tickRate);
}

function stepWalk(rules: Rules, walk: WalkState): MoveState {
  const { speed, tickRate } = rules;
  let { legs, startDistance } = walk;
  let ticks = walk.ticks + 1;
  let distance = distanceAfter(rules, walk, 1);
  // A link takes no time, so the rest of the step is walked beyond it.
  while (legs.length > 1 && distance >= legs[0].length) {
    const spareTime = speed > 0 ? ((distance - legs[0].length) * tickRate) / speed : 0;
    distance = startDistance = spareTime * (speed / tickRate);
    legs = legs.slice(1);
    ticks = 0;
  }
  const { x, y } = legs[0].pointAt(distance);
  return distance < legs[0].length ? { x, y, walk: { legs, startDistance, ticks } } : { x, y };
}

function steer({ grid, options, speed, tickRate }: Rules, from: Point, direction: Point) {
  return steerStep(grid, from, direction, speed / tickRate, options);
}

/** The state so many steps later, with no new input. */
export function advance(rules: Rules, start: MoveState, steps: number): MoveState {
  let state = start;
  for (let rest = steps; rest > 0 && !isAtRest(state); rest--) {
    const { walk, direction, isHeld } = state;
    if (walk) state = stepWalk(rules, walk);
    else state = { ...steer(rules, state, direction as Point).end, ...(isHeld && { direction, isHeld }) };
  }
  return state;
}

/** Writes the pose at a share of the step, and returns whether it is moving. At rest it keeps its heading and height. */
export function locate(rules: Rules, state: MoveState, share: number, out: Pose): boolean {
  const { walk, direction } = state;
  if (walk) {
    const distance = distanceAfter(rules, walk, share);
    walk.legs[0].pointAt(distance, out);
    return rules.speed > 0 && (distance < walk.legs[0].length || walk.legs.length > 1);
  }
  const { x, y } = direction ? steer(rules, state, direction).reached : state;
  const [across, down] = [x - state.x, y - state.y];
  const length = Math.sqrt(across * across + down * down);
  out.x = state.x + share * across;
  out.y = state.y + share * down;
  out.z = rules.options.heightAt?.(out.x, out.y) ?? out.z;
  if (length === 0) return false;
  out.dx = across / length;
  out.dy = down / length;
  out.dz = 0;
  return true;
}
