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
import type { Body } from './body.ts';
import { Chat } from './chat.ts';
import { Journal, NO_ENTRY } from './journal.ts';
import { MotionFeed } from './motion-feed.ts';
import type { Settings } from './settings.ts';
import type { Space } from './space.ts';
import type { Viewer } from './viewer.ts';
import { Watchers } from './watchers.ts';

export class Replicator<State> {
  /** By the id of their entity. */
  readonly viewers = new Map<number, Viewer>();
  readonly chat: Chat<State>;
  /** Set while the world is a zone. */
  zoneName: string | undefined = undefined;
  readonly #space: Space<State>;
  readonly #tickRate: number;
  readonly #changed: Body<State>[] = [];
  readonly #watchers = new Watchers();
  readonly #journal = new Journal();
  readonly #motions = new MotionFeed<State>(this.#journal, this.#watchers);
  /** The bodies with events to send. */
  readonly #emitters: Body<State>[] = [];
  /** The bodies that were removed with news still to send, and who saw each. */
  readonly #removed = new Map<Body<State>, Viewer[]>();
  readonly #batch = new Writer();

  constructor(space: Space<State>, settings: Settings<State>) {
    this.chat = new Chat(space, settings, this.viewers, this.#watchers);
    this.#space = space;
    this.#tickRate = settings.tickRate;
  }

  addViewer(body: Body<State>, viewer: Viewer): void {
    body.viewer = viewer;
    this.#watchers.add(body.slot, viewer);
    this.viewers.set(body.id, viewer);
  }

  /** Call it before the body leaves the space. */
  remove(body: Body<State>): void {
    const { id, slot, viewer } = body;
    if (body.change || body.events || body.run || body.hidesRoute) this.#removed.set(body, this.#watchers.of(slot));
    this.#watchers.clear(slot);
    if (!viewer) return;
    for (const seen of this.#space.visibleTo('Entity.remove', id)) this.#unwatch(viewer, seen);
    this.viewers.delete(id);
  }

  noteChange(body: Body<State>): void {
    if (!body.isChanged) this.#changed.push(body);
    body.isChanged = true;
  }

  noteEvent(body: Body<State>, name: string, json: string): void {
    if (!body.events) this.#emitters.push(body);
    body.events ??= [];
    body.events.push([name, json]);
  }

  /** Sends the batches. Only the sending runs other code, and by then the tick is complete. */
  flush(tick: number): void {
    const { entered, left } = this.#space.tickAoi();
    if (this.#removed.size > 0) this.#spreadLastNews();
    // In this order a change reaches only those who saw the entity before the tick and still do.
    for (let at = 0; at < left.length; at += 2) this.#leave(this.viewers.get(left[at]) as Viewer, left[at + 1]);
    this.#motions.spreadHiddenWalks(tick);
    for (const body of this.#changed) this.#spreadChange(body, tick);
    this.#changed.length = 0;
    this.#motions.spreadRests(tick);
    for (let at = 0; at < entered.length; at += 2) {
      const viewer = this.viewers.get(entered[at]) as Viewer;
      const body = this.#space.bodies.get(entered[at + 1]) as Body<State>;
      this.#watchers.add(body.slot, viewer);
      if (!viewer.needsWelcome) this.#postEnter(viewer, body);
    }
    for (const viewer of this.viewers.values()) if (viewer.channel && viewer.needsWelcome) this.#postWholeView(viewer);
    // Events come last, so that they also reach those who have just begun to see the entity.
    for (const body of this.#emitters) if (!body.isRemoved) this.#spreadEvents(body, this.#watchers.of(body.slot));
    this.#emitters.length = 0;
    for (const viewer of this.viewers.values()) {
      this.#send(viewer, tick);
      viewer.firstEntry = NO_ENTRY;
    }
    this.#journal.clear();
  }

  #send(viewer: Viewer, tick: number): void {
    const { channel, notices } = viewer;
    if (!channel) {
      viewer.clearNotices();
      return;
    }
    // A link that came while others were being sent to waits for the next tick.
    if (viewer.needsWelcome) return;
    const hasNotices = notices.length > 0;
    // Even with no news a batch goes out each second, for the client's clock and as a sign of life.
    if (viewer.firstEntry === NO_ENTRY && !hasNotices && tick - viewer.lastBatchTick < this.#tickRate) return;
    const batch = this.#batch.uint(tick);
    this.#journal.copy(viewer, batch);
    if (hasNotices) {
      batch.append(notices);
      viewer.clearNotices();
    }
    viewer.lastBatchTick = tick;
    channel.send(batch.lend());
    batch.clear();
  }

  #postWholeView(viewer: Viewer): void {
    const { id, token } = viewer;
    const { records } = this.#journal;
    const start = records.length;
    viewer.noteWelcome();
    viewer.firstEntry = NO_ENTRY;
    writeWelcome(records, id, this.#tickRate, token);
    if (this.zoneName !== undefined && viewer.revision >= 2) writeZone(records, this.zoneName);
    const own = this.#space.bodies.get(id) as Body<State>;
    this.#writeEnter(own, true);
    if (viewer.revision >= 2) {
      if (own.facing) writeFace(records, id, own.facing);
      if (!viewer.privateState.isEmpty) writePrivateHead(records).raw(viewer.privateState.encoded);
    }
    this.#journal.post(viewer, start, records.length);
    for (const seen of this.#space.visibleTo('World.step', id)) {
      this.#postEnter(viewer, this.#space.bodies.get(seen) as Body<State>);
    }
  }

  #leave(viewer: Viewer, id: number): void {
    const { records } = this.#journal;
    const start = records.length;
    this.#unwatch(viewer, id);
    writeHead(records, 'leave', id);
    this.#journal.post(viewer, start, records.length);
  }

  #unwatch(viewer: Viewer, id: number): void {
    const body = this.#space.bodies.get(id);
    if (body) this.#watchers.delete(body.slot, viewer);
  }

  #spreadChange(body: Body<State>, tick: number): void {
    const { change, hasTurned, viewer } = body;
    const fields = body.hasNewState ? body.state.takeChanges() : undefined;
    body.change = undefined;
    body.isChanged = body.hasNewState = body.hasTurned = false;
    if (body.isRemoved) return;
    const watchers = this.#watchers.of(body.slot);
    if (change) this.#motions.spread(body, change, watchers, tick);
    if (watchers.length === 0) return;
    const { records } = this.#journal;
    if (fields) {
      const start = records.length;
      writeFields(writeHead(records, 'state', body.id), fields);
      for (const watcher of watchers) this.#journal.post(watcher, start, records.length);
    }
    if (hasTurned) {
      const start = records.length;
      writeFace(records, body.id, body.facing);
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

  #spreadEvents(body: Body<State>, watchers: readonly Viewer[]): void {
    const { records } = this.#journal;
    const start = records.length;
    for (const [name, json] of body.events ?? []) writeEvent(records, body.id, name, json);
    body.events = undefined;
    this.#journal.postInFormat2(watchers, start);
  }

  /** An arrow that moves, hits and is removed in one tick is seen to do all three. */
  #spreadLastNews(): void {
    const { records } = this.#journal;
    for (const [body, watchers] of this.#removed) {
      const start = records.length;
      this.#motions.writeEnd(records, body);
      this.#journal.postInFormat2(watchers, start);
      this.#spreadEvents(body, watchers);
    }
    this.#removed.clear();
  }

  /** All who begin to see a body share one record, or a crowd that meets would fill the journal with copies. */
  #postEnter(viewer: Viewer, body: Body<State>): void {
    const { tick } = this.#space.walkers;
    if (body.enterTick !== tick) {
      const { records } = this.#journal;
      body.enterTick = tick;
      body.enterStart = records.length;
      this.#writeEnter(body, false);
      body.enterEnd = records.length;
      this.#motions.writeRun(records, body);
      if (body.facing) writeFace(records, body.id, body.facing);
      body.enterEndInFormat2 = records.length;
    }
    this.#journal.post(viewer, body.enterStart, viewer.revision >= 2 ? body.enterEndInFormat2 : body.enterEnd);
  }

  #writeEnter(body: Body<State>, isForItsPlayer: boolean): void {
    const { records } = this.#journal;
    this.#motions.write(writeHead(records, 'enter', body.id), body, isForItsPlayer);
    records.raw(body.state.encoded);
  }
}
