// The cells of a layer, in square blocks, so that empty land takes neither memory nor time.

import type { Box } from '../../../../bindings/types.ts';
import type { TileDefinition } from './tile.ts';

/** The largest coordinate of a cell, either way. */
export const MAX_CELL = 2 ** 20;

const SHIFT = 4;
const SIDE = 1 << SHIFT;
const MASK = SIDE - 1;

interface Block {
  /** Of its first cell. */
  readonly x: number;
  readonly y: number;
  readonly definitions: (TileDefinition | undefined)[];
  count: number;
}

function keyOf(x: number, y: number): number {
  return (y >> SHIFT) * MAX_CELL + (x >> SHIFT);
}

function slotOf(x: number, y: number): number {
  return (y & MASK) * SIDE + (x & MASK);
}

export class Cells {
  readonly #blocks = new Map<number, Block>();

  get(x: number, y: number): TileDefinition | undefined {
    return this.#blocks.get(keyOf(x, y))?.definitions[slotOf(x, y)];
  }

  set(x: number, y: number, definition: TileDefinition | undefined): void {
    const key = keyOf(x, y);
    const block = this.#blocks.get(key) ?? {
      x: x & ~MASK,
      y: y & ~MASK,
      definitions: new Array(SIDE * SIDE),
      count: 0,
    };
    block.count += (definition ? 1 : 0) - (block.definitions[slotOf(x, y)] ? 1 : 0);
    block.definitions[slotOf(x, y)] = definition;
    if (block.count > 0) this.#blocks.set(key, block);
    else this.#blocks.delete(key);
  }

  /** Visits the cells in a range, its ends included, in no set order. */
  forEachIn(range: Box, visit: (x: number, y: number, definition: TileDefinition) => void): void {
    for (const block of this.#blocksNear(range)) {
      for (let y = Math.max(block.y, range.minY); y <= Math.min(block.y + MASK, range.maxY); y++) {
        for (let x = Math.max(block.x, range.minX); x <= Math.min(block.x + MASK, range.maxX); x++) {
          const definition = block.definitions[slotOf(x, y)];
          if (definition) visit(x, y, definition);
        }
      }
    }
  }

  #blocksNear({ minX, minY, maxX, maxY }: Box): Iterable<Block> {
    if (((maxX - minX) / SIDE + 1) * ((maxY - minY) / SIDE + 1) > this.#blocks.size) return this.#blocks.values();
    const blocks: Block[] = [];
    for (let y = minY & ~MASK; y <= maxY; y += SIDE) {
      for (let x = minX & ~MASK; x <= maxX; x += SIDE) {
        const block = this.#blocks.get(keyOf(x, y));
        if (block) blocks.push(block);
      }
    }
    return blocks;
  }
}
