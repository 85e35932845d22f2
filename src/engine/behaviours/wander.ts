import type { Point } from '../../../bindings/types.ts';
import { checkFunction, checkOptions } from '../../../common/check.ts';
import { DEFAULT_REST, DEFAULT_WANDER_RADIUS, Wandering } from '../../movement/wandering.ts';
import { checkAmount, checkPoint } from '../check.ts';
import type { Behaviour } from '../scene/types.ts';
import { exclusive } from './exclusive.ts';
import { type Walker, walkerOf } from './walker.ts';

/** Options of `wander`. */
export interface WanderOptions {
  /** By default, where the node is when it gets the behaviour. */
  home?: Point;
  /** How far from home its goals are. Default 5. */
  radius?: number;
  /** The mean of the seconds that it stands between walks. Default 2. */
  rest?: number;
  /** From 0 to below 1. Default `Math.random`; a seeded one makes a run repeat. */
  random?(): number;
}

/** Walks a node with a `Walker` to random points, whenever it has nothing else to do. */
export function wander(options: WanderOptions = {}): Behaviour {
  checkOptions('wander', options);
  const { home, radius = DEFAULT_WANDER_RADIUS, rest = DEFAULT_REST, random = Math.random } = options;
  if (home !== undefined) checkPoint('wander', 'home', home);
  checkAmount('wander', 'radius', radius, 0);
  checkAmount('wander', 'rest', rest, 0);
  checkFunction('wander', 'random', random);
  let walker: Walker;
  let wandering: Wandering;
  return {
    ...exclusive('wander', (node) => {
      walker = walkerOf('wander', node);
      wandering = new Wandering(home ?? node.worldTransform(), radius, rest, random);
    }),
    preUpdate(node, seconds) {
      if (walker.isWalking || walker.focus) return;
      const goal = wandering.nextGoal(seconds);
      if (!goal) return;
      if (walker.canStep(goal, goal)) walker.goTo(goal, { closest: false });
      if (walker.remaining > wandering.longestWalkFrom(node.worldTransform())) walker.stop();
    },
  };
}
