import type { Point } from '../../../bindings/types.ts';
import { distanceBetween } from '../../movement/order.ts';
import { checkMethods } from '../check.ts';
import type { Input } from '../input/input.ts';
import type { Behaviour, PointerInfo, SceneNode } from '../scene/types.ts';
import { combine, exclusive } from './exclusive.ts';
import { walkerOf } from './walker.ts';

/** In seconds. Each move order costs a search, and online a message, so they come at most this often. */
const ORDER_INTERVAL = 0.1;
/** In tiles. A goal that has moved less is not worth a new order. */
const MIN_GOAL_CHANGE = 0.05;

interface HeldPointer {
  pointer: PointerInfo;
  /** The seconds until its next order. */
  wait: number;
  /** Of the last order that was taken. */
  goal?: Point;
}

/**
 * Like `clickToMove`, but while the main button or a finger stays down, `mover` keeps walking to the ground under it,
 * also as the camera moves. After the release it walks on to the last point. `mover` is by default the node's `Walker`.
 */
export function holdToMove(input: Input, mover?: { goTo(point: Point): unknown }): Behaviour {
  checkMethods('holdToMove', 'input', input, 'on');
  if (mover !== undefined) checkMethods('holdToMove', 'mover', mover, 'goTo');
  let hold: HeldPointer | undefined;
  const isHeld = ({ id, button }: PointerInfo): boolean => id === hold?.pointer.id && button === 0;

  function order(node: SceneNode, held: HeldPointer, screen: Point): void {
    const goal = node.scene.camera.screenToTile(screen);
    held.wait = ORDER_INTERVAL;
    if (node.isPaused || (held.goal && distanceBetween(goal, held.goal) < MIN_GOAL_CHANGE)) return;
    // A client returns false while it is disconnected, and is then asked again.
    if ((mover ?? walkerOf('holdToMove', node)).goTo(goal) !== false) held.goal = goal;
  }

  return {
    ...exclusive('holdToMove', (node) => {
      if (!mover) walkerOf('holdToMove', node);
      hold = undefined;
      return combine(
        input.on('down', (pointer) => {
          if (pointer.target?.isFixed || pointer.button !== 0) return;
          // Two fingers on the world are a pinch, even if one rests on a node. One on a button of the HUD is not.
          const isPinch = input.pointers.some(({ id, target }) => id !== pointer.id && !target?.isFixed);
          hold = isPinch || pointer.target ? undefined : { pointer, wait: ORDER_INTERVAL };
          // A finger waits for its first order, since the second one of a pinch lands a little later.
          if (hold && pointer.device !== 'touch') order(node, hold, pointer.screen);
        }),
        input.on('drag', (pointer) => {
          if (hold && isHeld(pointer)) hold.pointer = pointer;
        }),
        input.on('up', (pointer) => {
          const ended = hold;
          if (!ended || !isHeld(pointer)) return;
          hold = undefined;
          // A click keeps the point that was pressed, although the camera has moved since.
          const hasMoved = ended.pointer.delta.x !== 0 || ended.pointer.delta.y !== 0;
          if (!pointer.isCancelled && (hasMoved || !ended.goal)) order(node, ended, pointer.screen);
        }),
      );
    }),
    preUpdate(node, seconds) {
      if (!hold) return;
      hold.wait -= seconds;
      if (hold.wait <= 0) order(node, hold, hold.pointer.screen);
    },
  };
}
