import { describe, expect, it } from 'vitest';
import { PathGrid, Route } from 'wayfield';
import { Zones } from 'wayfield/server';
import { effort, seed } from '../../support/property.ts';
import { at } from '../world/stage.ts';
import {
  distance,
  expectAgreement,
  FRAME_MS,
  type Guest,
  longestStep,
  Network,
  pointOf,
  roughGrid,
} from './network.ts';

const SEEDS = Array.from({ length: 12 * effort }, (_, index) => 1000 * seed + index);
const CENTRE = at(20.5, 20.5);
const [EAST, SOUTH, STILL] = [at(1, 0), at(0, 1), at(0, 0)];
const FRAME_STRIDE = (4 * FRAME_MS) / 1000;

function play(network: Network, { client }: Guest, kinds: string[], disturb = () => {}) {
  const { random } = network;
  for (let turn = 0; turn < 25; turn++) {
    const kind = kinds[random.below(kinds.length)];
    if (kind === 'steer') client.steer(at(random.between(-1.5, 1.5), random.between(-1.5, 1.5)));
    else if (kind === 'release') client.steer(STILL);
    else if (kind === 'go') client.goTo(at(random.between(0, 40), random.between(0, 40)));
    else client.stop();
    network.run(random.between(0, 30) ** 2);
    disturb();
  }
  client.steer(STILL);
}

describe('with a round trip of 150 ms and jitter', () => {
  it.each([
    ['steer', ({ client }: Guest) => client.steer(EAST)],
    ['goTo', ({ client }: Guest) => client.goTo(at(30.5, 20.5))],
  ])('%s moves the player in the next frame, at its full speed', async (_, command) => {
    const network = new Network();
    const guest = await network.join(CENTRE);
    expect(command(guest)).toBe(true);
    network.run(FRAME_MS);
    expect(guest.client.self.x).toBeCloseTo(CENTRE.x + FRAME_STRIDE, 9);
    expect([guest.client.self.isMoving, guest.entity.x]).toEqual([true, CENTRE.x]);
  });

  it.each([
    ['steered', ['steer', 'steer', 'release']],
    ['clicked', ['go', 'go', 'go', 'stop']],
    ['mixed', ['steer', 'release', 'go', 'stop']],
  ])('a %s walk needs no correction, never jumps, and ends where the server says', async (_, kinds) => {
    for (const seed of SEEDS) {
      const grid = roughGrid(seed);
      const profile = grid.createProfile({ size: 1 + (seed % 2), terrainCosts: { 1: 0 } });
      const routes = [{}, { profile }, { size: 2 }, { profile, radius: 0.4, curve: 'none' as const }, {}][seed % 5];
      if (seed % 3 === 0) (routes.profile ?? grid).prepare();
      const network = new Network(seed, {
        grid,
        routes,
        hideRoutes: seed % 7 === 0,
        tickRate: [20, 20, 30, 10][seed % 4],
      });
      const guest = await network.join(CENTRE);
      play(network, guest, kinds);
      expectAgreement(network, guest);
      expect({ seed, corrections: guest.corrections }).toEqual({ seed, corrections: [] });
      expect(longestStep(guest.frames)).toBeLessThan(1.05 * FRAME_STRIDE);
      expect(longestStep(guest.frames)).toBeGreaterThan(0.9 * FRAME_STRIDE);
    }
  });

  it('clicks need no correction on a map that was edited after it was prepared', async () => {
    for (const seed of SEEDS) {
      const grid = new PathGrid(40, 40);
      grid.fill(0, 0, 40, 13, 2);
      grid.prepare();
      const rough = roughGrid(seed);
      for (let y = 0; y < 40; y++) for (let x = 0; x < 40; x++) grid.setCost(x, y, rough.getCost(x, y));
      const network = new Network(seed, { grid });
      const guest = await network.join(CENTRE);
      play(network, guest, ['go']);
      expectAgreement(network, guest);
      expect({ seed, corrections: guest.corrections }).toEqual({ seed, corrections: [] });
    }
  });

  it('a player in a pack of wolves needs no correction', async () => {
    const network = new Network();
    const guest = await network.join({ ...CENTRE, body: {} });
    const wolves = Array.from({ length: 8 }, (_, row) =>
      network.world.spawn({ ...at(15, 16 + row), speed: 5, body: {} }),
    );
    for (const wolf of wolves) wolf.chase({ range: 20, reach: 1.3 });
    play(network, guest, ['steer', 'release', 'go', 'stop']);
    expectAgreement(network, guest);
    expect(guest.corrections).toEqual([]);
    expect(wolves.filter((wolf) => wolf.isInReach).length).toBeGreaterThan(3);
  });

  it('others see a steered player move at an even speed', async () => {
    for (const seed of SEEDS.slice(0, 8)) {
      const network = new Network(seed);
      const { client, entity } = await network.join(at(2, 20));
      const watcher = await network.join(CENTRE, { prediction: undefined });
      client.steer(EAST);
      network.run(2000);
      const seen = Array.from({ length: 300 }, () => {
        network.run(FRAME_MS);
        return watcher.client.entities.get(entity.id).x;
      });
      const paces = seen.slice(1).map((x, frame) => (x - seen[frame]) / FRAME_STRIDE);
      expect(Math.min(...paces)).toBeGreaterThan(0.85);
      expect(Math.max(...paces)).toBeLessThan(1.15);
    }
  });

  it('a click that the server needs many ticks to answer needs no correction', async () => {
    const network = new Network(1, { grid: roughGrid(3), searchBudget: 8 });
    const guest = await network.join(CENTRE);
    guest.client.goTo(at(1.5, 1.5));
    network.run(350);
    expect([guest.entity.isMoving, guest.entity.route]).toEqual([true, undefined]);
    expectAgreement(network, guest);
    expect(guest.corrections).toEqual([]);
  });

  it.each(['steer', 'goTo'])('%s crosses links without a correction', async (command) => {
    const grid = new PathGrid(40, 40);
    for (const x of [10, 25]) grid.fill(x, 0, 1, 40, 0);
    grid.addLink(at(8, 5), at(12, 30), { cost: 1 });
    grid.addLink(at(15, 30), at(30, 8), { cost: 1, oneWay: true });
    const network = new Network(2, { grid });
    const guest = await network.join(at(4.37, 5.5));
    if (command === 'steer') guest.client.steer(EAST);
    else guest.client.goTo(at(39.75, 8.5));
    network.run(6000);
    guest.client.steer(STILL);
    expectAgreement(network, guest);
    expect([pointOf(guest.entity), guest.corrections]).toEqual([at(39.75, 8.5), []]);
  });

  it('a click on uneven ground needs no correction if the client has heightAt', async () => {
    const heightAt = (x: number) => Math.sin(x);
    const network = new Network(1, { routes: { heightAt } });
    const guest = await network.join(CENTRE, { prediction: { PathGrid, heightAt } });
    guest.client.goTo(at(30, 25));
    expectAgreement(network, guest);
    expect([guest.client.self.z, guest.corrections]).toEqual([Math.sin(30), []]);
  });
});

describe('when the server disagrees', () => {
  async function running(options = {}) {
    const network = new Network(1, options);
    const guest = await network.join(at(2.5, 20.5));
    guest.client.steer(EAST);
    network.run(1000);
    return { network, guest, ...guest };
  }

  it('a teleport is shown at once, and the player steers on from there', async () => {
    const { network, guest, client, entity, frames } = await running();
    const heard = [];
    client.on('teleport', ({ y }) => heard.push(y));
    entity.teleport(5, 22);
    network.run(1000);
    expect([heard, new Set(frames.map(({ y }) => y))]).toEqual([[22], new Set([20.5, 22])]);
    expect(entity.x).toBeCloseTo(9, 0);
    expect(guest.corrections).toHaveLength(1);
  });

  it.each([8, 1, 0])('a change of speed to %i takes one smooth correction', async (speed) => {
    const { network, guest, client, entity } = await running();
    entity.speed = speed;
    network.run(1000);
    client.steer(STILL);
    expectAgreement(network, guest);
    expect(guest.corrections).toHaveLength(1);
    expect(longestStep(guest.frames)).toBeLessThan(guest.corrections[0] / 3 + 2 * FRAME_STRIDE);
  });

  it('a rejected player comes back to the server’s place although its key is held', async () => {
    let isStunned = false;
    const { network, guest, client, entity } = await running({ steering: true, allowMove: () => !isStunned });
    isStunned = true;
    network.run(2000);
    expect(pointOf(client.self)).toEqual(pointOf(entity));
    const { x } = entity;
    client.goTo(at(30, 30));
    expectAgreement(network, guest);
    expect(entity.x).toBe(x);
    isStunned = false;
    client.steer(SOUTH);
    network.run(1000);
    client.stop();
    expectAgreement(network, guest);
    expect(entity.y).toBeCloseTo(24.5, 0);
  });

  it('a knock-back is glided through', async () => {
    const { network, guest, client, entity } = await running();
    entity.moveTo(entity.x, entity.y - 2);
    network.run(1000);
    client.steer(STILL);
    expectAgreement(network, guest);
    expect([entity.y, guest.corrections]).toEqual([18.5, [expect.closeTo(2)]]);
    expect(longestStep(guest.frames)).toBeLessThan(0.5);
  });

  it('an edit of the map ahead needs no correction, and one at the player’s feet is obeyed', async () => {
    const { network, guest, client, entity } = await running();
    network.grid.fill(10, 0, 1, 40, 0);
    network.run(2000);
    expect([entity.x, guest.corrections]).toEqual([expect.closeTo(9.75), []]);
    client.steer(SOUTH);
    network.run(200);
    network.grid.fill(0, 21, 10, 1, 0);
    network.run(1000);
    client.steer(STILL);
    expectAgreement(network, guest);
    expect(entity.y).toBeCloseTo(20.75);
  });

  it('a player that a wall is built on steers out of it with no correction', async () => {
    const network = new Network();
    const guest = await network.join(CENTRE);
    network.grid.fill(19, 19, 3, 3, 0);
    network.run(1000);
    guest.client.steer(at(1, 0));
    network.run(1000);
    guest.client.steer(STILL);
    expectAgreement(network, guest);
    expect([guest.entity.x, guest.corrections]).toEqual([expect.closeTo(24.5, 0), []]);
  });

  it('whatever happens to player, map and link, the two ends agree in the end', async () => {
    for (const seed of SEEDS) {
      const network = new Network(seed, { grid: roughGrid(seed) });
      const { grid, random } = network;
      const guest = await network.join(CENTRE, { pace: [1, 1.05, 0.95][seed % 3] });
      const { entity } = guest;
      const boat = grid.createProfile({ size: 2, terrainCosts: { 1: 0 } });
      const tile = () => at(random.below(38), random.below(38));
      const events = [
        () => entity.teleport(20, 20),
        () => entity.moveTo(entity.x + 0.1, entity.y),
        () => entity.goTo(tile()),
        () => entity.follow(Route.through([entity, CENTRE])),
        () => entity.stop(),
        () => Object.assign(entity, { speed: random.between(2, 10) }),
        () => Object.assign(entity, { profile: entity.profile ? undefined : boat }),
        () => grid.fill(tile().x, tile().y, 2, 2, 0),
        () => grid.addLink(tile(), tile(), { cost: 1 }),
        () => Object.assign(guest.up, { stalledUntil: network.now + random.between(0, 2000) }),
        () => Object.assign(guest.down, { stalledUntil: network.now + random.between(0, 2000) }),
        () => Object.assign(guest, { isHidden: !guest.isHidden }),
      ];
      play(network, guest, ['steer', 'release', 'go', 'stop'], () => events[random.below(12)]());
      guest.isHidden = false;
      network.run(3000);
      expectAgreement(network, guest);
    }
  });

  it('a predicted player faces the way that the server says once it stands', async () => {
    const { network, guest, client, entity } = await running();
    client.steer(STILL);
    expectAgreement(network, guest);
    expect([client.self.dx, client.self.dy]).toEqual([1, 0]);
    entity.face(SOUTH);
    network.run(500);
    expect([client.self.dx, client.self.dy]).toEqual([0, 1]);
  });

  it('follows the game’s own steering of the player', async () => {
    const network = new Network();
    const guest = await network.join(CENTRE);
    guest.entity.steer(EAST);
    network.run(2000);
    expect(distance(guest.client.self, guest.entity)).toBeLessThan(0.6);
    guest.client.stop();
    expectAgreement(network, guest);
  });

  it('a clock that has drifted during a rest does not put the player ahead on a walk that the game starts', async () => {
    const network = new Network();
    const guest = await network.join(CENTRE, { pace: 1.1 });
    guest.client.goTo(at(21, 21));
    network.run(20_000);
    guest.entity.goTo(at(39, 21));
    network.run(1000);
    expect(distance(guest.client.self, guest.entity)).toBeLessThan(2);
    expectAgreement(network, guest);
  });

  it('the delay that a stall leaves behind drains away', async () => {
    const { network, guest, client, entity } = await running();
    guest.up.stalledUntil = network.now + 600;
    network.run(1000);
    expect(client.self.x - entity.x).toBeGreaterThan(2);
    network.run(5000);
    expect(client.self.x - entity.x).toBeLessThan(1.6);
    expect(guest.corrections).toEqual([]);
  });

  it('a player whose link has gone silent runs on for a second only', async () => {
    const { network, guest, client, entity } = await running();
    guest.up.stalledUntil = guest.down.stalledUntil = Infinity;
    network.run(5000);
    expect(client.self.x).toBeLessThan(entity.x + 4.01);
    expect(entity.x).toBeLessThan(6.5);
  });
});

describe('the client’s grid', () => {
  function describeGrid(grid: PathGrid) {
    return Array.from({ length: grid.width * grid.height }, (_, tile) => {
      const [x, y] = [tile % grid.width, Math.floor(tile / grid.width)];
      const links = grid.getLinks(x, y).map(({ id: _, ...link }) => JSON.stringify(link));
      return [grid.getCost(x, y), grid.getTerrain(x, y), grid.getExits(x, y), links.sort()].join();
    });
  }

  it('has every edit, from before the join, from the time away and from since', async () => {
    const network = new Network(1, { grid: roughGrid(1) });
    const { grid } = network;
    const link = grid.addLink(at(1, 1), at(38, 30), { cost: 2.2 });
    const guest = await network.join(CENTRE);
    expect(describeGrid(guest.client.grid)).toEqual(describeGrid(grid));
    guest.cut();
    grid.fill(10, 10, 25, 3, 1.3);
    grid.addLink(at(39, 39), at(0, 0), { cost: 0, oneWay: true });
    await network.reconnect();
    expect(describeGrid(guest.client.grid)).toEqual(describeGrid(grid));
    for (const terrain of [255, 0]) {
      grid.removeLink(link);
      grid.fillTerrain(15, 15, 2, 18, terrain);
      grid.setExits(16, 16, terrain ? [] : ['ne']);
      network.run(200);
      expect(describeGrid(guest.client.grid)).toEqual(describeGrid(grid));
    }
  });

  it('undoes an edit of the game’s, and throws', async () => {
    const network = new Network(1, { grid: roughGrid(1) });
    const { grid } = (await network.join(CENTRE)).client;
    expect(() => grid.fill(0, 0, 30, 30, 0)).toThrow('WorldClient.grid: only the server edits this grid');
    expect(() => grid.addLink(at(0, 0), at(30, 30), { cost: 1 })).toThrow('was undone');
    expect(describeGrid(grid)).toEqual(describeGrid(network.grid));
  });

  it('comes in slices if it is large, and the player can move meanwhile', async () => {
    const network = new Network(1, { grid: new PathGrid(700, 700) });
    const guest = await network.join(CENTRE);
    expect(guest.client.grid).toBeUndefined();
    guest.client.steer(EAST);
    network.grid.setCost(0, 0, 7);
    network.run(2000);
    expect(guest.client.grid.getCost(0, 0)).toBe(7);
    guest.client.steer(STILL);
    expectAgreement(network, guest);
    expect(distance(guest.entity, at(28.5, 20.5))).toBeLessThan(1);
  });

  it('prediction goes on after a reconnection, with the key that is still held', async () => {
    const network = new Network();
    const guest = await network.join(at(2, 2));
    guest.client.steer(EAST);
    network.run(500);
    guest.cut();
    await network.reconnect();
    guest.corrections.length = 0;
    network.run(2000);
    guest.client.steer(STILL);
    expectAgreement(network, guest);
    expect(guest.entity.x).toBeGreaterThan(11);
    expect(guest.corrections).toEqual([]);
  });

  it('is that of the world that the player has been handed to', async () => {
    const network = new Network();
    const guest = await network.join(CENTRE);
    const first = guest.client.grid;
    const cave = network.addWorld({ grid: roughGrid(5), tickRate: 30 });
    guest.front = cave;
    const { entity } = cave.admit({ ...CENTRE, speed: 7, token: guest.entity.player.token });
    guest.cut();
    await network.reconnect();
    expect(() => first.getCost(0, 0)).toThrow('disposed');
    play(network, guest, ['steer', 'go']);
    expectAgreement(network, { client: guest.client, entity });
    expect(guest.corrections).toEqual([]);
  });

  it.each([0, 60, 150, 1000])('follows two transfers on one link, %i ms apart, with a key held', async (pause) => {
    const network = new Network();
    const zones = new Zones({ join: () => ({ zone: 'town', ...CENTRE }) });
    const town = zones.host(network.world, { name: 'town' });
    const hall = zones.host(network.addWorld({ grid: new PathGrid(9, 70) }), { name: 'hall' });
    const cave = zones.host(network.addWorld({ grid: roughGrid(5), tickRate: 30 }), { name: 'cave' });
    network.front = zones;
    const guest = await network.join(CENTRE);
    guest.client.steer(SOUTH);
    network.run(500);
    await town.transfer(guest.entity.player, 'hall', at(4, 4));
    network.run(pause);
    await hall.transfer(hall.world.players()[0], 'cave', at(20.5, 18.5));
    network.run(1200);
    const [entity] = cave.world.entities();
    expect(describeGrid(guest.client.grid)).toEqual(describeGrid(cave.world.grid));
    expect(entity.y).toBeGreaterThan(20);
    guest.corrections.length = 0;
    play(network, guest, ['steer', 'go']);
    expectAgreement(network, { client: guest.client, entity });
    expect(guest.corrections).toEqual([]);
  });

  it('is not sent to a client that does not predict', async () => {
    const network = new Network();
    await network.join(CENTRE);
    const { client, records } = await network.join(CENTRE, { prediction: undefined });
    network.grid.setCost(0, 0, 0);
    network.run(500);
    expect([client.grid, new Set(records.map(({ type }) => type))]).toEqual([undefined, new Set(['welcome', 'enter'])]);
  });

  it('is not sent by a world that does not allow it, and the client says so and plays on', async () => {
    const network = new Network(1, { prediction: undefined });
    const guest = await network.join(CENTRE);
    expect(network.errors.splice(0)).toEqual([
      new Error('WorldClient: cannot predict, because the World lacks `prediction: true`'),
    ]);
    guest.client.goTo(at(5, 5));
    expectAgreement(network, guest);
    expect([guest.client.grid, pointOf(guest.entity)]).toEqual([undefined, at(5, 5)]);
  });
});
