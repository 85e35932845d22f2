// The replicated view, and how a batch's records change it.

import type { Emitter } from '../common/emitter.ts';
import { type BatchRecord, NOBODY } from '../protocol/world/batch.ts';
import { MalformedMessage } from '../protocol/world/bytes.ts';
import { Replica } from './remote-entity.ts';
import type { ClientEvents } from './types.ts';

/** An event that is held back until the whole batch is applied. */
export type Announcement = () => void;

export class View<State> {
  readonly entities = new Map<number, Replica<State>>();
  readonly #events: Emitter<ClientEvents<State>>;
  #tickRate = 1;

  constructor(events: Emitter<ClientEvents<State>>) {
    this.#events = events;
  }

  /** Empties the view, for a world with this tick rate. */
  reset(tickRate: number): Announcement {
    const former = [...this.entities.values()];
    this.entities.clear();
    this.#tickRate = tickRate;
    return () => {
      for (const entity of former) this.#events.emit('leave', entity);
    };
  }

  apply(
    tick: number,
    record: Exclude<BatchRecord, { type: 'welcome' | 'close' | 'sequence' }>,
  ): Announcement | undefined {
    const events = this.#events;
    switch (record.type) {
      case 'enter': {
        const entity = new Replica<State>(record.id, this.#tickRate);
        entity.snap(tick, record.motion);
        entity.change(record.fields);
        this.entities.set(record.id, entity);
        return () => events.emit('enter', entity);
      }
      case 'leave': {
        const entity = this.#known(record.id);
        this.entities.delete(record.id);
        return () => events.emit('leave', entity);
      }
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
      case 'chat': {
        const { id, scope, text } = record;
        return () =>
          events.emit('chat', { id: id === NOBODY ? undefined : id, from: this.entities.get(id), scope, text });
      }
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

  #known(id: number): Replica<State> {
    const entity = this.entities.get(id);
    if (!entity) throw new MalformedMessage(`entity ${id} is not in view`);
    return entity;
  }
}
