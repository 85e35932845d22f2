import type { Frame } from '../assets/atlas.ts';

/** Frames per second, for frames that have no duration of their own. */
const DEFAULT_FRAME_RATE = 10;

/** Time is a sum of steps, and may fall a rounding error short of the moment at which a frame is due. */
const EPSILON = 1e-9;

/** Which of some frames shows when. */
export class Timeline {
  readonly #ends: number[];
  readonly #duration: number;

  constructor(frames: readonly Frame[], frameRate?: number) {
    let end = 0;
    this.#ends = frames.map(({ duration = 1 / DEFAULT_FRAME_RATE }) => {
      end += frameRate === undefined ? duration : 1 / frameRate;
      return end;
    });
    this.#duration = end;
  }

  /** Of all its frames, in seconds. */
  get duration(): number {
    return this.#duration;
  }

  /** Without a loop, the last frame stays. */
  indexAt(seconds: number, loops: boolean): number {
    const time = loops ? (seconds + EPSILON) % this.#duration : seconds + EPSILON;
    let index = 0;
    while (index < this.#ends.length - 1 && time >= this.#ends[index]) index++;
    return index;
  }
}
