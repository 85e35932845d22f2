import { Resource } from '../../../bindings/runtime/handle.ts';
import type { Point } from '../../../bindings/types.ts';
import { checkChoice, checkFunction, checkOptions, checkText, outOfRange } from '../../../common/check.ts';
import type { Listener } from '../../../common/listeners.ts';
import { checkAmount, checkList, checkMethods, checkNotDisposed } from '../check.ts';
import { Events } from '../events.ts';
import type { Owned } from '../owner.ts';
import { checkProjection, type Projection } from '../scene/projection.ts';
import {
  connectedGamepads,
  type GamepadList,
  isGamepadControl,
  isPlayerElsewhere,
  isStick,
  readGamepads,
} from './gamepads.ts';
import type { Input } from './input.ts';

/** The four actions that every `Actions` has, and that `direction` reads. */
export type WalkAction = 'up' | 'down' | 'left' | 'right';

/** Options of `Actions`. */
export interface ActionsOptions {
  /** The fraction of a stick's or a trigger's travel that is ignored, up to 0.9. Default 0.2. */
  deadZone?: number;
  /** Is asked in each frame for the pads to read. By default they are all that the browser has. */
  gamepads?(): GamepadList;
}

/** The events of `Actions`, with their arguments. They also come while the game is paused. */
export interface ActionEvents<Name extends string = string> {
  /** The first of an action's controls went down. */
  press: [action: Name];
  /** The last of them came up, or focus was lost. Each press has one. */
  release: [action: Name];
  /** Any key, button or stick went down, bound or not. It is for a screen that rebinds them. */
  control: [control: string];
  /** A listener threw. With no listener, it goes to the console. */
  error: [error: unknown];
}

const WALKING: Record<WalkAction, readonly string[]> = {
  up: ['KeyW', 'ArrowUp', 'GamepadUp', 'LeftStickUp'],
  down: ['KeyS', 'ArrowDown', 'GamepadDown', 'LeftStickDown'],
  left: ['KeyA', 'ArrowLeft', 'GamepadLeft', 'LeftStickLeft'],
  right: ['KeyD', 'ArrowRight', 'GamepadRight', 'LeftStickRight'],
};
/** The shape of a `KeyboardEvent.code`. It catches `'w'` and `'W'`, which are what a key types. */
const KEY_CODE = /^(?!Gamepad|LeftStick|RightStick)[A-Z]\w+$/;
/** The gap between these is hysteresis: a stick that trembles at one of them presses only once. */
const PRESS_AT = 0.5;
const RELEASE_AT = 0.35;

function readControls(method: string, name: string, controls: readonly string[]): string[] {
  checkList(method, name, controls);
  for (const [index, control] of controls.entries()) {
    checkText(method, `${name}[${index}]`, control);
    if (!KEY_CODE.test(control) && !isGamepadControl(control))
      throw outOfRange(method, `${name}[${index}]`, "a control such as 'KeyW' or 'GamepadA'", control);
  }
  return [...controls];
}

/** Names what a player can do, and binds keys and gamepad controls to each name. Keys go by their physical position. */
export class Actions<Name extends string = never> extends Resource {
  readonly #input: Input;
  readonly #events = new Events<ActionEvents<Name | WalkAction>>(['press', 'release', 'control', 'error'], 'Actions');
  readonly #bindings = new Map<Name | WalkAction, readonly string[]>();
  /** The actions that are owed a `release`. */
  readonly #active = new Set<Name | WalkAction>();
  readonly #pressedSinceStep = new Set<Name | WalkAction>();
  readonly #heldOnPads = new Set<string>();
  readonly #unsubscribes: (() => void)[];
  #padValues = new Map<string, number>();
  #isDisposed = false;

  /** `up`, `down`, `left` and `right` are on WASD, the arrows, the D-pad and the left stick, unless `bindings` has them. */
  constructor(input: Input, bindings?: Readonly<Record<Name, readonly string[]>>, options: ActionsOptions = {}) {
    super();
    const method = 'new Actions';
    checkMethods(method, 'input', input, 'on', 'isDown');
    if (bindings !== undefined) checkOptions(method, bindings, 'bindings');
    checkOptions(method, options);
    const { deadZone = 0.2, gamepads = connectedGamepads } = options;
    checkAmount(method, 'deadZone', deadZone, 0, 0.9);
    checkFunction(method, 'gamepads', gamepads);
    for (const [name, controls] of Object.entries<readonly string[]>({ ...WALKING, ...bindings }))
      this.#bindings.set(name as Name, readControls(method, `bindings.${name}`, controls));
    this.#input = input;
    this.#unsubscribes = [
      input.on('keydown', (code) => this.#press(code)),
      input.on('keyup', () => this.#releaseUnheld()),
      input.on('delivered', () => this.#poll(readGamepads(isPlayerElsewhere() ? [] : gamepads(), deadZone))),
      input.on('stepped', () => this.#pressedSinceStep.clear()),
    ];
  }

  /** A copy of every action's controls. Save it as JSON, and give it to the constructor. */
  get bindings(): Record<Name | WalkAction, string[]> {
    const entries = Array.from(this.#bindings, ([name, controls]) => [name, [...controls]]);
    return Object.fromEntries(entries);
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Event extends keyof ActionEvents>(
    event: Event,
    listener: Listener<ActionEvents<Name | WalkAction>[Event]>,
    options?: Owned,
  ): () => void {
    this.#checkAlive('Actions.on');
    return this.#events.on(event, listener, options);
  }

  /** Replaces an action's controls. One that is already held causes no `press`. */
  bind(action: Name | WalkAction, controls: readonly string[]): void {
    this.#checkAlive('Actions.bind');
    this.#controlsOf('Actions.bind', action);
    this.#bindings.set(action, readControls('Actions.bind', 'controls', controls));
    this.#releaseUnheld();
  }

  /** Whether any of its controls is held. A stick or a trigger is held from halfway. */
  isDown(action: Name | WalkAction): boolean {
    return this.#controlsOf('Actions.isDown', action).some((control) => this.#isHeld(control));
  }

  /** Whether it was pressed since the last step, even if it is up again. */
  wasPressed(action: Name | WalkAction): boolean {
    this.#controlsOf('Actions.wasPressed', action);
    return this.#pressedSinceStep.has(action);
  }

  /** How far it is pushed, from 0 to 1. A key gives one or the other. */
  value(action: Name | WalkAction): number {
    return Math.max(0, ...this.#controlsOf('Actions.value', action).map((control) => this.#valueOf(control)));
  }

  /**
   * The direction to walk, with a length from 0 to 1. With a projection it is in tiles, so that `up` is up on an isometric
   * screen too. Two keys then lead along the tiles' edges, and a stick leads exactly where it points.
   */
  direction(projection?: Projection): Point {
    if (projection !== undefined) checkProjection('Actions.direction', projection);
    const across = this.value('right') - this.value('left');
    const down = this.value('down') - this.value('up');
    const length = Math.min(Math.hypot(across, down), 1);
    if (length === 0) return { x: 0, y: 0 };
    const { x, y } = projection ? this.#onGround(projection, across, down) : { x: across, y: down };
    const scale = length / Math.hypot(x, y);
    return { x: x * scale, y: y * scale };
  }

  /** Releases every action, and stops listening. From then on nothing is down, and `on` and `bind` throw. */
  dispose(): void {
    this.#isDisposed = true;
    for (const unsubscribe of this.#unsubscribes) unsubscribe();
    this.#padValues.clear();
    this.#pressedSinceStep.clear();
    this.#releaseUnheld();
  }

  #checkAlive(method: string): void {
    checkNotDisposed(method, 'set of actions', this.#isDisposed);
  }

  #onGround(projection: Projection, across: number, down: number): Point {
    const hasStick = (Object.keys(WALKING) as WalkAction[]).some((action) =>
      this.#bindings.get(action)?.some((control) => this.#padValues.has(control) && isStick(control)),
    );
    const from = projection.toTile(0, 0);
    // Stretched to a tile's shape, a diagonal of the keys runs along an edge of the diamond.
    const stretch = hasStick ? 1 : projection.tileWidth / projection.tileHeight;
    const to = projection.toTile(across * stretch, down);
    return { x: to.x - from.x, y: to.y - from.y };
  }

  #controlsOf(method: string, action: Name | WalkAction): readonly string[] {
    const controls = this.#bindings.get(action);
    if (!controls) checkChoice(method, 'action', action, [...this.#bindings.keys()]);
    return controls ?? [];
  }

  #isHeld(control: string): boolean {
    return !this.#isDisposed && (this.#heldOnPads.has(control) || this.#input.isDown(control));
  }

  #valueOf(control: string): number {
    return this.#padValues.get(control) ?? Number(this.#isHeld(control));
  }

  #poll(values: Map<string, number>): void {
    this.#padValues = values;
    for (const control of this.#heldOnPads)
      if ((values.get(control) ?? 0) < RELEASE_AT) this.#heldOnPads.delete(control);
    this.#releaseUnheld();
    for (const [control, value] of values) {
      if (value < PRESS_AT || this.#heldOnPads.has(control)) continue;
      this.#heldOnPads.add(control);
      this.#press(control);
    }
  }

  #press(control: string): void {
    for (const [action, controls] of [...this.#bindings]) {
      if (this.#isDisposed || this.#active.has(action) || !controls.includes(control)) continue;
      this.#active.add(action);
      this.#pressedSinceStep.add(action);
      this.#events.emit('press', action);
    }
    // It comes last, so that the key that a listener binds does not also press its new action.
    this.#events.emit('control', control);
  }

  #releaseUnheld(): void {
    for (const action of this.#active) {
      if (this.isDown(action)) continue;
      this.#active.delete(action);
      this.#events.emit('release', action);
    }
  }
}
