// A many-to-many relation that a tick changes provisionally, and then commits. Each link lies on two rings, so that it
// is found from either end:
//
//                     head of target 7   head of target 9
//                            │                  │
//   head of source A ──── (A, 7) ─────────── (A, 9)
//                            │
//   head of source B ──── (B, 7)
//
// Links name entities by id, so one that outlasts its entity does no harm.

import { HashTable } from '../common/hash-table';
import { create, free } from '../common/heap';
import { Pool } from '../common/pool';

@unmanaged
export class Link {
  hash: u32;
  target: u32;
  source: u64;
  /** How many reasons there were for the link at the last tick, and how many there will be after this one. */
  before: i32;
  after: i32;
  /** The ring of its source. */
  next: Link;
  previous: Link;
  /** The ring of its target. */
  below: Link;
  above: Link;
  stamp: u64;
  nextTouched: Link | null;
  /** For `updates`: the chain, from the source's head, of the links whose target moved. */
  nextMover: Link | null;
  isHead: bool;
  isTouched: bool;
  /** Keeps a link that has no reasons. */
  isPinned: bool;
  /** The events that its pair would have had without the link. */
  wouldEnter: bool;
  wouldLeave: bool;

  // For the step of a `for` loop, where the compiler forgets that the link is not null.
  @inline static touchedAfter(link: Link | null): Link | null {
    return changetype<Link>(link).nextTouched;
  }

  @inline static moverAfter(link: Link | null): Link | null {
    return changetype<Link>(link).nextMover;
  }
}

@unmanaged
class LinkTable extends HashTable<Link> {
  @inline static hashOf(source: u64, target: u32): u32 {
    return u32(source) * 0x85ebca6b + u32(source >> 32) * 0x2f0b4c47 + target;
  }

  get(source: u64, target: u32): Link | null {
    if (this.size === 0) return null;
    let slot = this.home(LinkTable.hashOf(source, target));
    let link = this.at(slot);
    while (link && (link.target !== target || link.source !== source)) {
      slot = this.after(slot);
      link = this.at(slot);
    }
    return link;
  }
}

@unmanaged
export class Relation {
  private links: LinkTable;
  private sources: LinkTable;
  private targets: LinkTable;
  private pool: Pool<Link>;
  /** The chain of the links that may have changed since the last commit. */
  firstTouched: Link | null;

  static create(): Relation {
    const relation = create<Relation>();
    relation.links = create<LinkTable>();
    relation.sources = create<LinkTable>();
    relation.targets = create<LinkTable>();
    relation.pool = create<Pool<Link>>();
    return relation;
  }

  destroy(): void {
    this.links.clear();
    this.sources.clear();
    this.targets.clear();
    this.pool.clear();
    free(this.links);
    free(this.sources);
    free(this.targets);
    free(this.pool);
    free(this);
  }

  @inline get isEmpty(): bool {
    return this.links.size === 0;
  }

  find(source: u64, target: u32): Link | null {
    return this.links.get(source, target);
  }

  /** Reads both ends of the record in a link's first slot, which may be null, and returns a sum that means nothing. */
  @inline prefetch(source: u64, target: u32): i32 {
    if (this.isEmpty) return 0;
    const link = changetype<Link>(this.links.at(this.links.home(LinkTable.hashOf(source, target))));
    return link.target + i32(link.isTouched);
  }

  headOfSource(source: u64): Link | null {
    return this.sources.get(source, 0);
  }

  headOfTarget(target: u32): Link | null {
    return this.targets.get(0, target);
  }

  /** Finds or makes a link, and touches it. */
  open(source: u64, target: u32): Link {
    const known = this.find(source, target);
    const link = known ? known : this.insert(source, target);
    this.touch(link);
    return link;
  }

  touch(link: Link): void {
    if (link.isTouched) return;
    link.isTouched = true;
    link.nextTouched = this.firstTouched;
    this.firstTouched = link;
  }

  /** Takes back the counts of a tick that was rejected. */
  rollBack(): void {
    for (let link = this.firstTouched; link; link = Link.touchedAfter(link)) {
      link.after = link.before;
      link.wouldEnter = false;
      link.wouldLeave = false;
    }
  }

  /** It cannot fail. */
  commit(): void {
    for (let link = this.firstTouched; link; link = this.firstTouched) {
      this.firstTouched = link.nextTouched;
      link.before = link.after;
      link.isTouched = false;
      link.wouldEnter = false;
      link.wouldLeave = false;
      if (link.after === 0 && !link.isPinned) this.unlink(link);
    }
  }

  private insert(source: u64, target: u32): Link {
    this.links.reserve(1);
    this.sources.reserve(1);
    this.targets.reserve(1);
    this.pool.reserve(3);
    const link = this.allocate(this.links, source, target);
    const row = this.openHead(this.sources, source, 0);
    const column = this.openHead(this.targets, 0, target);
    link.next = row;
    link.previous = row.previous;
    row.previous.next = link;
    row.previous = link;
    link.below = column;
    link.above = column.above;
    column.above.below = link;
    column.above = link;
    return link;
  }

  private openHead(heads: LinkTable, source: u64, target: u32): Link {
    const known = heads.get(source, target);
    if (known) return known;
    const head = this.allocate(heads, source, target);
    head.isHead = true;
    head.next = head;
    head.previous = head;
    head.below = head;
    head.above = head;
    return head;
  }

  private allocate(table: LinkTable, source: u64, target: u32): Link {
    const link = this.pool.take();
    link.hash = LinkTable.hashOf(source, target);
    link.source = source;
    link.target = target;
    table.add(link);
    return link;
  }

  private unlink(link: Link): void {
    link.previous.next = link.next;
    link.next.previous = link.previous;
    link.above.below = link.below;
    link.below.above = link.above;
    // Only the head is left of a ring in which both neighbours were the same.
    if (link.next === link.previous) this.discard(this.sources, link.next);
    if (link.below === link.above) this.discard(this.targets, link.below);
    this.discard(this.links, link);
  }

  private discard(table: LinkTable, link: Link): void {
    table.remove(link);
    this.pool.give(link);
  }
}
