// Turns a canvas's DOM events into raw input. Keys are heard only while it has focus, so two games can share a page.

import type { Point } from '../../../bindings/types.ts';
import { type RawInput, type RawPointer, WHEEL_PER_DOUBLING } from './raw.ts';
import { isTextField } from './typing.ts';

const POINTER_EVENTS = { pointerdown: 'down', pointermove: 'move', pointerup: 'up', pointercancel: 'cancel' } as const;
/** Pixels per unit of `WheelEvent.deltaMode`: pixels, lines and pages. */
const WHEEL_UNITS = [1, 16, 400];
/** Keys that would scroll the page. */
const SCROLLING_KEY = /^(Arrow|Page|Space$|Home$|End$)/;

/** A notch of a wheel is at least so many pixels, and one event of a pinch is far fewer. */
const WHEEL_NOTCH = 100;
/** Browsers report a pinch that spreads by a factor f as -100 ln f pixels. This gives a turn that zooms by f. */
const PINCH_UNIT = WHEEL_PER_DOUBLING / (100 * Math.LN2);

/** `offsetX` undoes every CSS transform but not CSS `zoom`, and it is measured from the padding's edge. */
function pointOf(element: HTMLElement, { offsetX, offsetY }: MouseEvent): Point {
  const { paddingLeft, paddingTop } = getComputedStyle(element);
  const zoom = element.currentCSSZoom ?? 1;
  return {
    x: offsetX / zoom - (Number.parseFloat(paddingLeft) || 0),
    y: offsetY / zoom - (Number.parseFloat(paddingTop) || 0),
  };
}

/** A button's bit in `PointerEvent.buttons`, where the middle and the right one have changed places. */
function bitOf(button: number): number {
  return button < 0 ? 0 : ([1, 4, 2][button] ?? 1 << button);
}

/** Only the first button down and the last one up have events of their own. Those in between come as moves. */
function typeOfMove({ button, buttons }: PointerEvent, buttonsBefore: number): RawPointer['type'] {
  const bit = bitOf(button);
  if (buttons === 0 || (buttons & bit) === (buttonsBefore & bit)) return 'move';
  return buttons & bit ? 'down' : 'up';
}

/** Returns a function that stops listening, and puts the element back as it was. */
export function listenTo(element: HTMLElement, push: (input: RawInput) => void, takesWheel: () => boolean): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  const { ownerDocument, style } = element;
  const { touchAction } = style;
  const hadTabIndex = element.hasAttribute('tabindex');
  style.touchAction = 'none';
  if (!hadTabIndex) element.tabIndex = 0;

  const heldButtons = new Map<number, number>();
  let isControlHeld = false;

  for (const name of Object.keys(POINTER_EVENTS) as (keyof typeof POINTER_EVENTS)[]) {
    const onPointer = (event: PointerEvent): void => {
      const { pointerId, button, buttons, pointerType } = event;
      const type = name === 'pointermove' ? typeOfMove(event, heldButtons.get(pointerId) ?? 0) : POINTER_EVENTS[name];
      if (type === 'down') {
        if (isTextField(event.target as Element)) return;
        // A browser would ring the canvas, as it does for the Tab key.
        element.focus({ preventScroll: true, focusVisible: false });
        // A synthetic event has no pointer to capture.
        if (event.isTrusted) element.setPointerCapture(pointerId);
        heldButtons.set(pointerId, buttons | bitOf(button));
      } else if (name !== 'pointermove') heldButtons.delete(pointerId);
      else if (type === 'up') heldButtons.set(pointerId, buttons);
      const pointer = { ...pointOf(element, event), pointerId, button, device: pointerType };
      push({ type, ...pointer });
      // No button is down now, even if the release of one went unheard.
      if (name === 'pointerup') push({ type: 'cancel', ...pointer });
    };
    element.addEventListener(name, onPointer, options);
  }

  const onWheel = (event: WheelEvent): void => {
    if (!takesWheel()) return;
    event.preventDefault();
    const { ctrlKey, deltaMode, deltaY } = event;
    // Browsers report a trackpad's pinch as a wheel with Control, although that key is up.
    const isPinch = ctrlKey && !isControlHeld && deltaMode === 0 && Math.abs(deltaY) < WHEEL_NOTCH;
    push({
      type: 'wheel',
      ...pointOf(element, event),
      delta: deltaY * (isPinch ? PINCH_UNIT : WHEEL_UNITS[deltaMode]),
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { code, key, altKey, ctrlKey, metaKey } = event;
    isControlHeld = ctrlKey;
    if (isTextField(event.target as Element)) return;
    // With one of these it is a shortcut of the browser's, such as Alt+Left for Back.
    if (SCROLLING_KEY.test(code) && !(altKey || ctrlKey || metaKey)) event.preventDefault();
    push({ type: 'keydown', code, key });
  };
  const releaseAll = (): void => {
    isControlHeld = false;
    push({ type: 'blur' });
  };
  const onKeyUp = ({ code, key, ctrlKey }: KeyboardEvent): void => {
    isControlHeld = ctrlKey;
    // On a Mac, a key that is released while Meta is held sends no event.
    if (key === 'Meta') releaseAll();
    else push({ type: 'keyup', code });
  };
  element.addEventListener('wheel', onWheel, options);
  element.addEventListener('keydown', onKeyDown, options);
  element.addEventListener('keyup', onKeyUp, options);
  // A blur does not bubble, so it is captured: focus may leave from a child of the element.
  element.addEventListener('blur', releaseAll, { ...options, capture: true });
  // The menu swallows the release of the button that opened it.
  element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  ownerDocument.addEventListener('visibilitychange', releaseAll, options);
  ownerDocument.defaultView?.addEventListener('blur', releaseAll, options);

  return () => {
    listening.abort();
    style.touchAction = touchAction;
    if (!hadTabIndex) element.removeAttribute('tabindex');
    releaseAll();
  };
}
