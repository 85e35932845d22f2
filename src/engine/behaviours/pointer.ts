// Behaviours that a pointer drives.

import type { Point } from '../../../bindings/types.ts';
import { checkBoolean, checkOptionalFunction, checkOptions } from '../../../common/check.ts';
import { distanceBetween } from '../../movement/order.ts';
import { checkAmount, checkMethods } from '../check.ts';
import type { Input } from '../input/input.ts';
import { WHEEL_PER_DOUBLING } from '../input/raw.ts';
import type { Behaviour, PointerInfo, SceneNode } from '../scene/types.ts';
import { combine, exclusive } from './exclusive.ts';
import { walkerOf } from './walker.ts';
import { setWorldPosition } from './world-position.ts';

/** Options of `cameraControls`. */
export interface CameraControlOptions {
  /** False keeps a camera on the node that it follows. Default true. */
  pan?: boolean;
  /** Default 0.25. */
  minZoom?: number;
  /** Default 4. */
  maxZoom?: number;
}

/** Options of `draggable`. */
export interface DraggableOptions {
  /** It was released after a drag. One that is cancelled puts the node back instead. */
  onDrop?(node: SceneNode, pointer: PointerInfo): void;
}

/** Sends `mover`, by default the node's `Walker`, to where the ground is clicked with the main button, or tapped. */
export function clickToMove(input: Input, mover?: { goTo(point: Point): unknown }): Behaviour {
  checkMethods('clickToMove', 'input', input, 'on');
  if (mover !== undefined) checkMethods('clickToMove', 'mover', mover, 'goTo');
  return exclusive('clickToMove', (node) => {
    const moved = mover ?? walkerOf('clickToMove', node);
    // The finger that stays still in a pinch is not a tap.
    let isAlone = true;
    return combine(
      input.on('down', () => {
        isAlone = input.pointers.length === 1;
      }),
      input.on('click', ({ target, button, tile }) => {
        if (isAlone && !target && button === 0 && !node.isPaused) moved.goTo(tile);
      }),
    );
  });
}

/** A drag that begins on the HUD, or on a node that takes drags, is not the camera's. */
function isForCamera({ target }: PointerInfo): boolean {
  return !target || !(target.isFixed || target.behaviours.some(({ onDrag }) => onDrag));
}

/** Drag to pan the scene's camera, and turn the wheel or pinch to zoom. Put it on any node, such as the root. */
export function cameraControls(input: Input, options: CameraControlOptions = {}): Behaviour {
  const method = 'cameraControls';
  checkMethods(method, 'input', input, 'on');
  checkOptions(method, options);
  const { pan = true, minZoom = 0.25, maxZoom = 4 } = options;
  checkBoolean(method, 'pan', pan);
  checkAmount(method, 'minZoom', minZoom, 0);
  checkAmount(method, 'maxZoom', maxZoom, minZoom);
  return exclusive(method, (node) => {
    const { camera, hudView } = node.scene;
    const zoom = (factor: number, screen: Point): void =>
      camera.zoomBy(Math.min(Math.max(camera.zoom * factor, minZoom), maxZoom) / camera.zoom, screen);
    const onDrag = (pointer: PointerInfo): void => {
      if (node.isPaused || !isForCamera(pointer)) return;
      const { id, button, screen, delta } = pointer;
      // Each button that is down reports the same drag.
      if (input.pointers.some((each) => each.id === id && each.button !== button)) return;
      const other = input.pointers.find((each) => each.id !== id && isForCamera(each))?.screen;
      if (!other) {
        if (pan) camera.pan(-delta.x, -delta.y);
        return;
      }
      if (pan && !camera.target) camera.pan(-delta.x / 2, -delta.y / 2);
      const before = distanceBetween({ x: screen.x - delta.x, y: screen.y - delta.y }, other);
      const middle = { x: (screen.x + other.x) / 2, y: (screen.y + other.y) / 2 };
      if (before > 0) zoom(distanceBetween(screen, other) / before, middle);
    };
    return combine(
      input.on('drag', onDrag),
      input.on('wheel', (delta, screen) => {
        if (!node.isPaused && !hudView.pick(screen)) zoom(2 ** (-delta / WHEEL_PER_DOUBLING), screen);
      }),
    );
  });
}

/** Lets a pointer drag a node, over the ground or on the HUD. */
export function draggable(options: DraggableOptions = {}): Behaviour {
  checkOptions('draggable', options);
  const { onDrop } = options;
  checkOptionalFunction('draggable', 'onDrop', onDrop);
  const pointOf = (node: SceneNode, { screen, tile }: PointerInfo): Point => (node.isFixed ? screen : tile);
  let dragging: { id: number; start: Point; grabbed: Point; hasMoved: boolean } | undefined;
  return {
    ...exclusive('draggable', () => {
      dragging = undefined;
    }),
    onDown(node, pointer) {
      if (pointer.button !== 0) return;
      dragging ??= { id: pointer.id, start: node.worldTransform(), grabbed: pointOf(node, pointer), hasMoved: false };
    },
    onDrag(node, pointer) {
      if (dragging?.id !== pointer.id || pointer.button !== 0) return;
      const { x, y } = pointOf(node, pointer);
      setWorldPosition(node, dragging.start.x + x - dragging.grabbed.x, dragging.start.y + y - dragging.grabbed.y);
      dragging.hasMoved = true;
    },
    onUp(node, pointer) {
      if (dragging?.id !== pointer.id || pointer.button !== 0) return;
      const { start, hasMoved } = dragging;
      dragging = undefined;
      if (hasMoved && pointer.isCancelled) setWorldPosition(node, start.x, start.y);
      else if (hasMoved) onDrop?.(node, pointer);
    },
  };
}
