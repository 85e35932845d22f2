import { expect, it } from 'vitest';
import { Stage } from './stage.ts';

it('calls back on the clock of the world, in order, before the tick event', () => {
  const stage = new Stage({ tickRate: 30 });
  const { world } = stage;
  const log = [];
  const note = (name: string) => () => log.push(`${name} ${world.tick}`);
  world.after(3 * (1 / 30), note('three'));
  world.after(0.101, note('four'));
  world.after(0, () => world.after(0, note('nested')));
  world.after(Infinity, note('never'));
  world.after(0.05, note('cancelled'))();
  world.after(0.1, () => cancel());
  const cancel = world.after(0.1, note('cancelled in its tick'));
  world.on('tick', (tick) => tick === 3 && log.push('tick'));
  stage.step(9);
  expect(log).toEqual(['nested 2', 'three 3', 'tick', 'four 4']);
});

it('repeats without drift, at most once a tick, and whatever the callback throws', () => {
  const stage = new Stage();
  const counts = [0, 0, 0];
  stage.world.every(0.07, () => counts[0]++);
  stage.world.every(0, () => counts[1]++);
  const cancel = stage.world.every(0.1, () => {
    if (++counts[2] === 3) cancel();
    throw new Error('oops');
  });
  stage.step(140);
  expect([counts, stage.errors.splice(0).length]).toEqual([[100, 140, 3], 3]);
});

it('loses no tick to the rounding of seconds', () => {
  const stage = new Stage();
  const ticks = [];
  stage.world.every(0.1, () => ticks.push(stage.world.tick));
  stage.step(200);
  expect(ticks).toEqual(Array.from({ length: 100 }, (_, index) => 2 * (index + 1)));
});

it('ends with the world', () => {
  const { world } = new Stage();
  const log = [];
  world.after(0.001, () => world.dispose());
  world.after(0.001, () => log.push('late'));
  world.step();
  expect(log).toEqual([]);
});
