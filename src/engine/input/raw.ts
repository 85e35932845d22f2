import type { Point } from '../../../bindings/types.ts';
import { checkChoice, checkFinite, checkInteger, checkObject, checkText } from '../../../common/check.ts';
import { checkOptionalText, checkPoint } from '../check.ts';

/** What a mouse, a finger or a pen did, in CSS pixels from the canvas's top-left corner. */
export interface RawPointer extends Point {
  /** An `'up'` or a `'cancel'` without a press is ignored. */
  type: 'down' | 'move' | 'up' | 'cancel';
  /** Tells several fingers apart. Default 0. */
  pointerId?: number;
  /** Default 0, the main one. Each button has its own press, and an `'up'` that names none ends them all. */
  button?: number;
  /** Default `'mouse'`. Any other may move farther in a click. */
  device?: string;
}

/** A turn of the wheel, at a point of the screen. */
interface RawWheel extends Point {
  /** It goes to listeners, and to no node. */
  type: 'wheel';
  /** In pixels, and positive downward. */
  delta: number;
}

/** What a key did. */
interface RawKey {
  /** A `'keydown'` of a key that is held is ignored. */
  type: 'keydown' | 'keyup';
  /** The physical key, as `'KeyW'`. */
  code: string;
  /** What it types. Default `''`. */
  key?: string;
}

/** Focus was lost. */
interface RawBlur {
  /** Whatever is held is released. */
  type: 'blur';
}

/** What a device did, before the loop delivers it. */
export type RawInput = RawPointer | RawWheel | RawKey | RawBlur;

/** The wheel's pixels that double the zoom. */
export const WHEEL_PER_DOUBLING = 400;

const TYPES = ['down', 'move', 'up', 'cancel', 'wheel', 'keydown', 'keyup', 'blur'] as const;
/** As in a `PointerEvent`, where -1 stands for none. */
const BUTTONS = { min: -1, max: 31 };

export function checkRawInput(method: string, input: RawInput): void {
  checkObject(method, 'input', input);
  checkChoice(method, 'input.type', input.type, TYPES);
  if (input.type === 'blur') return;
  if (input.type === 'keydown' || input.type === 'keyup') {
    checkText(method, 'input.code', input.code);
    checkOptionalText(method, 'input.key', input.key);
    return;
  }
  checkPoint(method, 'input', input as Point);
  if (input.type === 'wheel') {
    checkFinite(method, 'input.delta', input.delta);
    return;
  }
  const { pointerId = 0, button = 0, device } = input as RawPointer;
  checkFinite(method, 'input.pointerId', pointerId);
  checkInteger(method, 'input.button', button, BUTTONS.min, BUTTONS.max);
  checkOptionalText(method, 'input.device', device);
}
