// The primitive values of the world's wire format, which docs/protocol.md describes.

/** Bytes that are not a valid message. */
export class MalformedMessage extends Error {}

// A number starts with a uint. These two announce a float; any other is a whole number of halves.
const FLOAT32 = 0;
const FLOAT64 = 1;
const FIRST_HALF = 2;
const MAX_HALVES = 2 ** 20;

const MAX_UINT_BYTES = 7;
const FIRST_CAPACITY = 256;
/** Up to this length a loop copies faster than `TypedArray.set`, which needs a view of the source. */
const SHORT_COPY = 512;
const WORD = 4;
/** The longest text whose length takes one byte. */
const SHORT_TEXT = 0x7f;

let encoder: TextEncoder | undefined;
let decoder: TextDecoder | undefined;

const floatBytes = /* @__PURE__ */ new Uint8Array(8);
const floatView = /* @__PURE__ */ new DataView(floatBytes.buffer);

/** A growing buffer. It always has a word to spare, so that a short copy can go by whole words. */
export class Writer {
  length = 0;
  readonly #keptCapacity: number;
  #bytes = new Uint8Array(FIRST_CAPACITY);
  #view = new DataView(this.#bytes.buffer);
  #capacity = FIRST_CAPACITY;

  /** After a rare large message it lets go of a buffer above `keptCapacity`. */
  constructor(keptCapacity = 1 << 16) {
    this.#keptCapacity = keptCapacity;
  }

  /** A copy of what was written, after which the writer is empty. */
  take(): Uint8Array {
    const bytes = this.#bytes.slice(0, this.length);
    this.clear();
    return bytes;
  }

  /** A part of what was written. It is no copy, and holds until the writer is cleared. */
  peek(start: number, end: number): Uint8Array {
    return new Uint8Array(this.#view.buffer, start, end - start);
  }

  /** Removes the first bytes. */
  discard(count: number): void {
    this.#bytes.copyWithin(0, count, this.length);
    this.length -= count;
    if (this.length === 0) this.clear();
  }

  clear(): void {
    this.length = 0;
    if (this.#capacity > this.#keptCapacity) this.#resize(FIRST_CAPACITY);
  }

  /** Seven bits per byte, the lowest first. */
  uint(value: number): this {
    this.#reserve(MAX_UINT_BYTES);
    const bytes = this.#bytes;
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) bytes[this.length++] = (rest & 0x7f) | 0x80;
    bytes[this.length++] = rest;
    return this;
  }

  /** Exact, and short for whole numbers and the centres of tiles. */
  number(value: number): this {
    const halves = 2 * value;
    if (Number.isInteger(halves) && halves >= 0 && halves < MAX_HALVES) return this.uint(FIRST_HALF + halves);
    const isSingle = Math.fround(value) === value;
    const start = this.#claim(isSingle ? 5 : 9);
    this.#bytes[start] = isSingle ? FLOAT32 : FLOAT64;
    if (isSingle) this.#view.setFloat32(start + 1, value, true);
    else this.#view.setFloat64(start + 1, value, true);
    return this;
  }

  text(value: string): this {
    if (value.length <= SHORT_TEXT && this.#tryAscii(value)) return this;
    encoder ??= new TextEncoder();
    const bytes = encoder.encode(value);
    return this.uint(bytes.length).raw(bytes);
  }

  /** Copies what another writer holds, or a part of it. */
  append(other: Writer, from = 0, to = other.length): this {
    const count = to - from;
    if (count > SHORT_COPY) return this.raw(other.peek(from, to));
    const start = this.#claim(count);
    const source = other.#view;
    const target = this.#view;
    for (let at = 0; at < count; at += WORD) target.setInt32(start + at, source.getInt32(from + at, true), true);
    return this;
  }

  raw(source: Uint8Array): this {
    const start = this.#claim(source.length);
    this.#bytes.set(source, start);
    return this;
  }

  /** Most keys and values are short and ASCII, and the encoder would make an array for each. */
  #tryAscii(value: string): boolean {
    this.#reserve(1 + value.length);
    const bytes = this.#bytes;
    const start = this.length + 1;
    for (let index = 0; index < value.length; index++) {
      const code = value.charCodeAt(index);
      if (code >= 0x80) return false;
      bytes[start + index] = code;
    }
    bytes[this.length] = value.length;
    this.length = start + value.length;
    return true;
  }

  /** Returns where the bytes go. */
  #claim(count: number): number {
    this.#reserve(count);
    this.length += count;
    return this.length - count;
  }

  #reserve(count: number): void {
    if (this.length + count + WORD > this.#capacity) this.#resize(2 * (this.length + count));
  }

  #resize(capacity: number): void {
    const bytes = new Uint8Array(capacity);
    bytes.set(this.peek(0, this.length));
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer);
    this.#capacity = capacity;
  }
}

/** JSON has no word for infinity, but `1e999` parses as it. */
function rejectInfinity(_key: string, value: unknown): unknown {
  if (value === Infinity || value === -Infinity) throw new RangeError('a number is too large');
  return value;
}

/** Every method throws MalformedMessage rather than read past the end or return a value that is not valid. */
export class Reader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.#at === this.#bytes.length;
  }

  uint(): number {
    let value = 0;
    for (let index = 0, scale = 1; index < MAX_UINT_BYTES; index++, scale *= 0x80) {
      const byte = this.#bytes[this.#skip(1)];
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw new MalformedMessage('an integer is too long');
  }

  /** Always finite. */
  number(): number {
    const head = this.uint();
    if (head >= FIRST_HALF) return (head - FIRST_HALF) / 2;
    const size = head === FLOAT32 ? 4 : 8;
    const start = this.#skip(size);
    for (let index = 0; index < size; index++) floatBytes[index] = this.#bytes[start + index];
    const value = head === FLOAT32 ? floatView.getFloat32(0, true) : floatView.getFloat64(0, true);
    if (!Number.isFinite(value)) throw new MalformedMessage(`a number is ${value}`);
    return value;
  }

  text(): string {
    const start = this.#skip(this.uint());
    decoder ??= new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
    try {
      return decoder.decode(this.#bytes.subarray(start, this.#at));
    } catch {
      throw new MalformedMessage('a text is not UTF-8');
    }
  }

  /** An empty text stands for undefined. */
  json(): unknown {
    const text = this.text();
    try {
      return text === '' ? undefined : JSON.parse(text, rejectInfinity);
    } catch {
      throw new MalformedMessage('a text is not JSON with finite numbers');
    }
  }

  /** Reads the index, unless the caller already has. */
  choice<Choice>(choices: readonly Choice[], index = this.uint()): Choice {
    if (index >= choices.length) throw new MalformedMessage(`${index} is no known code`);
    return choices[index];
  }

  /** A count, and then so many entries of at least a byte each. */
  list<Entry>(read: () => Entry): Entry[] {
    const entries: Entry[] = [];
    for (let rest = this.uint(); rest > 0; rest--) entries.push(read());
    return entries;
  }

  #skip(count: number): number {
    if (count > this.#bytes.length - this.#at) throw new MalformedMessage('the message is cut short');
    this.#at += count;
    return this.#at - count;
  }
}
