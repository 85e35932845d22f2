// Decompresses a layer's data. Its size is known beforehand, so no stream is allowed to outgrow it.
//
// `DecompressionStream` cannot replace fflate: Jest's jsdom lacks it, and so does Firefox before 113.

import { Gunzip, gzipSync, Unzlib, zlibSync } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';
import { fitZstdFrame } from './zstd-frame.ts';

export type Compression = 'zlib' | 'gzip' | 'zstd';

/** Deflate expands about a thousandfold at most, which bounds what one slice can overshoot by. */
const SLICE_BYTES = 8192;

function runStream(
  Stream: typeof Gunzip | typeof Unzlib | typeof Unzstd,
  slices: Uint8Array[],
  size: number,
): Uint8Array {
  // Room for the whole is taken last, since a damaged file can claim any size.
  const parts: { part: Uint8Array; start: number }[] = [];
  let length = 0;
  const stream = new Stream((part: Uint8Array) => {
    if (length + part.length > size) throw new Error(`it unpacks to more than the ${size} bytes expected`);
    parts.push({ part, start: length });
    length += part.length;
  });
  for (const slice of slices) stream.push(slice, slice === slices.at(-1));
  if (length < size) throw new Error(`it unpacks to less than the ${size} bytes expected`);
  const bytes = new Uint8Array(size);
  for (const { part, start } of parts) bytes.set(part, start);
  return bytes;
}

function inflate(compressed: Uint8Array, size: number): Uint8Array {
  // Tiled takes either header under either name.
  const isGzip = compressed[0] === 0x1f;
  const slices = Array.from({ length: Math.ceil(compressed.length / SLICE_BYTES) }, (_, index) =>
    compressed.subarray(index * SLICE_BYTES, (index + 1) * SLICE_BYTES),
  );
  const bytes = runStream(isGzip ? Gunzip : Unzlib, slices, size);
  // fflate does not verify checksums, and most damage still inflates to something. It writes them, though, and level 0
  // only copies.
  const stored = (isGzip ? gzipSync : zlibSync)(bytes, { level: 0 });
  const checksumOf = (stream: Uint8Array) => (isGzip ? stream.subarray(-8, -4) : stream.subarray(-4)).join();
  if (checksumOf(compressed) !== checksumOf(stored)) throw new Error('its checksum is wrong');
  return bytes;
}

/** Returns exactly `size` bytes, or throws. */
export function decompress(compression: Compression, compressed: Uint8Array, size: number): Uint8Array {
  if (compression !== 'zstd') return inflate(compressed, size);
  return runStream(Unzstd, [fitZstdFrame(compressed, size)], size);
}
