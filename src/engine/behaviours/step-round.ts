import type { Pose } from '../../../bindings/index.ts';
import type { Point } from '../../../bindings/types.ts';
import { checkOptions } from '../../../common/check.ts';
import { distanceBetween } from '../../movement/order.ts';
import { checkAmount, checkOptionalText } from '../check.ts';
import { placementOf } from '../scene/node.ts';
import type { Behaviour, SceneNode } from '../scene/types.ts';
import { exclusive } from './exclusive.ts';
import { findWalker, type Walker, walkerOf } from './walker.ts';
import { setWorldPosition } from './world-position.ts';

/** Options of `stepRound`. */
export interface StepRoundOptions {
  /** Whom it steps round. By default, every node with a tag. */
  tag?: string;
  /** The distance to keep between centres. Default 0.6. */
  spacing?: number;
}

const ON_ROUTE: Point = Object.freeze({ x: 0, y: 0 });
/** In spacings: how far ahead it looks, and how far it leaves its route. */
const LOOK_AHEAD = 3;
const WIDEST_LANE = 2;
/** Outweighs rounding, so that two who meet head on both keep to the same side. */
const BIAS = 1e-3;
/** The cosine above which two are too near parallel for either to be closing on the other. */
const SAME_WAY = 0.875;
/** In radians. Its multiples are spread evenly, so nodes on one spot part in different directions. */
const GOLDEN_ANGLE = 2.39996;

/** The direction in which it closes on the nearest of the others. Lanes run along that, so it also lets one cross. */
function approachOf(node: SceneNode, walker: Walker, pose: Pose, others: SceneNode[]): Point {
  const gapTo = (other: SceneNode): number => distanceBetween(node.worldTransform(), other.worldTransform());
  const theirs = findWalker(others.reduce((a, b) => (gapTo(a) <= gapTo(b) ? a : b)));
  const { dx = 0, dy = 0 } = theirs?.poseAhead() ?? {};
  const x = pose.dx * walker.speed - dx * (theirs?.speed ?? 0);
  const y = pose.dy * walker.speed - dy * (theirs?.speed ?? 0);
  const speed = Math.hypot(x, y);
  return speed > walker.speed / 2 ? { x: x / speed, y: y / speed } : { x: pose.dx, y: pose.dy };
}

/** The offset from the route to the nearest lane beside it that is free of both actors and walls. */
function findLane(node: SceneNode, walker: Walker, pose: Pose, others: SceneNode[], spacing: number): Point {
  if (others.length === 0) return ON_ROUTE;
  const { x: dx, y: dy } = approachOf(node, walker, pose, others);
  const sideOf = ({ x, y }: Point): number => (y - pose.y) * dx - (x - pose.x) * dy;
  const here = node.worldTransform();
  const taken: number[] = [];
  const lanes = [{ side: 0, bias: 0 }];
  for (const other of others) {
    const there = other.worldTransform();
    const ahead = (there.x - pose.x) * dx + (there.y - pose.y) * dy;
    if (ahead < -spacing || ahead > walker.remaining + spacing) continue;
    // Two who go the same way must choose opposite sides.
    const yields = Math.cos(node.heading - other.heading) > SAME_WAY && placementOf(node).id < placementOf(other).id;
    const bias = yields ? -BIAS : BIAS;
    const side = sideOf(there);
    taken.push(side);
    lanes.push({ side: side + spacing, bias: -bias }, { side: side - spacing, bias });
  }
  if (taken.length === 0) return ON_ROUTE;

  const costOf = ({ side, bias }: (typeof lanes)[number]): number =>
    Math.abs(side - sideOf(here)) + 1.5 * Math.abs(side) + bias;
  const next = walker.poseAhead(spacing) ?? pose;
  for (const { side } of lanes.sort((a, b) => costOf(a) - costOf(b))) {
    if (Math.abs(side) > WIDEST_LANE * spacing || taken.some((each) => Math.abs(each - side) < spacing - BIAS))
      continue;
    const offset = { x: -dy * side, y: dx * side };
    if (side === 0 || walker.canStep(here, { x: next.x + offset.x, y: next.y + offset.y })) return offset;
  }
  return ON_ROUTE;
}

/** Moves a standing node out of those that it overlaps, sliding along a wall that is in the way. */
function separate(node: SceneNode, walker: Walker, others: SceneNode[], spacing: number, stepLength: number): void {
  const here = node.worldTransform();
  let [dx, dy] = [0, 0];
  for (const other of others) {
    const there = other.worldTransform();
    const gap = distanceBetween(here, there);
    const angle = gap > 0 ? Math.atan2(here.y - there.y, here.x - there.x) : GOLDEN_ANGLE * placementOf(node).id;
    dx += (Math.cos(angle) * (spacing - gap)) / 2;
    dy += (Math.sin(angle) * (spacing - gap)) / 2;
  }
  const length = Math.hypot(dx, dy);
  if (length < BIAS) return;
  const fraction = Math.min(stepLength / length, 1);
  const [x, y] = [here.x + fraction * dx, here.y + fraction * dy];
  const spot = [
    { x, y },
    { x, y: here.y },
    { x: here.x, y },
  ].find((to) => walker.canStep(here, to));
  if (spot) setWorldPosition(node, spot.x, spot.y);
}

/**
 * Makes a node with a `Walker` pass beside other actors, and shuffle out of them while it stands. Walls come first: where
 * there is no room it walks through the other, so nobody is ever stuck.
 */
export function stepRound(options: StepRoundOptions = {}): Behaviour {
  checkOptions('stepRound', options);
  const { tag, spacing = 0.6 } = options;
  checkOptionalText('stepRound', 'tag', tag);
  checkAmount('stepRound', 'spacing', spacing, 0);
  let walker: Walker;
  return {
    ...exclusive('stepRound', (node) => {
      walker = walkerOf('stepRound', node);
      return () => {
        walker.sidestep = ON_ROUTE;
      };
    }),
    preUpdate(node, seconds) {
      const pose = walker.poseAhead();
      const others = node.scene
        .within(node, pose ? LOOK_AHEAD * spacing : spacing, tag)
        .filter((other) => !pose || other !== walker.focus);
      walker.sidestep = pose ? findLane(node, walker, pose, others, spacing) : ON_ROUTE;
      if (!pose) separate(node, walker, others, spacing, (walker.speed * seconds) / 2);
    },
  };
}
