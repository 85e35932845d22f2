import { checkObject, wrongType } from '../../../common/check.ts';
import { writeFields } from '../../protocol/world/batch.ts';
import { Writer } from '../../protocol/world/bytes.ts';
import { isPlain, toJsonText } from '../../protocol/world/json.ts';

const scratch = /* @__PURE__ */ new Writer();

const freeze = (_key: string, part: unknown): unknown => Object.freeze(part);

/** An entity's state, or a player's private state. It is kept as the JSON that clients get, so the game's copy can never differ from theirs. */
export class SharedState<State> {
  readonly #fields = new Map<string, string>();
  /** The frozen values of the fields that have been read, so that a change parses only its own field again. */
  #parsed: Map<string, unknown> | undefined;
  #changes: Map<string, string> | undefined;
  #value: Readonly<State> | undefined;
  #encoded: Uint8Array | undefined;

  /** With its first fields, which do not count as changes. */
  static from<State>(method: string, name: string, fields: Partial<State> = {}): SharedState<State> {
    const state = new SharedState<State>();
    state.update(method, name, fields);
    state.takeChanges();
    return state;
  }

  get isEmpty(): boolean {
    return this.#fields.size === 0;
  }

  get value(): Readonly<State> {
    if (!this.#value) {
      const entries = [...this.#fields].map(([key, json]) => [key, this.#parse(key, json)]);
      this.#value = Object.freeze(Object.fromEntries(entries)) as Readonly<State>;
    }
    return this.#value;
  }

  /** Every field, as it goes on the wire. */
  get encoded(): Uint8Array {
    if (!this.#encoded) {
      writeFields(scratch, this.#fields);
      this.#encoded = scratch.take();
    }
    return this.#encoded;
  }

  /** Not frozen, and the caller's. */
  copy(): State {
    return Object.fromEntries([...this.#fields].map(([key, json]) => [key, JSON.parse(json)])) as State;
  }

  /** Applies all of the changes or none. Returns whether any field now differs. */
  update(method: string, name: string, changes: Partial<State>): boolean {
    checkObject(method, name, changes);
    if (Array.isArray(changes) || !isPlain(changes)) throw wrongType(method, name, 'a plain object', changes);
    const differing = Object.entries(changes)
      // A value that came from `value` is frozen, so it cannot differ.
      .filter(([key, value]) => value === undefined || value !== this.#parsed?.get(key))
      .map(([key, value]) => [key, toJsonText(method, `${name}.${key}`, value)])
      .filter(([key, json]) => json !== (this.#fields.get(key) ?? ''));
    for (const [key, json] of differing) {
      if (json === '') this.#fields.delete(key);
      else this.#fields.set(key, json);
      this.#parsed?.delete(key);
      this.#changes ??= new Map();
      this.#changes.set(key, json);
      this.#value = this.#encoded = undefined;
    }
    return differing.length > 0;
  }

  /** The fields that changed since the last call, if any. */
  takeChanges(): ReadonlyMap<string, string> | undefined {
    const changes = this.#changes;
    this.#changes = undefined;
    return changes;
  }

  #parse(key: string, json: string): unknown {
    this.#parsed ??= new Map();
    if (!this.#parsed.has(key)) this.#parsed.set(key, JSON.parse(json, freeze));
    return this.#parsed.get(key);
  }
}
