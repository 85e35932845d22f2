// The stored form of what a team has explored. docs/sight.md describes it. All numbers are little-endian.

import { wrongType } from '../../common/check.ts';
import { typedArrayKind } from '../runtime/arrays.ts';
import { CHECKSUM_BYTES, checksumOf } from '../runtime/checksum.ts';
import { MAX_TILES } from '../runtime/points.ts';

/** "WFEX". */
const MAGIC = 0x5845_4657;
const VERSION = 1;
const HEADER_BYTES = 10;

function lengthFor(tileCount: number): number {
  return HEADER_BYTES + Math.ceil(tileCount / 8) + CHECKSUM_BYTES;
}

export function writeExplored(states: Uint8Array, width: number, height: number): Uint8Array {
  const bytes = new Uint8Array(lengthFor(states.length));
  const view = new DataView(bytes.buffer);
  view.setUint32(0, MAGIC, true);
  view.setUint16(4, VERSION, true);
  view.setUint16(6, width, true);
  view.setUint16(8, height, true);
  for (let tile = 0; tile < states.length; tile++) {
    if (states[tile] !== 0) bytes[HEADER_BYTES + (tile >> 3)] |= 1 << (tile & 7);
  }
  view.setUint32(bytes.length - CHECKSUM_BYTES, checksumOf(bytes), true);
  return bytes;
}

/** Checks all of the bytes, and returns a bit per tile. */
export function readExplored(method: string, given: Uint8Array, width: number, height: number): Uint8Array {
  if (typedArrayKind(given) !== 'Uint8Array') throw wrongType(method, 'bytes', 'a Uint8Array', given);
  const need = (isMet: boolean, expected: string, found: string): void => {
    if (!isMet) throw new RangeError(`${method}: bytes must ${expected}, got ${found}`);
  };
  need(given.length >= lengthFor(1), 'be a whole save', `only ${given.length} bytes`);
  need(given.length <= lengthFor(MAX_TILES), 'be no longer than a save of the largest map', `${given.length} bytes`);
  // Another thread cannot change a copy between its check and its use.
  const bytes = new Uint8Array(given);
  const view = new DataView(bytes.buffer);
  need(view.getUint32(0, true) === MAGIC, 'come from saveExplored', 'something that does not begin with "WFEX"');
  const [version, savedWidth, savedHeight] = [4, 6, 8].map((at) => view.getUint16(at, true));
  need(version === VERSION, `have version ${VERSION}, the only one that this release reads`, `version ${version}`);
  const length = lengthFor(savedWidth * savedHeight);
  need(bytes.length === length, `be ${length} long, as their header says`, `${bytes.length} bytes`);
  need(view.getUint32(length - CHECKSUM_BYTES, true) === checksumOf(bytes), 'match their checksum', 'damaged bytes');
  const fits = savedWidth === width && savedHeight === height;
  need(fits, `be those of a map of ${width} × ${height} tiles`, `${savedWidth} × ${savedHeight}`);
  return bytes.subarray(HEADER_BYTES, -CHECKSUM_BYTES);
}
