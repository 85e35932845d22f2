import { checkFunction, checkText } from '../../../common/check.ts';
import { guard } from '../../../common/guard.ts';
import type { Listener } from '../../../common/listeners.ts';
import { checkMethods } from '../check.ts';
import { Events } from '../events.ts';
import type { Owned } from '../owner.ts';
import type { PointerHook } from '../scene/behaviour.ts';
import type { PointerInfo, Scene, SceneNode } from '../scene/types.ts';
import { listenTo } from './dom.ts';
import { checkRawInput, type RawInput, type RawPointer } from './raw.ts';
import type { InputEvents } from './types.ts';

interface Press {
  /** The scene in which it began. */
  readonly scene: Scene;
  /** As of its latest event. */
  pointer: PointerInfo;
  isDrag: boolean;
}

const EVENTS = [
  'down',
  'move',
  'drag',
  'up',
  'click',
  'wheel',
  'keydown',
  'keyup',
  'delivered',
  'stepped',
  'error',
] as const;
const HOOKS = { down: 'onDown', drag: 'onDrag', up: 'onUp', click: 'onClick' } satisfies Record<string, PointerHook>;

/** How far a press may move, in pixels, and still be a click. */
const MOUSE_SLOP = 5;
const TOUCH_SLOP = 12;
/** Input that piles up beyond this, because nothing delivers it, is thrown away. */
const MAX_QUEUED = 1024;

/** Mouse, touch and keyboard. Events are queued as they come, and delivered by the loop at the start of a frame. */
export class Input {
  readonly #events = new Events<InputEvents>(EVENTS, 'Input');
  /** One for each button of each pointer, oldest first. */
  readonly #presses = new Set<Press>();
  readonly #heldKeys = new Set<string>();
  readonly #pressedKeys = new Set<string>();
  #queue: RawInput[] = [];

  /** The pointers that are pressed. A mouse with several buttons down is listed once, with the first of them. */
  get pointers(): PointerInfo[] {
    const all = Array.from(this.#presses, ({ pointer }) => pointer);
    return all.filter((pointer) => all.find(({ id }) => id === pointer.id) === pointer);
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof InputEvents>(event: Name, listener: Listener<InputEvents[Name]>, options?: Owned): () => void {
    return this.#events.on(event, listener, options);
  }

  /** Whether a key is held, by its `KeyboardEvent.code`. */
  isDown(code: string): boolean {
    checkText('Input.isDown', 'code', code);
    return this.#heldKeys.has(code);
  }

  /** Whether a key went down since the last step, even if it is up again. */
  wasPressed(code: string): boolean {
    checkText('Input.wasPressed', 'code', code);
    return this.#pressedKeys.has(code);
  }

  /** Listens to an element, which takes keys while it has focus. Returns a function that stops. */
  attach(element: HTMLElement): () => void {
    checkMethods('Input.attach', 'element', element, 'addEventListener', 'focus');
    return listenTo(
      element,
      (input) => this.push(input),
      () => this.#events.hasListener('wheel'),
    );
  }

  /** Queues an event, as from a device. It is how a test or a replay gives input. */
  push(input: RawInput): void {
    checkRawInput('Input.push', input);
    if (this.#queue.length >= MAX_QUEUED) this.#queue = [{ type: 'blur' }];
    this.#queue.push({ ...input });
  }

  /** Delivers what is queued. `current` gives the scene, since a click may change it; without one only keys are heard. */
  deliver(current: () => Scene | undefined): void {
    checkFunction('Input.deliver', 'current', current);
    const queue = this.#queue;
    this.#queue = [];
    for (const press of this.#presses) if (press.scene.isDisposed) this.#cancel(press);
    for (const input of queue) {
      const scene = current();
      if (input.type === 'blur') this.#releaseAll();
      else if (input.type === 'keydown') this.#pressKey(input.code, input.key ?? '');
      else if (input.type === 'keyup') this.#releaseKey(input.code);
      else if (input.type === 'wheel') this.#events.emit('wheel', input.delta, { x: input.x, y: input.y });
      else this.#handlePointer(input as RawPointer, scene?.isDisposed ? undefined : scene);
    }
    this.#events.emit('delivered');
  }

  /** Says that a step has seen `wasPressed`. */
  endStep(): void {
    this.#pressedKeys.clear();
    this.#events.emit('stepped');
  }

  #pressKey(code: string, key: string): void {
    if (this.#heldKeys.has(code)) return;
    this.#heldKeys.add(code);
    this.#pressedKeys.add(code);
    this.#events.emit('keydown', code, key);
  }

  #releaseKey(code: string): void {
    if (this.#heldKeys.delete(code)) this.#events.emit('keyup', code);
  }

  #releaseAll(): void {
    for (const code of this.#heldKeys) this.#releaseKey(code);
    for (const press of this.#presses) this.#cancel(press);
  }

  #cancel(press: Press): void {
    this.#presses.delete(press);
    this.#dispatch('up', { ...press.pointer, delta: { x: 0, y: 0 }, isCancelled: true });
  }

  #pressesOf(id: number): Press[] {
    return [...this.#presses].filter(({ pointer }) => pointer.id === id);
  }

  #handlePointer(input: RawPointer, scene: Scene | undefined): void {
    const { type, x, y, pointerId: id = 0, button = 0, device = 'mouse' } = input;
    for (const press of this.#pressesOf(id)) {
      const isPressedAgain = type === 'down' && press.pointer.button === button;
      if (type === 'cancel' || isPressedAgain || press.scene !== scene) this.#cancel(press);
    }
    if (!scene || scene.isDisposed) return;
    const screen = { x, y };
    const tile = scene.camera.screenToTile(screen);
    const presses = this.#pressesOf(id);
    if (type === 'down' || (type === 'move' && presses.length === 0)) {
      const target = type === 'down' ? scene.pick(screen) : undefined;
      const pointer = { id, device, button, screen, tile, delta: { x: 0, y: 0 }, target, isCancelled: false };
      if (type === 'move') {
        this.#events.emit('move', pointer);
        return;
      }
      this.#presses.add({ scene, pointer, isDrag: false });
      this.#dispatch('down', pointer);
      return;
    }
    const namesButton = (input.button ?? -1) >= 0;
    for (const press of presses) {
      const delta = { x: x - press.pointer.screen.x, y: y - press.pointer.screen.y };
      const pointer = { ...press.pointer, screen, tile, delta };
      if (type === 'move') this.#drag(press, pointer);
      else if (!namesButton || pointer.button === button) this.#release(press, pointer);
    }
  }

  /** Until it is a drag, the press keeps its first point, so the first drag covers the whole distance. */
  #isDrag(press: Press, { delta, device }: PointerInfo): boolean {
    press.isDrag ||= Math.hypot(delta.x, delta.y) > (device === 'mouse' ? MOUSE_SLOP : TOUCH_SLOP);
    return press.isDrag;
  }

  #drag(press: Press, pointer: PointerInfo): void {
    if (!this.#isDrag(press, pointer)) return;
    press.pointer = pointer;
    this.#dispatch('drag', pointer);
  }

  /** A target that walks out from under a pointer that stays still is clicked all the same. */
  #release(press: Press, pointer: PointerInfo): void {
    this.#presses.delete(press);
    this.#dispatch('up', pointer);
    if (!this.#isDrag(press, pointer) && !pointer.target?.isDisposed && !press.scene.isDisposed)
      this.#dispatch('click', pointer);
  }

  #dispatch(event: keyof typeof HOOKS, pointer: PointerInfo): void {
    if (pointer.target) callHooks(pointer.target, HOOKS[event], pointer);
    this.#events.emit(event, pointer);
  }
}

/** A paused node still hears that a press has ended, or it would stay held. */
function callHooks(node: SceneNode, hook: PointerHook, pointer: PointerInfo): void {
  for (const behaviour of node.behaviours) {
    if (node.isDisposed || (node.isPaused && hook !== 'onUp')) return;
    guard(
      (error) => node.scene.report(error),
      () => behaviour[hook]?.(node, pointer),
    );
  }
}
