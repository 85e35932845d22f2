// fzstd allocates whatever window a frame asks for, and shifts all of it after each block. So the frame's structure,
// as RFC 8878 gives it, is checked first.

const MAGIC = 0xfd2fb528;
const DESCRIPTOR_AT = 4;
const WINDOW_AT = 5;
const BLOCK_HEADER_BYTES = 3;
const CHECKSUM_BYTES = 4;
const RLE_BLOCK = 1;
const MAX_BLOCK_BYTES = 2 ** 17;
/** Real blocks hold far more. */
const MIN_BYTES_PER_BLOCK = 256;
const SPARE_BLOCKS = 16;

function integerAt(frame: Uint8Array, start: number, width: number): number {
  return frame.subarray(start, start + width).reduceRight((value, byte) => value * 256 + byte, 0);
}

/** Throws unless the blocks from `start` and the trailer end exactly where the frame does. */
function countBlocks(frame: Uint8Array, start: number, trailerBytes: number, size: number): number {
  let end = start;
  let blocks = 0;
  for (let isLast = false; !isLast; blocks++) {
    if (end + BLOCK_HEADER_BYTES > frame.length) throw new Error('it is cut short');
    if (blocks > size / MIN_BYTES_PER_BLOCK + SPARE_BLOCKS) throw new Error(`it has too many blocks for ${size} bytes`);
    const header = integerAt(frame, end, BLOCK_HEADER_BYTES);
    isLast = (header & 1) === 1;
    end += BLOCK_HEADER_BYTES + (((header >> 1) & 3) === RLE_BLOCK ? 1 : header >> 3);
  }
  if (end + trailerBytes > frame.length) throw new Error('it is cut short');
  if (end + trailerBytes < frame.length) throw new Error('it goes on after its first frame');
  return blocks;
}

/** Throws unless `frame` is one whole frame that could hold `size` bytes. Returns it with no more window than they need. */
export function fitZstdFrame(frame: Uint8Array, size: number): Uint8Array {
  if (integerAt(frame, 0, 4) !== MAGIC) throw new Error('it has no zstd header');
  const descriptor = frame[DESCRIPTOR_AT];
  // A single segment states its size, which is then also its window.
  const singleSegment = (descriptor >> 5) & 1;
  const sizeStart = WINDOW_AT + 1 - singleSegment + [0, 1, 2, 4][descriptor & 3];
  const sizeWidth = [singleSegment, 2, 4, 8][descriptor >> 6];
  const blocks = countBlocks(frame, sizeStart + sizeWidth, descriptor & 4 ? CHECKSUM_BYTES : 0, size);
  if (blocks * MAX_BLOCK_BYTES < size) throw new Error(`it unpacks to less than the ${size} bytes expected`);
  if (singleSegment) {
    if (integerAt(frame, sizeStart, sizeWidth) > size) {
      throw new Error(`it unpacks to more than the ${size} bytes expected`);
    }
    return frame;
  }
  // A stream of unstated size asks for megabytes however little it holds. The byte's top five bits are log₂ − 10.
  const neededWindow = (Math.ceil(Math.log2(Math.max(size, MAX_BLOCK_BYTES))) - 10) << 3;
  const fitted = frame.slice();
  fitted[WINDOW_AT] = Math.min(frame[WINDOW_AT], neededWindow);
  return fitted;
}
