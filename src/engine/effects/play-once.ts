import { checkBoolean, checkOptionalFunction, checkOptions } from '../../../common/check.ts';
import { guard } from '../../../common/guard.ts';
import { checkAmount } from '../check.ts';
import type { AnimationLook } from '../draw/looks/animation.ts';
import { checkLook } from '../scene/look.ts';
import { checkLiveNode } from '../scene/node.ts';
import type { Behaviour, Look, SceneNode } from '../scene/types.ts';
import { hasElapsed } from './elapsed.ts';

/** Options of `playOnce`. */
export interface PlayOnceOptions {
  /** True keeps the last frame, as for a death. By default the node gets back the look that it had. */
  hold?: boolean;
  /** Is called when the last frame has had its time, unless the animation was cut short. */
  onDone?(): void;
}

interface Play {
  readonly look: Look;
  readonly before: Look | undefined;
  readonly behaviour: Behaviour;
}

const plays = new WeakMap<SceneNode, Play>();

/**
 * Plays an animation from its first frame to its last, and returns a function that cuts it short. Giving the node
 * another look, or playing another animation, cuts it short too.
 */
export function playOnce(node: SceneNode, animation: AnimationLook, options: PlayOnceOptions = {}): () => void {
  const method = 'playOnce';
  checkLiveNode(method, 'node', node);
  checkLook(method, 'animation', animation);
  checkAmount(method, 'animation.duration', animation.duration, 0);
  checkLook(method, 'animation.once', animation.once);
  checkOptions(method, options);
  const { hold = false, onDone } = options;
  checkBoolean(method, 'hold', hold);
  checkOptionalFunction(method, 'onDone', onDone);

  const { once: look, duration } = animation;
  const last = plays.get(node);
  const before = last && last.look === node.look ? last.before : node.look;
  const stop = (): void => {
    if (node.removeBehaviour(behaviour) && node.look === look) node.look = before;
  };
  const behaviour: Behaviour = {
    update() {
      const isShown = node.look === look;
      if (isShown && !hasElapsed(node.lookTime, duration)) return;
      if (hold) node.removeBehaviour(behaviour);
      else stop();
      if (isShown && onDone) guard((error) => node.scene.report(error), onDone);
    },
    detach: () => plays.delete(node),
  };
  if (last) node.removeBehaviour(last.behaviour);
  // Only a change of look restarts `lookTime`.
  node.look = undefined;
  node.look = look;
  plays.set(node, { look, before, behaviour: node.addBehaviour(behaviour) });
  return stop;
}
