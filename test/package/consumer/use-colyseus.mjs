// Prints what `AoiViews` and `hostZone` do on the project's Colyseus. The argument is the package of its client.

import { setTimeout as delay } from 'node:timers/promises';
import { Room, Server } from '@colyseus/core';
import * as schemas from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { PathGrid } from 'wayfield';
import { WorldClient, zoneTransport } from 'wayfield/client';
import { World } from 'wayfield/server';
import { AoiViews, hostZone } from 'wayfield/server/colyseus';

const { Client } = await import(process.argv[2]);
// Before version 5, a schema has no `t` and takes its types as text.
const { StateView, schema, t } = schemas;
const number = () => t?.number() ?? 'number';
const Unit = schema({ x: number(), y: number() });
const State = schema({ units: t?.map(Unit).view() ?? { map: Unit, view: true } });
let hero;

class Field extends Room {
  state = new State();
  views = new AoiViews({ range: 10 });

  onJoin(client) {
    client.view = new StateView();
    this.put('near', 5);
    this.put('far', 100);
    hero = this.put('hero', 0, client.view);
    this.setSimulationInterval(() => this.views.update());
  }
  put(name, x, view) {
    const unit = Object.assign(new Unit(), { x, y: 0 });
    this.state.units.set(name, unit);
    this.views.add(unit, { view });
    return unit;
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define('field', Field);
await server.listen(0, '127.0.0.1');
const sdk = new Client(`ws://127.0.0.1:${server.transport.server.address().port}`);
const room = await sdk.joinOrCreate('field');

async function viewWith(name) {
  while (!room.state?.units?.has(name)) await delay(10);
  return [...room.state.units.keys()].sort();
}

async function playInZone() {
  const world = new World({ grid: new PathGrid(4, 4), join: () => ({ x: 1, y: 2 }) });
  await hostZone(world, { name: 'town' });
  world.start();
  const client = new WorldClient({ transport: zoneTransport(sdk, 'town') });
  await client.connect();
  return client.status;
}

const before = await viewWith('near');
hero.x = 100;
const views = [before, await viewWith('far')];
console.log(JSON.stringify({ views, zone: await playInZone().catch((error) => error.message) }));
process.exit();
