// A frame is an 8-byte header and a body. The length counts the body only, and may be 0.
//
//   'length-first'   u32 length, u32 id   little-endian
//   'id-first'       u32 id, u32 length   big-endian

import { checkChoice, checkCount, checkId, MAX_UINT32, outOfRange, wrongType } from '../../common/check.ts';

/** A frame's header: length then id, little-endian (zinx's mmo_game), or id then length, big-endian (zinx's default). */
export type Framing = 'length-first' | 'id-first';

export const HEADER_BYTES = 8;

const FRAMINGS: readonly Framing[] = ['length-first', 'id-first'];
const NO_BYTES = new Uint8Array(0);

export function checkFraming(method: string, framing: Framing): void {
  checkChoice(method, 'framing', framing, FRAMINGS);
}

export function checkBytes(method: string, name: string, value: Uint8Array): void {
  // An array from another realm, such as a test runner's sandbox, fails `instanceof`.
  if (value instanceof Uint8Array || (ArrayBuffer.isView(value) && value[Symbol.toStringTag] === 'Uint8Array')) return;
  throw wrongType(method, name, 'a Uint8Array', value);
}

export function checkFrame(method: string, id: number, body: Uint8Array): void {
  checkId(method, 'id', id);
  checkBytes(method, 'body', body);
  if (body.length > MAX_UINT32) throw outOfRange(method, 'body.length', `at most ${MAX_UINT32}`, body.length);
}

function readLittle(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}

function readBig(bytes: Uint8Array, at: number): number {
  return ((bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]) >>> 0;
}

/** Writes a checked frame into `out`, from `at`. */
export function writeFrame(out: Uint8Array, at: number, framing: Framing, id: number, body: Uint8Array): void {
  const isLengthFirst = framing === 'length-first';
  const first = isLengthFirst ? body.length : id;
  const second = isLengthFirst ? id : body.length;
  for (let byte = 0; byte < 4; byte++) {
    const shift = 8 * (isLengthFirst ? byte : 3 - byte);
    out[at + byte] = first >>> shift;
    out[at + 4 + byte] = second >>> shift;
  }
  out.set(body, at + HEADER_BYTES);
}

/** A header and a copy of the body, in a new array. */
export function encodeFrame(framing: Framing, id: number, body: Uint8Array): Uint8Array<ArrayBuffer> {
  checkFraming('encodeFrame', framing);
  checkFrame('encodeFrame', id, body);
  const frame = new Uint8Array(HEADER_BYTES + body.length);
  writeFrame(frame, 0, framing, id, body);
  return frame;
}

/** Cuts a stream of bytes into frames, in linear time however they are split or joined. */
export class FrameReader {
  readonly #isLengthFirst: boolean;
  readonly #maxBodyBytes: number;
  /** The start of a frame that is not all here. It grows with what arrives, so a header alone reserves nothing. */
  #partial = NO_BYTES;
  #partialLength = 0;
  /** Frames wait here until their chunk is cut, so a callback that throws or pushes cannot put the stream out of step. */
  #ready: { id: number; body: Uint8Array }[] = [];
  #delivered = 0;
  #sizeError: RangeError | undefined;

  /** `maxBodyBytes` may be Infinity. */
  constructor(framing: Framing, maxBodyBytes: number) {
    checkFraming('new FrameReader', framing);
    checkCount('new FrameReader', 'maxBodyBytes', maxBodyBytes);
    this.#isLengthFirst = framing === 'length-first';
    this.#maxBodyBytes = maxBodyBytes;
  }

  /**
   * Calls `onFrame` for each frame that the chunk completes. A body may be a view of the chunk; the reader never writes
   * to it. If `onFrame` throws, the remaining frames come with the next push. Once the header of an oversized frame is
   * in, this push delivers the frames before it and throws a `RangeError`, as does every later push.
   */
  push(chunk: Uint8Array, onFrame: (id: number, body: Uint8Array) => void): void {
    checkBytes('FrameReader.push', 'chunk', chunk);
    if (typeof onFrame !== 'function') throw wrongType('FrameReader.push', 'onFrame', 'a function', onFrame);
    this.#cut(chunk);
    while (this.#delivered < this.#ready.length) {
      const { id, body } = this.#ready[this.#delivered++];
      onFrame(id, body);
    }
    this.#ready.length = this.#delivered = 0;
    if (this.#sizeError) throw this.#sizeError;
  }

  #cut(chunk: Uint8Array): void {
    let at = 0;
    while (at < chunk.length && !this.#sizeError) {
      if (this.#partialLength === 0 && at + HEADER_BYTES <= chunk.length) {
        const end = at + this.#frameBytes(chunk, at);
        if (this.#sizeError) return;
        if (end <= chunk.length) {
          this.#accept(chunk, at, end);
          at = end;
          continue;
        }
      }
      at = this.#gather(chunk, at);
    }
  }

  /** Adds to the partial frame, up to the end of its header or else of its body. Returns where it stopped reading. */
  #gather(chunk: Uint8Array, at: number): number {
    const wanted = this.#partialLength < HEADER_BYTES ? HEADER_BYTES : this.#frameBytes(this.#partial, 0);
    const count = Math.min(wanted - this.#partialLength, chunk.length - at);
    const length = this.#partialLength + count;
    if (length > this.#partial.length) {
      const grown = new Uint8Array(Math.min(wanted, 2 * length));
      grown.set(this.#partial);
      this.#partial = grown;
    }
    this.#partial.set(chunk.subarray(at, at + count), this.#partialLength);
    this.#partialLength = length;
    if (length >= HEADER_BYTES && length === this.#frameBytes(this.#partial, 0)) {
      this.#accept(this.#partial, 0, length);
      this.#partial = NO_BYTES;
      this.#partialLength = 0;
    }
    return at + count;
  }

  /** The size of the frame whose header is at `at`. Records an error if that is over the limit. */
  #frameBytes(bytes: Uint8Array, at: number): number {
    const length = this.#isLengthFirst ? readLittle(bytes, at) : readBig(bytes, at + 4);
    if (length > this.#maxBodyBytes) {
      this.#sizeError = outOfRange('FrameReader.push', "a frame's body", `at most ${this.#maxBodyBytes} bytes`, length);
    }
    return HEADER_BYTES + length;
  }

  #accept(bytes: Uint8Array, start: number, end: number): void {
    const id = this.#isLengthFirst ? readLittle(bytes, start + 4) : readBig(bytes, start);
    this.#ready.push({ id, body: bytes.subarray(start + HEADER_BYTES, end) });
  }
}
