import {
  checkBoolean,
  checkChoice,
  checkCount,
  checkObject,
  checkOptionalFunction,
  checkOptions,
  outOfRange,
} from '../../../common/check.ts';
import { guard } from '../../../common/guard.ts';
import { checkAmount } from '../check.ts';
import { checkLiveNode, isNode } from '../scene/node.ts';
import { readProperties } from '../scene/properties.ts';
import type { Behaviour, SceneNode } from '../scene/types.ts';
import { hasElapsed } from './elapsed.ts';

/** How a tween's speed changes. A function takes the fraction of the time, from 0 to 1, and gives the fraction of the change. */
export type Easing = 'linear' | 'ease-in' | 'ease-out' | 'ease-in-out' | ((time: number) => number);

/** End values for some of an object's numeric properties. */
export type TweenValues<Target> = { [Key in keyof Target as Target[Key] extends number ? Key : never]?: number };

/** Options of `tween`. */
export interface TweenOptions {
  /** How long the change takes. */
  seconds: number;
  /** Default `'linear'`. */
  easing?: Easing;
  /** Seconds before it starts. Default 0. */
  delay?: number;
  /** True goes there and back, in twice the time. */
  yoyo?: boolean;
  /** How often it runs, which may be `Infinity`. Default 1. */
  times?: number;
  /** It pauses and ends with this node. By default that is the target; another object needs one, such as `scene.root`. */
  owner?: SceneNode;
  /** Is called at the end, unless it was cancelled. */
  onDone?(): void;
}

/** The start and the end of one property. */
interface Channel {
  readonly from: number;
  readonly to: number;
}

const METHOD = 'tween';
const EASINGS = {
  linear: (time: number) => time,
  'ease-in': (time: number) => time * time,
  'ease-out': (time: number) => time * (2 - time),
  'ease-in-out': (time: number) => time * time * (3 - 2 * time),
};

/** For each target, the channel that each property follows: that of the tween which started last. */
const channelsOf = new WeakMap<object, Map<string, Channel>>();

function readEnds(target: Record<string, number>, values: object): [string, number][] {
  checkOptions(METHOD, values, 'values');
  const ends = Object.entries(values).filter(([, value]) => value !== undefined);
  for (const [key, value] of ends) {
    checkAmount(METHOD, `target.${key}`, target[key]);
    checkAmount(METHOD, `values.${key}`, value);
  }
  if (isNode(target)) readProperties(METHOD, Object.fromEntries(ends));
  return ends;
}

function readOptions(target: object, options: TweenOptions) {
  checkOptions(METHOD, options);
  const { seconds, easing = 'linear', delay = 0, yoyo = false, times = 1, owner, onDone } = options;
  checkAmount(METHOD, 'seconds', seconds, 0);
  if (typeof easing !== 'function') checkChoice(METHOD, 'easing', easing, Object.keys(EASINGS));
  checkAmount(METHOD, 'delay', delay, 0);
  checkBoolean(METHOD, 'yoyo', yoyo);
  checkCount(METHOD, 'times', times);
  if (times === 0) throw outOfRange(METHOD, 'times', 'at least 1', times);
  checkOptionalFunction(METHOD, 'onDone', onDone);
  if (isNode(target)) checkLiveNode(METHOD, 'target', target);
  const node = (owner === undefined && isNode(target) ? target : owner) as SceneNode;
  checkLiveNode(METHOD, 'owner', node);
  const ease = typeof easing === 'function' ? easing : EASINGS[easing];
  return { seconds, ease, delay, yoyo, node, onDone, total: seconds && seconds * times * (yoyo ? 2 : 1) };
}

/**
 * Moves numeric properties from what they are to new values, a little in each step, and returns a function that
 * cancels. A later tween takes a property over from an earlier one, which is cancelled once it has none left.
 */
export function tween<Target extends object>(
  target: Target,
  values: TweenValues<Target>,
  options: TweenOptions,
): () => void {
  checkObject(METHOD, 'target', target);
  const numbers = target as Record<string, number>;
  const ends = readEnds(numbers, values);
  const { seconds, ease, delay, yoyo, node, onDone, total } = readOptions(target, options);
  const current = channelsOf.get(target) ?? new Map<string, Channel>();
  channelsOf.set(target, current);
  let channels: [string, Channel][] | undefined;
  let elapsed = -delay;

  function start(): [string, Channel][] {
    const started = ends.map(([key, to]): [string, Channel] => [key, { from: numbers[key], to }]);
    for (const [key, channel] of started) current.set(key, channel);
    return started;
  }

  /** Returns whether it goes on. */
  function advance(own: [string, Channel][]): boolean {
    const isDone = hasElapsed(elapsed, total);
    const time = (elapsed / seconds) % (yoyo ? 2 : 1);
    const fraction = isDone ? Number(!yoyo) : ease(Math.min(time, 2 - time));
    let isReplaced = own.length > 0;
    for (const [key, channel] of own) {
      if (current.get(key) !== channel) continue;
      isReplaced = false;
      numbers[key] = fraction === 1 ? channel.to : channel.from + (channel.to - channel.from) * fraction;
    }
    if (isDone && !isReplaced && onDone) guard((error) => node.scene.report(error), onDone);
    return !isDone && !isReplaced;
  }

  const cancel = (): void => void node.removeBehaviour(behaviour);
  const behaviour: Behaviour = {
    update(_, step) {
      elapsed += step;
      if (elapsed < 0) return;
      channels ??= start();
      let goesOn = false;
      try {
        goesOn = advance(channels);
      } finally {
        // A setter that throws would do so again in every step.
        if (!goesOn) cancel();
      }
    },
  };
  if (delay === 0) channels = start();
  node.addBehaviour(behaviour);
  return cancel;
}
