// Keeping near another node: one that is given, or one that a range query finds.

import { checkOptionalFunction, checkOptions, checkText, wrongType } from '../../../common/check.ts';
import { distanceBetween } from '../../movement/order.ts';
import {
  DEFAULT_DISTANCE,
  DEFAULT_RANGE,
  GIVE_UP_FACTOR,
  type Pursuer,
  Pursuit,
  SLACK,
  THINKING_TIME,
} from '../../movement/pursuit.ts';
import { checkAlive, checkAmount } from '../check.ts';
import { isNode } from '../scene/node.ts';
import type { Behaviour, SceneNode } from '../scene/types.ts';
import { exclusive } from './exclusive.ts';
import { type Walker, walkerOf } from './walker.ts';

/** Options of `follow`. */
export interface FollowNodeOptions {
  /** It stops when it is this near, with no wall between. Default 1. */
  distance?: number;
  /** It has come that near. */
  onReach?(node: SceneNode, target: SceneNode): void;
}

/** Options of `chase`. */
export interface ChaseOptions extends FollowNodeOptions {
  /** What it looks for. */
  tag: string;
  /** How far it looks, through walls too. Default 6. */
  range?: number;
  /** It gives up on a target that is farther than this. Default 1.5 × `range`. */
  giveUpRange?: number;
  /** Is asked of the current target too. */
  filter?(target: SceneNode): boolean;
}

function pursuerOf(node: SceneNode, walker: Walker, onReach: FollowNodeOptions['onReach']): Pursuer<SceneNode> {
  return {
    distanceTo: (target) => distanceBetween(node.worldTransform(), target.worldTransform()),
    canSee: (target) => walker.canSee(node.worldTransform(), target.worldTransform()),
    approach: (target) => walker.goTo(target.worldTransform()),
    halt(target) {
      const [here, there] = [node.worldTransform(), target.worldTransform()];
      walker.stop();
      node.face(there.x - here.x, there.y - here.y);
      onReach?.(node, target);
    },
  };
}

/** `choose` is given the current target, and says whom to go after. */
function pursue(
  method: string,
  options: FollowNodeOptions,
  choose: (node: SceneNode, current: SceneNode | undefined, walker: Walker, isDue: boolean) => SceneNode | undefined,
): Behaviour {
  checkOptions(method, options);
  const { distance = DEFAULT_DISTANCE, onReach } = options;
  checkAmount(method, 'distance', distance, 0);
  checkOptionalFunction(method, 'onReach', onReach);
  const pursuit = new Pursuit<SceneNode>();
  let walker: Walker;
  let pursuer: Pursuer<SceneNode>;
  let untilDecision = 0;

  const turnTo = (next: SceneNode | undefined): void => {
    if (next || (pursuit.target && walker.focus === pursuit.target)) {
      walker.focus = next;
      walker.stop();
    }
    pursuit.turnTo(next);
  };
  return {
    ...exclusive(method, (node) => {
      walker = walkerOf(method, node);
      pursuer = pursuerOf(node, walker, onReach);
      return () => turnTo(undefined);
    }),
    preUpdate(node, seconds) {
      untilDecision -= seconds;
      const isDue = untilDecision <= 0;
      if (isDue) untilDecision = THINKING_TIME;
      const chosen = choose(node, pursuit.target, walker, isDue);
      const next = chosen?.isDisposed ? undefined : chosen;
      if (next !== pursuit.target) turnTo(next);
      if (!next) return;
      walker.focus = next;
      pursuit.update(pursuer, distance, distance + SLACK, isDue);
    },
  };
}

/** Keeps a node with a `Walker` near another, while that exists. A function may name a different one each step. */
export function follow(leader: SceneNode | (() => SceneNode | undefined), options: FollowNodeOptions = {}): Behaviour {
  if (isNode(leader)) checkAlive('follow', 'leader', leader.isDisposed);
  else if (typeof leader !== 'function') throw wrongType('follow', 'leader', 'a node or a function', leader);
  return pursue('follow', options, (_node, current, { focus }) => {
    // A chase comes first.
    if (focus && focus !== current) return undefined;
    return typeof leader === 'function' ? leader() : leader;
  });
}

/** Sends a node with a `Walker` after the nearest node with a tag. It comes before `follow` and `wander`. */
export function chase(options: ChaseOptions): Behaviour {
  checkOptions('chase', options);
  const { tag, range = DEFAULT_RANGE, filter } = options;
  checkText('chase', 'tag', tag);
  checkAmount('chase', 'range', range, 0);
  const { giveUpRange = GIVE_UP_FACTOR * range } = options;
  checkAmount('chase', 'giveUpRange', giveUpRange, range, Infinity);
  checkOptionalFunction('chase', 'filter', filter);
  const isValidTarget = (node: SceneNode, target: SceneNode): boolean =>
    !target.isDisposed &&
    target.tag === tag &&
    distanceBetween(node.worldTransform(), target.worldTransform()) <= giveUpRange &&
    (filter?.(target) ?? true);
  return pursue('chase', options, (node, current, _walker, isDue) => {
    if (!isDue || (current && isValidTarget(node, current))) return current;
    return node.scene.nearest(node, { tag, maxDistance: range, filter })[0];
  });
}
