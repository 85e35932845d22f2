// Turns a tick's changes into one batch per player. A change is encoded once, and its bytes are copied to each watcher.

import {
  writeEvent,
  writeFace,
  writeFields,
  writeHead,
  writePrivateHead,
  writeWelcome,
  writeZone,
} from '../../protocol/world/batch.ts';
import { Writer } from '../../protocol/world/bytes.ts';
import { Chat } from './chat.ts';
import type { EntityCore } from './entity-core.ts';
import { Journal, NO_ENTRY } from './journal.ts';
import { MotionFeed } from './motion-feed.ts';
import type { Settings } from './settings.ts';
import type { Space } from './space.ts';
import type { Viewer } from './viewer.ts';
import { Watchers } from './watchers.ts';
import { WelcomeQueue } from './welcome-queue.ts';

export class Replicator<State> {
  /** By the id of their entity. */
  readonly viewers = new Map<number, Viewer>();
  readonly chat: Chat<State>;
  /** Set while the world is a zone. */
  zoneName: string | undefined = undefined;
  readonly #space: Space<State>;
  readonly #tickRate: number;
  readonly #changed: EntityCore<State>[] = [];
  readonly #watchers = new Watchers();
  readonly #journal = new Journal();
  readonly #motions = new MotionFeed<State>(this.#journal, this.#watchers);
  /** The entities with events to send. */
  readonly #emitters: EntityCore<State>[] = [];
  /** The entities that were removed with changes still to send, and who saw each. */
  readonly #removed = new Map<EntityCore<State>, Viewer[]>();
  readonly #welcomes: WelcomeQueue;
  readonly #batch = new Writer();

  constructor(space: Space<State>, settings: Settings<State>) {
    this.chat = new Chat(space, settings, this.viewers, this.#watchers);
    this.#space = space;
    this.#tickRate = settings.tickRate;
    this.#welcomes = new WelcomeQueue(settings.tickRate);
  }

  addViewer(core: EntityCore<State>, viewer: Viewer): void {
    core.viewer = viewer;
    this.#watchers.add(core.slot, viewer);
    this.viewers.set(core.id, viewer);
  }

  /** Call it before the entity leaves the space. */
  remove(core: EntityCore<State>): void {
    const { id, slot, viewer } = core;
    if (core.change || core.events || core.run || core.hidesRoute) this.#removed.set(core, this.#watchers.of(slot));
    this.#watchers.clear(slot);
    if (!viewer) return;
    for (const seen of this.#space.visibleTo('Entity.remove', id)) this.#unwatch(viewer, seen);
    this.viewers.delete(id);
    this.#welcomes.delete(viewer);
  }

  noteChange(core: EntityCore<State>): void {
    if (!core.isChanged) this.#changed.push(core);
    core.isChanged = true;
  }

  noteEvent(core: EntityCore<State>, name: string, json: string): void {
    if (!core.events) this.#emitters.push(core);
    core.events ??= [];
    core.events.push([name, json]);
  }

  /** Sends the batches. Only the sending runs other code, and by then the tick is complete. */
  flush(tick: number): void {
    const { slots } = this.#space;
    const { entered, left } = this.#space.tickAoi();
    if (this.#removed.size > 0) this.#broadcastRemovals();
    // In this order a change reaches only those who saw the entity before the tick and still do.
    for (let at = 0; at < left.length; at += 2) this.#leave(this.viewers.get(left[at]) as Viewer, left[at + 1]);
    this.#motions.broadcastHiddenWalks(tick);
    for (const core of this.#changed) this.#broadcastChange(core, tick);
    this.#changed.length = 0;
    this.#motions.broadcastRests(tick);
    for (let at = 0; at < entered.length; at += 2) {
      const viewer = this.viewers.get(entered[at]) as Viewer;
      const slot = slots.slotOf(entered[at + 1]) as number;
      this.#watchers.add(slot, viewer);
      if (!viewer.needsWelcome) this.#postEnter(viewer, slot);
    }
    for (const viewer of this.viewers.values()) if (viewer.needsWelcome && viewer.channel) this.#welcomes.add(viewer);
    this.#welcomes.serve(tick, (viewer) => this.#postWholeView(viewer));
    // Events come last, so that they also reach those who have just begun to see the entity.
    for (const core of this.#emitters) if (!core.isRemoved) this.#broadcastEvents(core, this.#watchers.of(core.slot));
    this.#emitters.length = 0;
    for (const viewer of this.viewers.values()) {
      this.#send(viewer, tick);
      viewer.firstEntry = NO_ENTRY;
    }
    this.#journal.clear();
  }

  #send(viewer: Viewer, tick: number): void {
    const { channel, notices } = viewer;
    if (channel === undefined) {
      viewer.clearNotices();
      return;
    }
    // Its turn has not come, or its link came while others were being sent to.
    if (viewer.needsWelcome) return;
    const hasNotices = notices.length > 0;
    // Even with no changes a batch goes out each second, for the client's clock and as a sign of life.
    if (viewer.firstEntry === NO_ENTRY && !hasNotices && tick - viewer.lastBatchTick < this.#tickRate) return;
    const batch = this.#batch.uint(tick);
    this.#journal.copy(viewer, batch);
    if (hasNotices) {
      batch.append(notices);
      viewer.clearNotices();
    }
    viewer.lastBatchTick = tick;
    channel.send(batch.peek(0, batch.length));
    batch.clear();
  }

  /** Returns the size of the batch that will hold it. */
  #postWholeView(viewer: Viewer): number {
    const { id, token } = viewer;
    const { records } = this.#journal;
    const start = records.length;
    viewer.noteWelcome();
    viewer.firstEntry = NO_ENTRY;
    writeWelcome(records, id, this.#tickRate, token);
    if (this.zoneName !== undefined && viewer.revision >= 2) writeZone(records, this.zoneName);
    const { cores, slots } = this.#space;
    const own = cores.get(id) as EntityCore<State>;
    this.#writeEnter(own, true);
    if (viewer.revision >= 2) {
      if (own.facing) writeFace(records, id, own.facing);
      if (!viewer.privateState.isEmpty) writePrivateHead(records).raw(viewer.privateState.encoded);
    }
    this.#journal.post(viewer, start, records.length);
    for (const seen of this.#space.visibleTo('World.step', id)) this.#postEnter(viewer, slots.slotOf(seen) as number);
    return this.#journal.byteLengthOf(viewer) + viewer.notices.length;
  }

  #leave(viewer: Viewer, id: number): void {
    const { records } = this.#journal;
    const start = records.length;
    this.#unwatch(viewer, id);
    writeHead(records, 'leave', id);
    this.#journal.post(viewer, start, records.length);
  }

  #unwatch(viewer: Viewer, id: number): void {
    const slot = this.#space.slots.slotOf(id);
    if (slot !== undefined) this.#watchers.delete(slot, viewer);
  }

  #broadcastChange(core: EntityCore<State>, tick: number): void {
    const { change, hasTurned, viewer } = core;
    const fields = core.hasNewState ? core.state.takeChanges() : undefined;
    core.change = undefined;
    core.isChanged = core.hasNewState = core.hasTurned = false;
    if (core.isRemoved) return;
    const watchers = this.#watchers.of(core.slot);
    if (change) this.#motions.broadcast(core, change, watchers, tick);
    if (watchers.length === 0) return;
    const { records } = this.#journal;
    if (fields) {
      const start = records.length;
      writeFields(writeHead(records, 'state', core.id), fields);
      for (const watcher of watchers) this.#journal.post(watcher, start, records.length);
    }
    if (hasTurned) {
      const start = records.length;
      writeFace(records, core.id, core.facing);
      this.#journal.postInFormat2(watchers, start);
    }
    if (viewer) this.#postPrivateChanges(viewer);
  }

  #postPrivateChanges(viewer: Viewer): void {
    const fields = viewer.privateState.takeChanges();
    if (!fields) return;
    const { records } = this.#journal;
    const start = records.length;
    writeFields(writePrivateHead(records), fields);
    this.#journal.postInFormat2([viewer], start);
  }

  #broadcastEvents(core: EntityCore<State>, watchers: readonly Viewer[]): void {
    const { records } = this.#journal;
    const start = records.length;
    for (const [name, json] of core.events ?? []) writeEvent(records, core.id, name, json);
    core.events = undefined;
    this.#journal.postInFormat2(watchers, start);
  }

  /** An arrow that moves, hits and is removed in one tick is seen to do all three. */
  #broadcastRemovals(): void {
    const { records } = this.#journal;
    for (const [core, watchers] of this.#removed) {
      const start = records.length;
      this.#motions.writeEnd(records, core);
      this.#journal.postInFormat2(watchers, start);
      this.#broadcastEvents(core, watchers);
    }
    this.#removed.clear();
  }

  /** All who begin to see an entity share one record, or a large group that meets would fill the journal with copies. */
  #postEnter(viewer: Viewer, slot: number): void {
    const core = this.#space.slots.at(slot);
    const { tick } = this.#space.walkers;
    if (core.enterTick !== tick) {
      const { records } = this.#journal;
      core.enterTick = tick;
      core.enterStart = records.length;
      this.#writeEnter(core, false);
      core.enterEnd = records.length;
      this.#motions.writeRun(records, core);
      if (core.facing) writeFace(records, core.id, core.facing);
      core.enterEndInFormat2 = records.length;
    }
    this.#journal.post(viewer, core.enterStart, viewer.revision >= 2 ? core.enterEndInFormat2 : core.enterEnd);
  }

  #writeEnter(core: EntityCore<State>, isForItsPlayer: boolean): void {
    const { records } = this.#journal;
    this.#motions.write(writeHead(records, 'enter', core.id), core, isForItsPlayer);
    records.raw(core.state.encoded);
  }
}
