import { type Client, matchMaker, Room } from '@colyseus/core';
import { StateView, schema, t } from '@colyseus/schema';
import { Client as Sdk } from '@colyseus/sdk';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { SightGrid } from 'wayfield';
import { AoiViews } from 'wayfield/server/colyseus';
import { forAllAsync } from '../../support/property.ts';
import { startColyseus } from './loopback.mjs';

const RANGE = 10;
const Unit = schema({ x: t.number(), y: t.number() }, 'Unit');
const State = schema({ units: t.map(Unit).view() }, 'State');
type Unit = InstanceType<typeof Unit>;

class Field extends Room {
  state = new State();
  autoDispose = false;
  views = new AoiViews<Unit>({ range: RANGE });

  onCreate() {
    this.patchRate = null;
    this.onMessage('echo', () => true);
  }
  onJoin(client: Client, { name, x }: { name: string; x: number }) {
    client.view = new StateView();
    client.userData = name;
    this.put(name, new Unit({ x, y: 0 }), client.view);
  }
  onLeave(client: Client) {
    this.take(client.userData);
  }
  onBeforePatch() {
    this.views.update();
  }
  onDispose() {
    this.views.dispose();
  }
  put(name: string, unit: Unit, view?: StateView) {
    this.state.units.set(name, unit);
    this.views.add(unit, { view });
  }
  take(name: string) {
    const unit = this.state.units.get(name);
    this.state.units.delete(name);
    this.views.delete(unit);
    return unit;
  }
}

let colyseus: Awaited<ReturnType<typeof startColyseus>>;
beforeAll(async () => {
  colyseus = await startColyseus();
  colyseus.server.define('field', Field);
});
afterAll(() => colyseus.server.gracefullyShutdown(false));

// The decoder only logs a patch that it cannot apply.
const complaints = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'error')];
afterEach(() => expect(complaints.flatMap((spy) => spy.mock.calls.splice(0))).toEqual([]));

async function openField() {
  const { roomId } = await matchMaker.createRoom('field', {});
  const field = matchMaker.getLocalRoomById(roomId) as Field;
  async function join(name: string, x: number) {
    const room = await new Sdk(colyseus.url).joinById(roomId, { name, x });
    await new Promise((resolve) => room.onStateChange.once(resolve));
    /** Each unit's x, once all that was sent has arrived. */
    async function sees() {
      await room.request('echo');
      return Object.fromEntries([...(room.state.units ?? [])].map(([key, unit]) => [key, unit.x]));
    }
    return { room, sees, view: field.clients.get(room.sessionId).view };
  }
  return { field, join };
}

describe('in a room with real clients', () => {
  it('shows a client itself and what is in range, as things move, join and leave', async () => {
    const { field, join } = await openField();
    const wolf = new Unit({ x: 11, y: 0 });
    field.put('wolf', wolf);
    const ada = await join('ada', 0);
    field.broadcastPatch();
    expect(await ada.sees()).toEqual({ ada: 0 });

    wolf.x = 10;
    const bob = await join('bob', 15);
    field.broadcastPatch();
    expect(await ada.sees()).toEqual({ ada: 0, wolf: 10 });
    expect(await bob.sees()).toEqual({ bob: 15, wolf: 10 });

    field.state.units.get('bob').x = -5;
    field.broadcastPatch();
    expect(await ada.sees()).toEqual({ ada: 0, bob: -5, wolf: 10 });
    expect(await bob.sees()).toEqual({ ada: 0, bob: -5 });

    await bob.room.leave();
    field.broadcastPatch();
    expect(await ada.sees()).toEqual({ ada: 0, wolf: 10 });
  });

  it('hides an entity by its options, except from its own view', async () => {
    const { field, join } = await openField();
    const [ada, bob] = [await join('ada', 0), await join('bob', 1)];
    field.broadcastPatch();
    field.views.configure(field.state.units.get('bob'), { visible: false });
    field.broadcastPatch();
    expect(await ada.sees()).toEqual({ ada: 0 });
    expect(await bob.sees()).toEqual({ ada: 0, bob: 1 });
  });

  it('matches a scan through random moves, removals and returns, with views that several units share', async () => {
    const names = ['ada', 'bob', 'ada’s pet', 'wolf', 'bear'];
    const edit = fc.record({
      kind: fc.constantFrom('move', 'remove', 'return', 'replace'),
      name: fc.constantFrom(...names),
      x: fc.integer({ min: 0, max: 3 * RANGE }),
    });
    const history = fc.array(fc.array(edit, { maxLength: 5 }), { maxLength: 25, size: 'max' });
    await forAllAsync(history, 40, async (patches) => {
      const { field, join } = await openField();
      const clients = { ada: await join('ada', 0), bob: await join('bob', 5) };
      const viewOf = (name: string) => clients[name.slice(0, 3)]?.view;
      const { units } = field.state;
      const removed = new Map<string, Unit>();
      for (const edits of patches) {
        for (const { kind, name, x } of edits) {
          if (kind !== 'move' && units.has(name)) removed.set(name, field.take(name));
          if (kind === 'replace') removed.delete(name);
          if (kind === 'remove') continue;
          if (!units.has(name)) field.put(name, removed.get(name) ?? new Unit({ x, y: 0 }), viewOf(name));
          if (kind === 'move') units.get(name).x = x;
        }
        field.broadcastPatch();
        for (const { view, sees } of Object.values(clients)) {
          const eyes = [...units].filter(([name]) => viewOf(name) === view);
          const near = [...units].filter(([, unit]) => eyes.some(([, eye]) => Math.abs(eye.x - unit.x) <= RANGE));
          expect(await sees()).toEqual(Object.fromEntries(near.map(([name, unit]) => [name, unit.x])));
        }
      }
      await field.disconnect();
    });
  });
});

describe('on its own', () => {
  const setView = () => {
    const shown = new Set<object>();
    return { shown, add: (entity: object) => shown.add(entity), remove: (entity: object) => shown.delete(entity) };
  };

  it('reads positions through the given function', () => {
    const views = new AoiViews<{ east: number }>({ range: 1, position: ({ east }) => ({ x: east, y: 0 }) });
    const [view, own, near] = [setView(), { east: 0 }, { east: 1 }];
    views.add(own, { view });
    views.add(near);
    views.add({ east: 2 });
    views.update();
    expect(view.shown).toEqual(new Set([own, near]));
  });

  it('changes no view while a position is bad, and catches up afterwards', () => {
    const views = new AoiViews({ range: 1 });
    const [view, own] = [setView(), { x: 0, y: 0 }];
    views.add(own, { view });
    own.y = Number.NaN;
    expect(() => views.update()).toThrow(
      "AoiViews.update: an entity's y must be a finite number within ±1e15, got NaN",
    );
    expect(view.shown.size).toBe(0);
    own.y = 0;
    views.update();
    expect([...view.shown]).toEqual([own]);
  });

  it('rejects bad input and stays as it was', () => {
    const views = new AoiViews({ range: 1 });
    const [present, absent] = [
      { x: 0, y: 0 },
      { x: 0, y: 0 },
    ];
    views.add(present);
    expect(() => views.add(present)).toThrow('AoiViews.add: entity [object Object] has already been added');
    expect(() => views.add(absent, { view: null })).toThrow('AoiViews.add: view must be a StateView, got null');
    expect(() => views.add(absent, { range: -1 })).toThrow(/range must be .*, got -1/);
    expect(() => views.add({})).toThrow(/AoiViews.add: an entity's x must be .*, got undefined/);
    expect(() => views.configure(absent, {})).toThrow('AoiViews.configure: entity [object Object] has not been added');
    expect([views.delete(absent), views.has(absent), views.size]).toEqual([false, false, 1]);
  });
});

it('fills a view with what a teammate sees and what is revealed, but not with what a wall hides', () => {
  using sight = new SightGrid(8, 1, { opaque: [0, 0, 1, 0, 0, 0, 0, 0] });
  using views = new AoiViews<{ x: number; y: number }>({ range: 35, sight, tileSize: 10 });
  const [hero, guard, scout, loot] = [0, 30, 50, 999].map((x) => ({ x, y: 0 }));
  const seen = new Set<object>();
  views.add(hero, { team: 1, view: { add: (unit) => seen.add(unit), remove: (unit) => seen.delete(unit) } });
  for (const unit of [guard, scout]) views.add(unit);
  views.add(loot, { visible: false });
  const look = () => {
    views.update();
    return [hero, guard, scout, loot].map((unit) => seen.has(unit));
  };
  expect(look()).toEqual([true, false, false, false]);
  views.configure(scout, { team: 1 });
  views.reveal(hero, loot);
  expect(look()).toEqual([true, true, true, true]);
  views.delete(scout);
  views.unreveal(hero, loot);
  expect(look()).toEqual([true, false, false, false]);
  expect(() => views.reveal(hero, scout)).toThrow('AoiViews.reveal: target [object Object] has not been added');
});
