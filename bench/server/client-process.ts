import { setTimeout as sleep } from 'node:timers/promises';
import type { Entity } from 'wayfield/server';
import { Child } from './child.ts';
import type { ServedCrowd, Tag } from './crowd.ts';
import { DIRECT } from './names.ts';
import { type Clicks, type ClientRequest, digestViews, type SeenEntity } from './requests.ts';

const CATCH_UP_TRIES = 100;

/** Real clients collect their garbage on machines of their own. Here that must not spread to the server's core. */
const ONE_CORE = '--single-threaded-gc';

/** The process that holds the clients. */
export class ClientProcess extends Child<ClientRequest, string> {
  /** `folder` is the checkout whose clients it runs, if that is not this one. */
  constructor(folder?: string) {
    super('bench-clients', folder ? [folder] : [], [ONE_CORE]);
  }

  /** A client is welcomed by a tick, so the world steps meanwhile. */
  async joinWorld({ world, loopback }: ServedCrowd, count: number, clicks?: Clicks): Promise<void> {
    const timer = setInterval(() => world.step(), 50);
    await this.ask({ type: 'join', library: 'wayfield', url: loopback.url, count, clicks }).finally(() =>
      clearInterval(timer),
    );
  }

  /** Throws unless the clients at a URL come to see what the players of `reference` do. */
  async check(name: string, url: string, tick: number, reference: ServedCrowd, players: number): Promise<void> {
    const sight = ({ state, x, y }: Entity<Tag>): SeenEntity => [state.index, x, y];
    const views = reference.entities
      .slice(0, players)
      .map((entity) => [entity, ...(entity.player ? reference.world.visibleTo(entity.player) : [])].map(sight));
    const isQuantised = name === DIRECT;
    for (let attempt = 0; attempt < CATCH_UP_TRIES; attempt++) {
      if ((await this.ask({ type: 'digest', url, tick, isQuantised })) === digestViews(views, isQuantised)) return;
      await sleep(100);
    }
    throw new Error(`the clients of ${name} do not see what the server does`);
  }
}
