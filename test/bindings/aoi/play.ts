import { strictEqual, throws } from 'node:assert';
import { type AoiEntityOptions, type AoiGrid, SightGrid } from 'wayfield';
import { expectSameTick, expectSameViews } from './compare.ts';
import { MAP_SIDE, type Script, type Step } from './scripts.ts';
import type { Twin } from './twin.ts';

export type Changeable = Pick<
  AoiGrid,
  'size' | 'add' | 'configure' | 'move' | 'moveMany' | 'delete' | 'has' | 'reveal' | 'unreveal'
>;

function withinLimits(coordinate: number): number {
  return Math.max(-1e15, Math.min(coordinate, 1e15));
}

/** Makes a step's changes to both, and expects the grid to refuse what the contract forbids. */
export function change(grid: Changeable, twin: Twin, { ids, options: gridOptions }: Script, step: Step): void {
  const areInOrder = ({ range = gridOptions.range, leaveRange = range }: AoiEntityOptions = {}) => range <= leaveRange;
  const applyIf = (isValid: boolean, call: (target: Changeable | Twin) => void) => {
    if (isValid) [grid, twin].forEach(call);
    else throws(() => call(grid), RangeError);
  };
  if (step.kind === 'walk') {
    const walkers = ids.filter((id, slot) => (slot - step.first) % step.every === 0 && twin.entities.has(id));
    const positions = walkers.flatMap((id, index) => {
      const [dx, dy] = step.strides[index % step.strides.length];
      const position = [withinLimits(twin.get(id).x + dx), withinLimits(twin.get(id).y + dy)];
      twin.move(id, position[0], position[1]);
      return position;
    });
    grid.moveMany(walkers, positions);
  }
  if (step.kind === 'wall') gridOptions.sight?.fill(step.x, step.y, step.length, 1, step.opaque);
  if (!('slot' in step)) return;
  const id = ids[step.slot];
  if (step.kind === 'remove' || step.kind === 'replace') strictEqual(grid.delete(id), twin.delete(id));
  const entity = twin.entities.get(id);
  if (step.kind === 'add' || step.kind === 'replace') {
    applyIf(!entity && areInOrder(step.options), (target) => target.add(id, step.x, step.y, step.options));
  } else if (step.kind === 'configure') {
    applyIf(!!entity && areInOrder({ ...entity, ...step.options }), (target) => target.configure(id, step.options));
  } else if (step.kind === 'jump') {
    applyIf(!!entity, (target) => target.move(id, step.x, step.y));
  } else if (step.kind === 'reveal' || step.kind === 'unreveal') {
    applyIf(!!entity && twin.entities.has(ids[step.other]), (target) => target[step.kind](id, ids[step.other]));
  }
  strictEqual(grid.has(id), twin.entities.has(id));
  strictEqual(grid.size, twin.entities.size);
}

/** Gives a script a `sight` with scattered walls, which the caller disposes of. */
export function amongWalls(script: Script): Script {
  const opaque = Array.from({ length: MAP_SIDE ** 2 }, (_, tile) =>
    Number((script.ids[0] ^ (tile * tile * 31)) % 11 === 0),
  );
  const sight = new SightGrid(MAP_SIDE, MAP_SIDE, { opaque });
  // Most of a script's places then lie on the map.
  const steps = script.steps.map((step) =>
    'x' in step ? { ...step, x: Math.abs(step.x), y: Math.abs(step.y) } : step,
  );
  return { ...script, steps, options: { ...script.options, sight, tileSize: script.tileSize } };
}

/** Plays a script on both, and compares every tick and view. */
export function play(grid: AoiGrid, twin: Twin, script: Script): void {
  for (const step of script.steps) {
    change(grid, twin, script, step);
    if (step.kind === 'tick') expectSameTick(grid, twin);
    if (step.kind === 'tick' || step.kind === 'look') expectSameViews(grid, twin, script.ids);
  }
}
