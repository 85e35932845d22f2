import type { Point } from '../../../bindings/types.ts';
import type { PointerInfo } from '../scene/types.ts';

/** The input's events, with their arguments. Those of a pointer come after its target's hooks. */
export interface InputEvents {
  /** A pointer was pressed, on a node or on the ground. */
  down: [pointer: PointerInfo];
  /** A pointer that is not pressed has moved. */
  move: [pointer: PointerInfo];
  /** A pressed pointer has moved, farther than a click allows. */
  drag: [pointer: PointerInfo];
  /** Every press ends with one, even if it is cancelled. */
  up: [pointer: PointerInfo];
  /** Without a `target`, it is a click on the ground. */
  click: [pointer: PointerInfo];
  /** `delta` is in pixels, and positive downward. A pinch on a trackpad gives -400 as the fingers' distance doubles. */
  wheel: [delta: number, screen: Point];
  /** `code` names the physical key, as `'KeyW'`, and `key` what it types. A key that is held does not repeat. */
  keydown: [code: string, key: string];
  /** A held key was released, or focus was lost. */
  keyup: [code: string];
  /** A frame's input has been delivered. It comes in every frame, so it is the time to poll a device. */
  delivered: [];
  /** A step has ended, and `wasPressed` starts afresh. */
  stepped: [];
  /** A listener threw. */
  error: [error: unknown];
}
