const CAPACITY = 10_000;

/** A map that forgets its oldest entries, for what a zone must remember without knowing for how long. */
export class Recent<Value> extends Map<string, Value> {
  override set(key: string, value: Value): this {
    super.set(key, value);
    if (this.size > CAPACITY) this.delete(this.keys().next().value as string);
    return this;
  }
}
