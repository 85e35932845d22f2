/** An entry of a doubly linked list that is sorted by `due`. */
export interface QueueEntry {
  due: number;
  earlier: this | undefined;
  later: this | undefined;
}

/**
 * The one timer of all commands of an interval. Each keeps its own phase, yet they fall due in the order in which they
 * were queued, so only the first is ever looked at.
 */
export class IntervalQueue<Entry extends QueueEntry> {
  first: Entry | undefined;
  #last: Entry | undefined;

  add(entry: Entry): void {
    // Only one that was paused belongs anywhere but at the end.
    let earlier = this.#last;
    while (earlier && earlier.due > entry.due) earlier = earlier.earlier;
    const later = earlier ? earlier.later : this.first;
    this.#link(earlier, entry);
    this.#link(entry, later);
  }

  remove(entry: Entry): void {
    this.#link(entry.earlier, entry.later);
    entry.earlier = entry.later = undefined;
  }

  #link(earlier: Entry | undefined, later: Entry | undefined): void {
    if (earlier) earlier.later = later;
    else this.first = later;
    if (later) later.earlier = earlier;
    else this.#last = earlier;
  }
}
