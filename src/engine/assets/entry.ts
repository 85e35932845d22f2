/** One shared copy of an asset, loading or loaded. */
export class Entry {
  /** The calls of `load` and the other entries that keep it alive. */
  readonly users = new Set<object>();
  readonly dependencies = new Set<Entry>();
  readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  priority = -Infinity;
  isLoaded = false;
  value: unknown;
  promise!: Promise<unknown>;

  constructor(
    readonly kind: string,
    readonly url: string,
  ) {}

  /** What it depends on is as urgent as it is. */
  raisePriority(priority: number): void {
    if (priority <= this.priority) return;
    this.priority = priority;
    for (const dependency of this.dependencies) dependency.raisePriority(priority);
  }

  /** Whether it is, or waits for, another entry. */
  needs(other: Entry): boolean {
    return this === other || (!this.isLoaded && [...this.dependencies].some((entry) => entry.needs(other)));
  }
}
