// What has arrived, but waits until the time that is drawn reaches its tick.

interface Entry<Subject> {
  readonly tick: number;
  readonly subject: Subject;
  run(): void;
}

export class Timeline<Subject> {
  /** In the order of their arrival, which is that of their ticks. */
  #entries: Entry<Subject>[] = [];
  #next = 0;
  /** The entries that have neither run nor been taken. */
  readonly #waiting = new Map<Subject, Set<Entry<Subject>>>();

  add(tick: number, subject: Subject, run: () => void): void {
    const entry = { tick, subject, run };
    this.#entries.push(entry);
    this.#waiting.set(subject, (this.#waiting.get(subject) ?? new Set<Entry<Subject>>()).add(entry));
  }

  /** Runs all that is due by a tick. An entry may call any method of the timeline. */
  advance(tick: number, prepare?: (subject: Subject, tick: number) => void): void {
    while (this.#next < this.#entries.length && this.#entries[this.#next].tick <= tick) {
      const entry = this.#entries[this.#next++];
      const waiting = this.#waiting.get(entry.subject);
      if (!waiting?.delete(entry)) continue;
      if (waiting.size === 0) this.#waiting.delete(entry.subject);
      prepare?.(entry.subject, entry.tick);
      entry.run();
    }
    if (this.#next > 0) this.#entries = this.#entries.slice(this.#next);
    this.#next = 0;
  }

  /** Takes out the entries of one subject, for the caller to run early. */
  take(subject: Subject): (() => void)[] {
    const waiting = this.#waiting.get(subject) ?? [];
    this.#waiting.delete(subject);
    return Array.from(waiting, ({ run }) => run);
  }

  clear(): void {
    this.#waiting.clear();
    this.#entries = [];
    this.#next = 0;
  }
}
