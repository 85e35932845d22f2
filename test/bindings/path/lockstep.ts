// A seeded match that uses every option on maps under edits. Its hash covers every bit of every answer.

import { type Diagonals, PathGrid, type PathOptions } from 'wayfield';
import { generateMap } from '../../../bench/workloads/maps.ts';
import { Random } from '../../../bench/workloads/random.ts';

/** It changes only when a change to the kernel breaks ties another way. Such a change cannot join a running match. */
export const MATCH_HASH = 'd9574664';

const SIDE = 128;
const OPTIONS: PathOptions[] = [{}, {}, { size: 2 }, { range: 4 }, { closest: true }, { maxCost: 90, closest: true }];

/** FNV-1a. */
function hashOf(text: string) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16);
}

function play(grid: PathGrid, random: Random, meddle: (grid: PathGrid) => void) {
  const tile = () => ({ x: random.below(SIDE), y: random.below(SIDE) });
  const answers = [];
  for (let turn = 0; turn < 48; turn++) {
    for (let edit = 0; edit < 3; edit++) {
      const { x, y } = tile();
      if (random.chance(0.1)) grid.setExits(x, y, ['n', 'e', 'se']);
      else grid.setCost(x, y, [0, 0.5, 1, 1, 3][random.below(5)]);
      meddle(grid);
    }
    const [from, to] = [tile(), tile()];
    const options = { ...OPTIONS[turn % OPTIONS.length], avoid: turn % 5 ? undefined : [tile(), tile(), to] };
    const search = grid.startSearch(from, [to, tile()], options);
    let sliced = search.step(40);
    for (let slice = 0; !sliced; slice++) {
      if (slice === 1) grid.setCost(random.below(SIDE), random.below(SIDE), 0);
      meddle(grid);
      sliced = search.step(40);
    }
    const { route } = grid.findRoute(from, to, options);
    answers.push(grid.findPath(from, to, options), sliced, search.expansions, route, route?.sample(5));
  }
  return answers;
}

/** A large unit with its own terrain costs, teleporters, a live field to a set of goals, and a body. */
function playUnits(grid: PathGrid, random: Random, meddle: (grid: PathGrid) => void) {
  const point = () => ({ x: random.between(0, SIDE), y: random.between(0, SIDE) });
  const profile = grid.createProfile({ size: 2, terrainCosts: { 1: 0.5 } });
  const goals = grid.createGoalSet();
  const field = grid.liveFlowField(goals, { profile, range: 2 });
  const answers = [];
  profile.prepare();
  for (let turn = 0; turn < 6; turn++) {
    const link = grid.addLink(point(), point(), { cost: turn });
    meddle(grid);
    if (turn % 3 === 2) grid.removeLink(link);
    grid.fillTerrain(random.below(SIDE - 9), random.below(SIDE - 9), 9, 9, 1);
    goals.add(point());
    field.update();
    const [from, to] = [point(), point()];
    answers.push(
      grid.findPath(from, to),
      grid.findRoute(from, goals, { profile, range: 3 }),
      field.headingAt(from.x, from.y),
    );
    answers.push(grid.slide(from, { x: to.x - from.x, y: to.y - from.y }, 0.4), grid.raycast(from, to));
  }
  return answers;
}

/** `meddle` is called between the match's own calls. */
export function playMatch(meddle = (_grid: PathGrid) => {}) {
  const random = new Random(11);
  const { costs: even } = generateMap(SIDE, 9);
  const weighted = even.map(
    (cost, at) => cost * [1, 2, 4][(Math.floor(at / SIDE / 13) + Math.floor((at % SIDE) / 11)) % 3],
  );
  const answers = [];
  for (const diagonals of ['no-cutting', 'cut-corners', 'never'] as Diagonals[]) {
    for (const costs of [even, weighted]) {
      for (const isPrepared of [false, true]) {
        const grid = new PathGrid(SIDE, SIDE, { costs, diagonals });
        if (isPrepared) grid.prepare();
        answers.push(play(grid, random, meddle), playUnits(grid, random, meddle));
        grid.dispose();
      }
    }
  }
  return hashOf(JSON.stringify(answers));
}
