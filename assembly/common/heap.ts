// The allocator. Unlike the runtime's own, it reports exhaustion without a trap and does not double the memory.
//
//   | static data | header payload | header payload | … | header (top) | untouched … | end of memory
//
// Blocks are multiples of ALIGNMENT long and payloads are aligned to it. Free blocks are merged with their
// neighbours at once and wait in bins by size; a free block never borders the top.

import { memoryGrew, throwOutOfMemory } from './host';

/** Leaves five low bits of every address free for a tag. */
export const ALIGNMENT: usize = 32;

const HEADER_BYTES: usize = 12;
const PAGE_BITS: u64 = 16;
const MAX_PAGES: u64 = 0xffff;
const FREE: usize = usize.MAX_VALUE;

/** One bin per size up to EXACT_BINS × ALIGNMENT, then two per doubling. */
const EXACT_BINS: i32 = 16;
const BIN_COUNT: i32 = 64;
/** How many blocks of the request's own bin are tried before a larger bin is. */
const FIT_ATTEMPTS: i32 = 8;

@unmanaged
class Block {
  previousSize: usize;
  size: usize;
  /** The bytes asked for, or FREE. */
  used: usize;
  // A free block keeps its bin's links in its payload.
  nextFree: Block | null;
  previousFree: Block | null;

  @inline static of(payload: usize): Block {
    return changetype<Block>(payload - HEADER_BYTES);
  }

  @inline get payload(): usize {
    return changetype<usize>(this) + HEADER_BYTES;
  }

  @inline get next(): Block {
    return changetype<Block>(changetype<usize>(this) + this.size);
  }

  @inline get previous(): Block {
    return changetype<Block>(changetype<usize>(this) - this.previousSize);
  }

  @inline resize(size: usize): void {
    this.size = size;
    this.next.previousSize = size;
  }
}

const bins = memory.data(BIN_COUNT * sizeof<usize>());
let filledBins: u64 = 0;
let top = Block.of((__heap_base + 2 * ALIGNMENT) & ~(ALIGNMENT - 1));

function binOf(size: usize): i32 {
  const units = i32(size / ALIGNMENT);
  if (units < EXACT_BINS) return units;
  const doublings = clz(EXACT_BINS) - clz(units);
  const half = (units >> (30 - clz(units))) & 1;
  return EXACT_BINS + 2 * doublings + half;
}

function firstIn(bin: i32): Block | null {
  return load<Block | null>(bins + bin * sizeof<usize>());
}

function setFirstIn(bin: i32, block: Block | null): void {
  store<Block | null>(bins + bin * sizeof<usize>(), block);
  const bit = u64(1) << bin;
  filledBins = block ? filledBins | bit : filledBins & ~bit;
}

function link(block: Block): void {
  const bin = binOf(block.size);
  const first = firstIn(bin);
  block.used = FREE;
  block.nextFree = first;
  block.previousFree = null;
  if (first) first.previousFree = block;
  setFirstIn(bin, block);
}

function unlink(block: Block): void {
  const next = block.nextFree;
  const previous = block.previousFree;
  if (next) next.previousFree = previous;
  if (previous) previous.nextFree = next;
  else setFirstIn(binOf(block.size), next);
}

function blockSize(bytes: u64): u64 {
  return (bytes + HEADER_BYTES + ALIGNMENT - 1) & ~u64(ALIGNMENT - 1);
}

/** Makes sure that `size` bytes lie between the top and the end of memory. */
function reachPastTop(size: u64): bool {
  const pages = u64(memory.size());
  const wanted = ((u64(top.payload) + size) >> PAGE_BITS) + 1;
  if (wanted <= pages) return true;
  if (wanted > MAX_PAGES) return false;
  // Growing is slow, so take a little more than is needed where that can be had.
  const generous = min(max(wanted, pages + pages / 32), MAX_PAGES);
  if (memory.grow(i32(generous - pages)) < 0 && memory.grow(i32(wanted - pages)) < 0) return false;
  memoryGrew();
  return true;
}

function findFree(size: usize): Block | null {
  const bin = binOf(size);
  let block = firstIn(bin);
  for (let attempt = 0; block && attempt < FIT_ATTEMPTS; attempt++) {
    if (block.size >= size) return block;
    block = block.nextFree;
  }
  const larger = filledBins & (u64(-2) << bin);
  return larger ? firstIn(i32(ctz(larger))) : null;
}

function trim(block: Block, size: usize): void {
  const spare = block.size - size;
  if (spare === 0) return;
  block.resize(size);
  block.next.resize(spare);
  link(block.next);
}

function extendOverTop(block: Block, size: usize): void {
  block.resize(size);
  top = block.next;
}

/** Returns 0 when memory cannot grow. */
export function tryAllocate(bytes: u64): usize {
  const size = blockSize(bytes);
  if (size >= MAX_PAGES << PAGE_BITS) return 0;
  const free = findFree(usize(size));
  if (!free && !reachPastTop(size)) return 0;
  const block = free ? free : top;
  if (free) {
    unlink(block);
    trim(block, usize(size));
  } else {
    extendOverTop(block, usize(size));
  }
  block.used = usize(bytes);
  return block.payload;
}

export function allocate(bytes: u64): usize {
  const payload = tryAllocate(bytes);
  if (!payload) throwOutOfMemory();
  return payload;
}

export function allocateZeroed(bytes: u64): usize {
  const payload = allocate(bytes);
  memory.fill(payload, 0, usize(bytes));
  return payload;
}

/** A zeroed struct. */
export function create<T>(): T {
  return changetype<T>(allocateZeroed(offsetof<T>()));
}

/** Takes an address or a struct, and ignores null. */
export function free<T>(pointer: T): void {
  freeBlock(changetype<usize>(pointer));
}

function freeBlock(payload: usize): void {
  if (!payload) return;
  let block = Block.of(payload);
  assert(block.used !== FREE, 'a block is freed twice');
  const next = block.next;
  let size = block.size;
  block.used = FREE;
  if (block.previousSize && block.previous.used === FREE) {
    block = block.previous;
    unlink(block);
    size += block.size;
  }
  if (next === top) {
    top = block;
    return;
  }
  if (next.used === FREE) {
    unlink(next);
    size += next.size;
  }
  block.resize(size);
  link(block);
}

/** Enlarges a block, in place if it is the last one, and keeps its first `keptBytes`. */
export function enlarge(payload: usize, bytes: u64, keptBytes: usize): usize {
  if (payload) {
    const block = Block.of(payload);
    const size = blockSize(bytes);
    if (block.next === top && reachPastTop(size - block.size)) {
      extendOverTop(block, usize(size));
      block.used = usize(bytes);
      return payload;
    }
  }
  const moved = allocate(bytes);
  memory.copy(moved, payload, keptBytes);
  freeBlock(payload);
  return moved;
}

/** Whether allocations of `bytes` in all, headers included, are sure to succeed. It may grow memory to make it so. */
export function hasRoom(bytes: u64): bool {
  // Twice the size is in a higher bin than any part of the request, so the search for a block cannot overlook it.
  const margin = 2 * blockSize(bytes);
  if (margin >= MAX_PAGES << PAGE_BITS) return false;
  return (filledBins & (u64(-2) << binOf(usize(margin)))) !== 0 || reachPastTop(blockSize(bytes));
}

/** The bytes that were asked for when the block was allocated. */
export function sizeOf(payload: usize): usize {
  return Block.of(payload).used;
}
