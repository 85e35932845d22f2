import { describe, MAX_UINT32 } from '../../../common/check.ts';
import { TiledError } from './error.ts';
import { resolvePath } from './paths.ts';

/** A record in the shape of Tiled's JSON. Where it came from XML, its numbers and booleans are still strings. */
export type Raw = Record<string, unknown>;

/** How deep groups, properties and references between files may go. */
export const MAX_NESTING = 100;

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const COLOR = /^#?([\da-f]{2})?([\da-f]{6})$/i;
/** A deep place is shown by its innermost steps. */
const MAX_PLACE_STEPS = 4;

export function isRecord(value: unknown): value is Raw {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads one record's values by type. It knows where the record is, so every error can say so. */
export class Fields {
  readonly file: string;
  readonly raw: Raw;
  readonly #parent: Fields | undefined;
  readonly #noun: string;
  readonly #depth: number;

  constructor(file: string, raw: Raw, parent?: Fields, noun = '') {
    this.file = file;
    this.raw = raw;
    this.#parent = parent;
    this.#noun = noun;
    this.#depth = parent ? parent.#depth + 1 : 0;
    if (this.#depth > MAX_NESTING) throw this.error(`it is nested more than ${MAX_NESTING} deep, the limit`);
  }

  error(problem: string, cause?: unknown): TiledError {
    const place = this.#steps().slice(-MAX_PLACE_STEPS).join(', ');
    return new TiledError(this.file, place ? `${place}: ${problem}` : problem, cause ? { cause } : undefined);
  }

  #steps(): string[] {
    if (!this.#parent) return [];
    const label = this.raw.name || this.raw.id;
    return [...this.#parent.#steps(), label === undefined ? this.#noun : `${this.#noun} ${describe(label)}`];
  }

  #wrong(key: string, expected: string): TiledError {
    return this.error(
      this.has(key) ? `${key} must be ${expected}, got ${describe(this.raw[key])}` : `${key} is missing`,
    );
  }

  has(key: string): boolean {
    return this.raw[key] !== undefined && this.raw[key] !== null;
  }

  /** Here and below, a value with no fallback is required. */
  string(key: string, fallback?: string): string {
    const value = this.raw[key] ?? fallback;
    if (typeof value !== 'string') throw this.#wrong(key, 'a string');
    return value;
  }

  number(key: string, fallback?: number): number {
    const value = this.raw[key] ?? fallback;
    const number = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
    if (typeof number !== 'number' || !Number.isFinite(number)) throw this.#wrong(key, 'a number');
    return number;
  }

  integer(key: string, min: number, max: number, fallback?: number): number {
    const value = this.number(key, fallback);
    if (!Number.isInteger(value) || value < min || value > max)
      throw this.#wrong(key, `an integer from ${min} to ${max}`);
    return value;
  }

  count(key: string, fallback?: number): number {
    return this.integer(key, 0, MAX_UINT32, fallback);
  }

  boolean(key: string, fallback?: boolean): boolean {
    const value = this.raw[key] ?? fallback;
    if (value === true || value === 1 || value === '1' || value === 'true') return true;
    if (value === false || value === 0 || value === '0' || value === 'false') return false;
    throw this.#wrong(key, 'true or false');
  }

  /** The first choice is the default. */
  choice<const Choice extends string>(key: string, choices: readonly Choice[]): Choice {
    const value = (this.string(key, '') || choices[0]) as Choice;
    if (!choices.includes(value)) throw this.#wrong(key, `one of ${choices.join(', ')}`);
    return value;
  }

  /** Tiled puts alpha first, and CSS last. */
  color(key: string): string | undefined {
    const value = this.string(key, '');
    if (!value) return undefined;
    const match = COLOR.exec(value);
    if (!match) throw this.#wrong(key, 'a colour, as #RRGGBB or #AARRGGBB');
    return `#${match[2]}${match[1] ?? ''}`.toLowerCase();
  }

  /** Resolved against this file. An empty path stays empty. */
  path(key: string): string {
    const reference = this.string(key, '');
    try {
      return reference && resolvePath(this.file, reference);
    } catch {
      throw this.#wrong(key, 'a path or URL');
    }
  }

  /** The class of a tile or an object, which only Tiled 1.9 wrote as `class`. */
  className(): string {
    return this.string('type', '') || this.string('class', '');
  }

  nested(value: unknown, noun: string): Fields {
    if (!isRecord(value)) throw this.error(`${noun} must be an object, got ${describe(value)}`);
    return new Fields(this.file, value, this, noun);
  }

  /** An absent record reads as an empty one. */
  child(key: string): Fields {
    return this.nested(this.raw[key] ?? {}, key);
  }

  children(key: string, noun: string): Fields[] {
    const list = this.raw[key] ?? [];
    if (!Array.isArray(list)) throw this.#wrong(key, 'a list');
    return list.map((item) => this.nested(item, noun));
  }
}
