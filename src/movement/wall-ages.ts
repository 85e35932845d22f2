// Tells the wall that was built on a unit from the walls that stood there before. All edits of one tick are equally old.

import type { Point } from '../../bindings/index.ts';

export class WallAges {
  readonly #width: number;
  readonly #height: number;
  /** By tile. They count the ticks that had an edit. */
  #stamps: Uint32Array | undefined;
  #stamp = 0;
  #hasTickEnded = true;

  constructor(width: number, height: number) {
    this.#width = width;
    this.#height = height;
  }

  /** The maxima lie outside the edit. */
  noteEdit(minX: number, minY: number, maxX: number, maxY: number): void {
    if (this.#hasTickEnded) this.#stamp++;
    this.#hasTickEnded = false;
    this.#stamps ??= new Uint32Array(this.#width * this.#height);
    for (let y = minY; y < maxY; y++) this.#stamps.fill(this.#stamp, y * this.#width + minX, y * this.#width + maxX);
  }

  endTick(): void {
    this.#hasTickEnded = true;
  }

  /** For a tile of the map. It is greater for one that was edited later, and 0 for one that never was. */
  stampOf({ x, y }: Point): number {
    return this.#stamps?.[y * this.#width + x] ?? 0;
  }
}
