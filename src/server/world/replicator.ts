// Turns a tick's changes into one batch per player. A change is encoded once, and its bytes are copied to each watcher.

import { NOBODY, writeChat, writeFields, writeHead, writeWelcome } from '../../protocol/world/batch.ts';
import { Writer } from '../../protocol/world/bytes.ts';
import type { ChatScope } from '../../protocol/world/commands.ts';
import { writeMotion } from '../../protocol/world/motion.ts';
import type { Body } from './body.ts';
import type { Channel } from './channel.ts';
import type { Settings } from './settings.ts';
import type { Space } from './space.ts';
import type { Viewer } from './viewer.ts';

/** A buffer of this size holds a tick's batches for thousands of players. */
const KEPT_BATCH_BYTES = 1 << 23;

export class Replicator<State> {
  /** By the id of their entity. */
  readonly viewers = new Map<number, Viewer>();
  readonly #space: Space<State>;
  readonly #tickRate: number;
  readonly #changed: Body<State>[] = [];
  readonly #record = new Writer();
  readonly #walk = new Writer();
  /** A tick's batches, end to end. */
  readonly #batches = new Writer(KEPT_BATCH_BYTES);

  constructor(space: Space<State>, { tickRate }: Settings<State>) {
    this.#space = space;
    this.#tickRate = tickRate;
  }

  addViewer(body: Body<State>, viewer: Viewer): void {
    body.viewer = viewer;
    body.watchers.add(viewer);
    this.viewers.set(body.id, viewer);
  }

  removeViewer(body: Body<State>, viewer: Viewer): void {
    for (const id of this.#space.aoi.visibleTo(body.id)) this.#unwatch(viewer, id);
    this.viewers.delete(body.id);
  }

  noteChange(body: Body<State>): void {
    if (!body.isChanged) this.#changed.push(body);
    body.isChanged = true;
  }

  /** Those nearby are those who saw the speaker at the last tick. */
  say(speaker: Body<State> | undefined, scope: ChatScope, text: string): void {
    const record = new Writer();
    writeChat(record, speaker?.id ?? NOBODY, scope, text);
    const hearers = speaker && scope === 'nearby' ? speaker.watchers : this.viewers.values();
    for (const { notices } of hearers) notices.append(record);
  }

  /** Sends the batches. Only the sending runs other code, and by then the tick is complete. */
  flush(tick: number): void {
    const { entered, left } = this.#space.tickAoi();
    // In this order a change reaches only those who saw the entity before the tick and still do.
    for (let at = 0; at < left.length; at += 2) {
      const viewer = this.viewers.get(left[at]) as Viewer;
      this.#unwatch(viewer, left[at + 1]);
      writeHead(viewer.view, 'leave', left[at + 1]);
    }
    for (const body of this.#changed) this.#spreadChange(body);
    this.#changed.length = 0;
    for (let at = 0; at < entered.length; at += 2) {
      const viewer = this.viewers.get(entered[at]) as Viewer;
      const body = this.#space.bodies.get(entered[at + 1]) as Body<State>;
      body.watchers.add(viewer);
      if (!viewer.needsWelcome) this.#writeEnter(viewer.view, body);
    }
    this.#send(tick);
  }

  #send(tick: number): void {
    const batches = this.#batches;
    const deliveries: { channel: Channel; start: number; end: number }[] = [];
    for (const [id, viewer] of this.viewers) {
      const { channel, view, notices } = viewer;
      if (channel && viewer.needsWelcome) this.#writeWholeView(id, viewer);
      // Even with no news a batch goes out each second, for the client's clock and as a sign of life.
      if (channel && (view.length + notices.length > 0 || tick - viewer.lastBatchTick >= this.#tickRate)) {
        const start = batches.length;
        deliveries.push({ channel, start, end: batches.uint(tick).append(view).append(notices).length });
        viewer.lastBatchTick = tick;
      }
      view.clear();
      notices.clear();
    }
    for (const { channel, start, end } of deliveries) channel.send(batches.peek(start, end));
    batches.clear();
  }

  #writeWholeView(id: number, viewer: Viewer): void {
    viewer.needsWelcome = false;
    viewer.view.clear();
    writeWelcome(viewer.view, id, this.#tickRate, viewer.token);
    for (const seen of [id, ...this.#space.aoi.visibleTo(id)]) {
      this.#writeEnter(viewer.view, this.#space.bodies.get(seen) as Body<State>);
    }
  }

  #unwatch(viewer: Viewer, id: number): void {
    this.#space.bodies.get(id)?.watchers.delete(viewer);
  }

  #spreadChange(body: Body<State>): void {
    const { change, watchers } = body;
    const fields = body.hasNewState ? body.state.takeChanges() : undefined;
    body.change = undefined;
    body.isChanged = body.hasNewState = false;
    if (watchers.size === 0 || body.isRemoved) return;
    const record = this.#record;
    if (change) this.#writeMotion(writeHead(record, change, body.id), body);
    if (fields) writeFields(writeHead(record, 'state', body.id), fields);
    for (const { view } of watchers) view.append(record);
    record.clear();
  }

  #writeEnter(writer: Writer, body: Body<State>): void {
    this.#writeMotion(writeHead(writer, 'enter', body.id), body);
    writer.raw(body.state.encoded);
  }

  #writeMotion(writer: Writer, body: Body<State>): void {
    if (!body.walk) {
      writeMotion(writer, body);
      return;
    }
    if (!body.encodedWalk) {
      writeMotion(this.#walk, body.walk);
      body.encodedWalk = this.#walk.take();
    }
    writer.raw(body.encodedWalk);
  }
}
