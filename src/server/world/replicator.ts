// Turns a tick's changes into one batch per player. A change is encoded once, and its bytes are copied to each watcher.

import { writeFields, writeHead, writeWelcome } from '../../protocol/world/batch.ts';
import { Writer } from '../../protocol/world/bytes.ts';
import { writeMotion } from '../../protocol/world/motion.ts';
import type { Body } from './body.ts';
import { Chat } from './chat.ts';
import type { Settings } from './settings.ts';
import type { Space } from './space.ts';
import type { Viewer } from './viewer.ts';

export class Replicator<State> {
  /** By the id of their entity. */
  readonly viewers = new Map<number, Viewer>();
  readonly chat: Chat<State>;
  readonly #space: Space<State>;
  readonly #tickRate: number;
  readonly #changed: Body<State>[] = [];
  readonly #record = new Writer();
  readonly #walk = new Writer();
  readonly #batch = new Writer();

  constructor(space: Space<State>, settings: Settings<State>) {
    this.chat = new Chat(space, settings, this.viewers);
    this.#space = space;
    this.#tickRate = settings.tickRate;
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
    for (const viewer of this.viewers.values()) if (viewer.channel && viewer.needsWelcome) this.#writeWholeView(viewer);
    for (const viewer of this.viewers.values()) this.#send(viewer, tick);
  }

  #send(viewer: Viewer, tick: number): void {
    const { channel, view, notices } = viewer;
    // A link that came while others were being sent to waits for the next tick.
    if (channel && viewer.needsWelcome) return;
    // Even with no news a batch goes out each second, for the client's clock and as a sign of life.
    const isDue = channel && (view.length + notices.length > 0 || tick - viewer.lastBatchTick >= this.#tickRate);
    if (isDue) this.#batch.uint(tick).append(view).append(notices);
    view.clear();
    notices.clear();
    viewer.mailbox.trim();
    if (!isDue) return;
    viewer.lastBatchTick = tick;
    channel.send(this.#batch.lend());
    this.#batch.clear();
  }

  #writeWholeView(viewer: Viewer): void {
    const { id, view, token } = viewer;
    viewer.needsWelcome = false;
    view.clear();
    writeWelcome(view, id, this.#tickRate, token);
    for (const seen of [id, ...this.#space.aoi.visibleTo(id)]) {
      this.#writeEnter(view, this.#space.bodies.get(seen) as Body<State>);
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
