import { describe, expect, it } from 'vitest';
import { PathGrid } from 'wayfield';
import { Random } from '../../../bench/workloads/random.ts';
import { type Command, encodeCommand } from '../../../src/protocol/world/commands.ts';
import { effort, seed } from '../../support/property.ts';
import { at, Stage } from '../world/stage.ts';
import { distance, expectAgreement, Network, pointOf, roughGrid } from './network.ts';

const CENTRE = at(20.5, 20.5);
const [EAST, STILL] = [at(1, 0), at(0, 0)];

describe('an NPC', () => {
  it.each([
    [at(1, 0), 4],
    [at(1, 1), 4],
    [at(1e308, -1e308), 4],
    [at(0.3, 0.4), 2],
  ])('that is steered by %o goes %i tiles a second', (direction, tiles) => {
    const stage = new Stage();
    const npc = stage.world.spawn(CENTRE);
    npc.steer(direction);
    stage.step(20);
    expect([distance(npc, CENTRE), npc.isMoving]).toEqual([expect.closeTo(tiles, 9), true]);
  });

  it('keeps as far from walls as its routes do, and its profile says what a wall is', () => {
    const grid = new PathGrid(30, 30);
    grid.fill(20, 0, 1, 30, 0);
    grid.fillTerrain(15, 0, 1, 30, 1);
    const stage = new Stage({ grid, routes: { radius: 0.4 } });
    const profiles = [undefined, grid.createProfile({ size: 3 }), grid.createProfile({ terrainCosts: { 1: 0 } })];
    const npcs = profiles.map((profile) => stage.world.spawn({ ...at(5, 5), profile }));
    for (const npc of npcs) npc.steer(EAST);
    stage.step(100);
    expect(npcs.map(({ x }) => x)).toEqual([19.6, 18.6, 14.6].map((x) => expect.closeTo(x)));
  });

  it.each([
    [EAST, 24.5],
    [at(-1, 0), 16.5],
  ])('that a door shuts on walks out by the side that it is steered to: %o', (direction, x) => {
    const stage = new Stage();
    const npc = stage.world.spawn(CENTRE);
    stage.world.grid.fill(20, 0, 1, 30, 0);
    npc.steer(direction);
    stage.step(20);
    expect(pointOf(npc)).toEqual(at(expect.closeTo(x), 20.5));
  });

  it.each(['size', 'profile'])(
    'of any %s gets out of a house that is built on it at the foot of a cliff, at its speed',
    (unit) => {
      const random = new Random(seed);
      for (let round = 0; round < 60; round++) {
        const grid = new PathGrid(30, 30);
        const size = 1 + random.below(3);
        grid.fill(0, 0, 30, 13, 0);
        const options = unit === 'size' ? { size } : { profile: grid.createProfile({ size }) };
        const stage = new Stage({ grid, routes: options });
        const npc = stage.world.spawn(at(random.between(14, 16), 13.5 + (unit === 'size' ? 0 : (size - 1) / 2)));
        const [width, height] = [5 + random.below(3), 3 + random.below(3)];
        grid.fill(13, 13, width, height, 0);
        const angle = random.between(0, 2 * Math.PI);
        npc.steer(at(Math.cos(angle), Math.sin(angle)));
        for (let tick = 0; tick < 40; tick++) {
          const before = pointOf(npc);
          stage.step();
          expect(distance(npc, before)).toBeLessThan(0.25);
        }
        const inset = unit === 'size' ? (size - 1) / 2 : 0;
        expect([round, grid.getCost(npc.x + inset, npc.y + inset)]).toEqual([round, 1]);
      }
    },
  );

  it('follows the later of steer and goTo, and a zero direction leaves a walk alone', () => {
    const stage = new Stage();
    const npc = stage.world.spawn(CENTRE);
    npc.steer(EAST);
    npc.goTo(at(20.5, 30.5));
    npc.steer(STILL);
    stage.step(6);
    expect(pointOf(npc)).toEqual(at(20.5, expect.closeTo(21.5)));
    npc.steer(EAST);
    stage.step(5);
    npc.steer(STILL);
    stage.step(5);
    expect([pointOf(npc), npc.isMoving]).toEqual([at(expect.closeTo(21.5), expect.closeTo(21.5)), false]);
  });

  it('takes stairs once, walks along their top, and does not go up a one-way link', () => {
    const grid = new PathGrid(30, 30);
    const id = grid.addLink(at(5, 5), at(20, 20), { cost: 1 });
    grid.addLink(at(5, 6), at(21, 20), { cost: 1 });
    grid.addLink(at(1, 1), at(24, 20), { cost: 1, oneWay: true });
    const stage = new Stage({ grid });
    const crossed = [];
    stage.world.on('cross', (entity, link) => crossed.push([pointOf(entity), link]));
    const npc = stage.world.spawn(at(3.5, 5.5));
    npc.steer(EAST);
    stage.step(100);
    expect(crossed).toEqual([[CENTRE, { id, from: at(5, 5), to: at(20, 20) }]]);
    expect(npc.x).toBeCloseTo(29.75);
  });

  it('steers on after a save and a restore', () => {
    const [before, after] = [new Stage(), new Stage()];
    before.world.spawn(CENTRE).steer(at(0, -0.5));
    before.step(10);
    after.world.restore(JSON.stringify(before.world.save()));
    after.step(10);
    expect(pointOf(after.world.entity(1))).toEqual(at(20.5, expect.closeTo(18.5)));
  });

  it('stops, with one error, if its profile is disposed of', () => {
    const stage = new Stage();
    const npc = stage.world.spawn({ ...CENTRE, profile: stage.world.grid.createProfile() });
    npc.steer(EAST);
    npc.profile.dispose();
    stage.step(3);
    expect([stage.errors.splice(0).length, npc.isMoving]).toEqual([1, false]);
  });
});

describe.each([
  ['predicts', {}],
  ['does not predict', { prediction: undefined }],
])('a client that %s', (_, options) => {
  it('steers for as long as it holds a direction', async () => {
    const network = new Network();
    const guest = await network.join(at(2, 2), options);
    guest.client.steer(EAST);
    network.run(5000);
    guest.client.steer(STILL);
    expectAgreement(network, guest);
    expect(guest.entity.x).toBeCloseTo(22, 0);
  });

  it.each(['a hidden tab', 'a silent link', 'a lost link'])('is stopped by %s', async (cause) => {
    const network = new Network();
    const guest = await network.join(at(2, 2), { ...options, reconnect: false });
    guest.client.steer(EAST);
    network.run(1000);
    if (cause === 'a hidden tab') guest.isHidden = true;
    else if (cause === 'a silent link') guest.up.stalledUntil = Infinity;
    else guest.cut();
    network.run(cause === 'a lost link' ? 0 : 1200);
    const { x } = guest.entity;
    network.run(1000);
    expect([guest.entity.x, guest.entity.isMoving, x > 4]).toEqual([x, false, true]);
  });

  it.each([{ allowMove: () => true }, { routes: { avoid: [at(0, 0)] } }, { steering: false }])(
    'cannot steer in a world with %o',
    async (rules) => {
      const network = new Network(1, rules);
      const guest = await network.join(CENTRE, options);
      guest.client.steer(EAST);
      network.run(1000);
      expect([pointOf(guest.entity), new Set(guest.frames.map(({ x }) => x))]).toEqual([CENTRE, new Set([CENTRE.x])]);
    },
  );

  it('stops steering for a click, even one that is rejected', async () => {
    const network = new Network(1, { steering: true, allowMove: (_player, _to, direction) => direction !== undefined });
    const guest = await network.join(CENTRE, options);
    guest.client.steer(EAST);
    network.run(1000);
    guest.client.goTo(at(1, 1));
    expectAgreement(network, guest);
    expect(Math.abs(guest.entity.x - 24.5)).toBeLessThan(0.5);
  });

  it('is held by an allowMove that was written for clicks', async () => {
    const network = new Network(1, { steering: true, allowMove: (_, to) => to !== undefined && to.x < 23 });
    const guest = await network.join(CENTRE, options);
    guest.client.steer(EAST);
    network.run(2000);
    expect(guest.entity.x).toBeCloseTo(22.9);
    guest.entity.goTo(at(10.5, 20.5));
    network.run(1000);
    expect(guest.entity.route).toBeDefined();
    guest.client.steer(STILL);
    expectAgreement(network, guest);
    expect(guest.entity.x).toBe(10.5);
  });
});

describe('odd inputs', () => {
  it('never make a player faster, or take it through a wall', async () => {
    for (let run = 0; run < 4 * effort; run++) {
      const grid = roughGrid(run);
      grid.fill(24, 0, 1, 40, 0);
      const network = new Network(1000 * seed + run, { grid });
      const { random, world } = network;
      const { entity, session } = await network.join(CENTRE);
      const pick = <Value>(values: Value[]) => values[random.below(values.length)];
      const part = () => pick([0, 1, 1, -1, 30, random.between(0, 40), 1e300, -1e308, 5e-324, NaN, Infinity]);
      let [step, last, travelled] = [0, pointOf(entity), 0];
      const command = (): Command<string> => {
        step += pick([1, 1, 1, 1, 1, 1, 0, -1, 3, 1e6]);
        const action = pick(['steer', 'steer', 'steer', 'go', 'stop'] as const);
        const type = pick(['input', 'input', 'input', 'input', 'steer', 'go', 'predict'] as const);
        return { type, step: Math.max(step, 0), action, x: part(), y: part() };
      };
      for (let tick = 0; tick < 400; tick++) {
        for (let count = pick([0, 0, 1, 1, 2, 60]); count > 0; count--) session.receive(encodeCommand(command()));
        world.step();
        expect(distance(entity, last)).toBeLessThan(0.2 * 1.01);
        expect(grid.getCost(entity.x, entity.y) > 0 && entity.x < 24).toBe(true);
        travelled += distance(entity, last);
        last = pointOf(entity);
      }
      expect(travelled).toBeGreaterThan(5);
    }
  });

  it('a fast clock gains nothing', async () => {
    const network = new Network();
    const guest = await network.join(at(2, 2), { pace: 3 });
    guest.client.steer(EAST);
    network.run(5000);
    expect(guest.entity.x).toBeLessThanOrEqual(22);
    guest.client.steer(STILL);
    expectAgreement(network, guest);
  });

  it('a flood is answered once a tick, is forgotten within two seconds, and gets the grid once', async () => {
    const network = new Network();
    const { entity, session, records } = await network.join(at(2, 2));
    records.length = 0;
    for (let step = 100; step < 5000; step++) {
      session.receive(encodeCommand({ type: 'predict' }));
      session.receive(encodeCommand({ type: 'input', step, action: 'steer', ...EAST }));
    }
    network.run(2000);
    expect(entity.isMoving).toBe(false);
    expect(records.filter(({ type }) => type === 'grid' || type === 'chunk')).toEqual([]);
    expect(records.filter(({ type }) => type === 'self').length).toBeLessThan(40);
  });
});
