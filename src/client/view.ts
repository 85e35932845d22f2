// The replicated view, and how a batch's records change it.

import type { Emitter } from '../../common/emitter.ts';
import { type BatchRecord, NOBODY } from '../protocol/world/batch.ts';
import { MalformedMessage } from '../protocol/world/bytes.ts';
import type { PredictionRecord } from '../protocol/world/prediction.ts';
import { oldestTick, Replica, withFields } from './remote-entity.ts';
import { Timeline } from './timeline.ts';
import type { Chat, ClientEvents } from './types.ts';

/** An event that is held back until the whole batch is applied. */
export type Announcement = () => void;

function inTurn(first: readonly Announcement[], last: Announcement): Announcement {
  return () => {
    for (const announce of first) announce();
    last();
  };
}

export class View<State> {
  readonly entities = new Map<number, Replica<State>>();
  privateState: Readonly<Record<string, unknown>> = {};
  readonly #events: Emitter<ClientEvents<State>>;
  readonly #delaysLeaves: boolean;
  readonly #timeline = new Timeline<Replica<State>>();
  #tickRate = 1;

  constructor(events: Emitter<ClientEvents<State>>, delaysLeaves: boolean) {
    this.#events = events;
    this.#delaysLeaves = delaysLeaves;
  }

  /** Empties the view, for a world with this tick rate. */
  reset(tickRate: number): Announcement {
    const former = [...this.entities.values()];
    const formerKeys = Object.keys(this.privateState);
    this.entities.clear();
    this.privateState = {};
    this.#timeline.clear();
    this.#tickRate = tickRate;
    return () => {
      for (const entity of former) this.#events.emit('leave', entity);
      const lost = formerKeys.filter((key) => !Object.hasOwn(this.privateState, key));
      if (lost.length > 0) this.#events.emit('privateState', Object.fromEntries(lost.map((key) => [key, undefined])));
    };
  }

  update(tick: number): void {
    for (const entity of this.entities.values()) entity.update(tick);
    this.#timeline.advance(tick);
  }

  /** A hidden tab draws nothing, so what is too old to be drawn happens without waiting for `update`. */
  catchUp(lastTick: number): void {
    this.#timeline.advance(oldestTick(lastTick, this.#tickRate), (entity, tick) => entity.update(tick));
  }

  apply(
    tick: number,
    record: Exclude<
      BatchRecord,
      { type: 'welcome' | 'close' | 'sequence' | 'chatSequence' | 'zone' } | PredictionRecord
    >,
  ): Announcement | undefined {
    const events = this.#events;
    switch (record.type) {
      case 'enter': {
        const former = this.entities.get(record.id);
        // It is back before its leave was drawn.
        const early = former ? this.#timeline.take(former) : [];
        const entity = new Replica<State>(record.id, this.#tickRate, tick);
        entity.snap(tick, record.motion);
        entity.change(record.fields);
        this.entities.set(record.id, entity);
        return inTurn(early, () => events.emit('enter', entity));
      }
      case 'leave':
        return this.#leave(tick, this.#known(record.id));
      case 'step':
        this.#known(record.id).step(tick, record);
        return undefined;
      case 'stride':
        this.#known(record.id).setStride(record.x, record.y);
        return undefined;
      case 'rest':
        this.#known(record.id).rest(tick, record);
        return undefined;
      case 'face':
        this.#known(record.id).face(tick, record);
        return undefined;
      case 'event': {
        const entity = this.#known(record.id);
        this.#timeline.add(tick, entity, () => events.emit('event', entity, record.name, record.data));
        return undefined;
      }
      case 'privateState':
        this.privateState = withFields(this.privateState, record.fields);
        return () => events.emit('privateState', Object.fromEntries(record.fields));
      case 'move':
        this.#known(record.id).move(tick, record.motion);
        return undefined;
      case 'teleport': {
        const entity = this.#known(record.id);
        entity.snap(tick, record.motion);
        return () => events.emit('teleport', entity);
      }
      case 'state': {
        const entity = this.#known(record.id);
        const changes = entity.change(record.fields);
        return () => events.emit('state', entity, changes);
      }
      case 'chat':
        return () => events.emit('chat', { ...this.#speaker(record.id), scope: record.scope, text: record.text });
      case 'privateChat':
        return () =>
          events.emit('chat', { ...this.#speaker(record.id), scope: 'all', text: record.text, isPrivate: true });
      case 'chatDropped': {
        const { scope, text, reason } = record;
        return () => events.emit('chatDropped', { scope, text, reason });
      }
      case 'message':
        return () => events.emit('message', record.name, record.data);
      case 'noRoute':
        return () => events.emit('noRoute', record.status);
    }
  }

  #leave(tick: number, entity: Replica<State>): Announcement | undefined {
    if (!this.#delaysLeaves) {
      this.entities.delete(entity.id);
      return inTurn(this.#timeline.take(entity), () => this.#events.emit('leave', entity));
    }
    this.#timeline.add(tick, entity, () => {
      if (this.entities.get(entity.id) === entity) this.entities.delete(entity.id);
      this.#events.emit('leave', entity);
    });
    return undefined;
  }

  #speaker(id: number): Pick<Chat<State>, 'id' | 'from'> {
    return { id: id === NOBODY ? undefined : id, from: this.entities.get(id) };
  }

  #known(id: number): Replica<State> {
    const entity = this.entities.get(id);
    if (!entity) throw new MalformedMessage(`entity ${id} is not in view`);
    return entity;
  }
}
