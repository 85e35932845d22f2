// Reads gamepads as named controls, each with a value from 0 to 1. Browsers send no events for buttons, so pads are polled.

import { isTextField } from './typing.ts';

/** What is read of a browser's `Gamepad`. */
export interface GamepadState {
  /** In the order of the standard mapping, each from 0 to 1. */
  readonly buttons: readonly { readonly value: number }[];
  /** x and y of the left stick and then of the right, each from -1 to 1. */
  readonly axes: readonly number[];
}

/** As `navigator.getGamepads()` gives it, with gaps where pads were unplugged. */
export type GamepadList = Iterable<GamepadState | null | undefined>;

/** In the order of the standard mapping. */
const BUTTONS = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right Home'
  .split(' ')
  .map((name) => `Gamepad${name}`);
const STICKS = ['LeftStick', 'RightStick'].map((stick) =>
  ['Left', 'Right', 'Up', 'Down'].map((direction) => stick + direction),
);

export const isStick = (control: string): boolean => STICKS.some((directions) => directions.includes(control));
export const isGamepadControl = (control: string): boolean => BUTTONS.includes(control) || isStick(control);

export function connectedGamepads(): GamepadList {
  try {
    return globalThis.navigator?.getGamepads?.() ?? [];
  } catch {
    // The page's permissions policy forbids them, as it may in a frame.
    return [];
  }
}

/** A pad has no focus of its own, so it would go on playing behind another window or a chat box. */
export function isPlayerElsewhere(): boolean {
  const { document } = globalThis;
  return document !== undefined && (!document.hasFocus() || isTextField(document.activeElement));
}

/** The controls that are beyond the dead zone. Where pads differ, the one that is pushed farthest counts. */
export function readGamepads(pads: GamepadList, deadZone: number): Map<string, number> {
  const values = new Map<string, number>();
  // The rest of the travel is stretched, so that a value rises from 0 without a jump.
  const pastDeadZone = (amount: number): number => Math.min(Math.max(amount - deadZone, 0) / (1 - deadZone), 1);
  const keepLargest = (control: string, value: number): void => {
    if (value > (values.get(control) ?? 0)) values.set(control, value);
  };
  for (const pad of pads) {
    if (!pad) continue;
    for (const [index, control] of BUTTONS.entries())
      keepLargest(control, pastDeadZone(pad.buttons[index]?.value ?? 0));
    for (const [index, [left, right, up, down]] of STICKS.entries()) {
      const x = pad.axes[2 * index] ?? 0;
      const y = pad.axes[2 * index + 1] ?? 0;
      const tilt = Math.hypot(x, y);
      if (tilt <= deadZone) continue;
      // The dead zone is round. One for each axis would pull the stick toward the axes.
      keepLargest(x < 0 ? left : right, (Math.abs(x) / tilt) * pastDeadZone(tilt));
      keepLargest(y < 0 ? up : down, (Math.abs(y) / tilt) * pastDeadZone(tilt));
    }
  }
  return values;
}
