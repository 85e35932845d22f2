// The second process: real clients, which decode all that they are sent. Its argument is the checkout to run, if another.

import { Client as Colyseus } from '@colyseus/sdk';
import type { Point } from 'wayfield';
import type { WorldClient } from 'wayfield/client';
import type { Terrain } from '../workloads/maps.ts';
import { Random } from '../workloads/random.ts';
import { answerParent } from './child.ts';
import { strollFrom, type Tag } from './crowd.ts';
import { loadLibrary } from './library.ts';
import { type ClientRequest, digestViews, type SeenEntity } from './requests.ts';
import { ROOM_NAME } from './state-view.ts';
import { terrainOf, type Workload } from './workloads.ts';

type View = (tick: number) => SeenEntity[];

const JOINS_AT_ONCE = 50;

const wayfield = loadLibrary(process.argv.at(2));
const viewsByUrl = new Map<string, View[]>();
const random = new Random(9);

function keepClicking(client: WorldClient<Tag>, { ticksBetweenClicks, clickReach }: Workload, terrain: Terrain): void {
  let nextClick = client.lastTick + random.below(ticksBetweenClicks);
  client.on('batch', (tick) => {
    if (!client.self || tick < nextClick) return;
    nextClick = tick + ticksBetweenClicks;
    client.goTo(strollFrom(client.self.poseAt(tick), clickReach, terrain, random));
  });
}

async function joinWorld(url: string, index: number, begin: (client: WorldClient<Tag>) => void): Promise<View> {
  // The first release knows `timeoutMs` only by its old name.
  const client = new wayfield.WorldClient<Tag>({ url, join: index, reconnect: false, timeout: Infinity });
  await client.connect();
  begin(client);
  return (tick) =>
    Array.from(client.entities.values(), (entity) => {
      const { x, y } = entity.poseAt(tick);
      return [entity.state.index, x, y];
    });
}

async function joinRoom(url: string, index: number): Promise<View> {
  const room = await new Colyseus(url).join(ROOM_NAME, { index });
  room.reconnection.enabled = false;
  return () => Array.from((room.state.units ?? []) as Map<string, Point>, ([key, { x, y }]) => [Number(key), x, y]);
}

async function handle(request: ClientRequest): Promise<string> {
  if (request.type === 'digest')
    return digestViews(
      (viewsByUrl.get(request.url) ?? []).map((view) => view(request.tick)),
      request.isQuantised,
    );
  const { library, url, count, clicks } = request;
  const terrain = clicks && terrainOf(clicks, clicks.side);
  const begin = (client: WorldClient<Tag>): void => clicks && terrain && keepClicking(client, clicks, terrain);
  const join = (index: number): Promise<View> =>
    library === 'wayfield' ? joinWorld(url, index, begin) : joinRoom(url, index);
  const views: View[] = [];
  while (views.length < count) {
    const wave = Array.from({ length: Math.min(JOINS_AT_ONCE, count - views.length) }, (_, next) =>
      join(views.length + next),
    );
    views.push(...(await Promise.all(wave)));
  }
  viewsByUrl.set(url, views);
  return 'joined';
}

answerParent(handle);
