// Random orders, edits and churn in one crowd that lasts the whole run, checked by brute force.

import { expect, it } from 'vitest';
import { type AgentOptions, Crowd, PathGrid } from 'wayfield';
import { generateMap } from '../bench/workloads/maps.ts';
import { Random } from '../bench/workloads/random.ts';
import { clearanceAt, distance } from '../test/bindings/crowd/measures.ts';
import { seed } from '../test/support/property.ts';
import { expectFlatMemory, perIteration } from './flat-memory.ts';

const SIDE = 192;
const AGENTS = 300;
const ACTIONS_PER_STEP = 10;
/** In seconds: time enough to cross the map slowly, and then to give up. */
const LONGEST_ORDER = 900;
/** No two iterations are alike, so a late one may set a new peak. */
const SLACK = { wasm: 512 * 1024 };

it('Crowd', async () => {
  const random = new Random(seed);
  const pick = <T>(choices: readonly T[]) => choices[random.below(choices.length)];
  const anywhere = () => ({ x: random.between(0, SIDE), y: random.between(0, SIDE) });
  const { costs } = generateMap(SIDE, 4);
  const grid = new PathGrid(SIDE, SIDE, { costs });
  const profiles = [null, null, grid.createProfile({ terrainCosts: { 1: 2 } })];
  const crowd = new Crowd({ grid });
  const ids = Array.from({ length: AGENTS }, (_, id) => id);
  const bodies: AgentOptions[] = [];
  const walking = new Set<number>();
  const links: number[] = [];
  const ends = { arrived: 0, stuck: 0 };

  const newBody = (id: number) => {
    const [radius, speed] = [pick([0.2, 0.4, 0.4, 0.5, 0.8]), pick([2, 4, 8])];
    bodies[id] = { radius, speed, priority: random.below(2), fixed: random.chance(0.05), profile: pick(profiles) };
    return bodies[id];
  };
  const add = (id: number) => crowd.add(id, random.between(0, SIDE), random.between(0, SIDE), newBody(id));
  const send = (group: number[], goal = anywhere()) => {
    crowd.goTo(group, goal, { range: pick([0, 0, 1.2, 5]) });
    for (const id of group) walking.add(id);
  };
  /** Walls go up and come down equally often, so that the map stays alike. */
  const edit = () => {
    const [x, y] = [random.below(SIDE), random.below(SIDE)];
    grid.setCost(x, y, random.chance(0.25) ? 0 : pick([1, 1, 1, 3]));
  };
  const interrupt = (id: number, order: () => unknown) => {
    order();
    walking.delete(id);
  };
  const actions: ((id: number) => unknown)[] = [
    (id) => send([id]),
    (id) => send([id], crowd.get(pick(ids))),
    (id) => random.chance(0.1) && send([id, ...ids.filter(() => random.chance(0.05))]),
    (id) => interrupt(id, () => crowd.steer(id, random.between(-9, 9), random.between(-9, 9))),
    (id) => interrupt(id, () => crowd.stop(id)),
    (id) => interrupt(id, () => crowd.delete(id) && add(id)),
    (id) => crowd.teleport(id, random.between(0, SIDE), random.between(0, SIDE)),
    (id) => crowd.configure(id, newBody(id)),
    edit,
    edit,
  ];

  function step(seconds: number) {
    const note = (events: ReturnType<Crowd['step']>) => {
      for (const list of ['arrived', 'stuck'] as const) {
        for (const id of events[list]) if (!walking.delete(id)) expect.fail(`${id} is ${list} without an order`);
        ends[list] += events[list].length;
      }
    };
    note(crowd.step(0));
    const before = ids.map((id) => crowd.get(id));
    note(crowd.step(seconds));
    for (const id of ids) {
      const { radius, speed } = bodies[id];
      const now = crowd.get(id);
      const mayHaveCrossed = links.length > 0;
      if (!mayHaveCrossed && !(distance(before[id], now) <= 1.5 * speed * seconds)) expect.fail(`${id} is too fast`);
      if (random.chance(0.05) && clearanceAt(grid, now, radius) < radius - 1e-8) expect.fail(`${id} is in a wall`);
    }
  }

  function iteration(index: number) {
    for (const link of links.splice(0)) grid.removeLink(link);
    while (index % 2 === 1 && links.length < 4) links.push(grid.addLink(anywhere(), anywhere(), { cost: 5 }));
    for (let done = 0; done < perIteration(30_000); done += ACTIONS_PER_STEP) {
      for (let count = 0; count < ACTIONS_PER_STEP; count++) pick(actions)(pick(ids));
      step(pick([0.001, 1 / 60, 0.05, 0.1, 0.5]));
    }
    for (let seconds = 0; walking.size > 0 && seconds < LONGEST_ORDER; seconds++) step(1);
    expect([...walking], 'orders that never ended').toEqual([]);
  }

  for (const id of ids) add(id);
  await expectFlatMemory(iteration, () => `${ends.arrived} arrived and ${ends.stuck} stuck`, SLACK);
  grid.dispose();
});
