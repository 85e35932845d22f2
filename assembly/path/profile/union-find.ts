import { List } from '../../common/list';

/** Disjoint sets of small integers. The list holds each element's parent, which is never greater than the element. */
@unmanaged
export class UnionFind extends List<i32> {
  @inline add(): i32 {
    this.push(this.length);
    return this.length - 1;
  }

  private find(element: i32): i32 {
    while (this[element] !== element) {
      this[element] = this[this[element]];
      element = this[element];
    }
    return element;
  }

  union(a: i32, b: i32): void {
    const rootA = this.find(a);
    const rootB = this.find(b);
    this[max(rootA, rootB)] = min(rootA, rootB);
  }

  /** Replaces each element's parent by the number of its set, and returns how many sets there are. */
  enumerate(): i32 {
    let count = 0;
    for (let element = 0; element < this.length; element++) {
      this[element] = this[element] === element ? count++ : this[this[element]];
    }
    return count;
  }
}
