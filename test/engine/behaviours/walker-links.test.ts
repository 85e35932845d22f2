import { expect, test, vi } from 'vitest';
import type { WalkerOptions } from 'wayfield/engine';
import { at, field, spot } from './field.ts';

/** Two floors, with stairs from (5, 5) to (12, 5). A stride is a tenth of a tile. */
function tower(options: WalkerOptions = {}, start = at(2.53, 5.5)) {
  const setting = field();
  setting.grid.fill(10, 0, 1, 20, 0);
  const stairs = setting.grid.addLink(at(5, 5), at(12, 5), { cost: 1 });
  const heard: unknown[][] = [];
  const actor = setting.actor(start, {
    speed: 6,
    onArrive: (_, status) => heard.push(['arrive', status]),
    onBlocked: (_, status) => heard.push(['blocked', status]),
    ...options,
    onCross(node, link) {
      heard.push(['cross', spot(node), link]);
      return options.onCross?.(node, link);
    },
  });
  const finish = () => {
    let steps = 0;
    for (; actor.walker.isWalking && steps < 2000; steps++) setting.game.step();
    return steps;
  };
  return { ...setting, ...actor, stairs, heard, finish };
}

test('a walker jumps across a link, tells of it, loses no step, and arrives once', () => {
  const { walker, node, stairs, heard, finish } = tower();
  const teleport = vi.spyOn(node, 'teleport');
  expect(walker.goTo(at(15.52, 5.5))).toBe('found');
  expect(walker.remaining).toBeCloseTo(5.99, 9);
  expect(walker.poseAhead(3.97).x).toBeCloseTo(13.5, 9);
  expect([finish(), spot(node), teleport.mock.calls.length]).toEqual([60, at(15.52, 5.5), 1]);
  expect(heard).toEqual([
    ['cross', at(12.5, 5.5), { id: stairs, from: at(5, 5), to: at(12, 5) }],
    ['arrive', 'found'],
  ]);
});

test('legs of no length and a chain of links take one step', () => {
  const { grid, walker, node, heard, finish } = tower({}, at(5.5, 5.5));
  grid.addLink(at(12, 5), at(18, 18), { cost: 0 });
  walker.goTo(at(18.5, 18.5));
  expect([finish(), spot(node), heard.map(([name]) => name)]).toEqual([
    1,
    at(18.5, 18.5),
    ['cross', 'cross', 'arrive'],
  ]);
});

test.each(['size', 'profile'])('a large walker by %s, on a grid with an origin, lands with its centre', (unit) => {
  const { grid, actor, game } = tower();
  const landings = [];
  const { walker, node } = actor(at(102, 3), {
    origin: at(100, 0),
    ...(unit === 'size' ? { routing: { size: 2 } } : { profile: grid.createProfile({ size: 2 }) }),
    onCross: (node, { to }) => landings.push([spot(node), to]),
  });
  walker.goTo(at(116, 9));
  game.step(300);
  expect([landings, spot(node)]).toEqual([[[at(113, 6), at(12, 5)]], at(116, 9)]);
});

test.each([
  ['stop', ({ walker }) => walker.stop(), at(12.5, 5.5)],
  ['dispose of the node', ({ node }) => node.dispose(), at(12.5, 5.5)],
  ['give a new order', ({ walker }) => walker.goTo(at(12.5, 9.5)), at(12.5, 9.5)],
  ['wall off the way ahead', ({ grid }) => grid.fill(13, 0, 1, 20, 0), at(12.5, 5.5)],
  ['remove the link', ({ grid, stairs }) => grid.removeLink(stairs), at(15.5, 5.5)],
])('onCross may %s', (_, act, end) => {
  const setting = tower({ onCross: () => act(setting) });
  setting.walker.goTo(at(15.5, 5.5));
  setting.finish();
  expect(spot(setting.node)).toEqual(end);
});

test('onCross may throw, which costs no step', () => {
  const { walker, errors, finish } = tower({
    onCross() {
      throw new Error('oops');
    },
  });
  walker.goTo(at(15.52, 5.5));
  expect([finish(), errors.splice(0)]).toEqual([60, ['oops']]);
});

test.each([
  ['the link is removed', ({ grid, stairs }) => grid.removeLink(stairs)],
  ['its near end is walled', ({ grid }) => grid.setCost(5, 5, 0)],
  ['its far end is walled', ({ grid }) => grid.setCost(12, 5, 0)],
  ['the leg beyond is cut', ({ grid }) => grid.fill(14, 0, 1, 20, 0)],
])('a walker plans again at once when %s', (_, edit) => {
  const setting = tower({ routing: { closest: false } });
  setting.walker.goTo(at(15.5, 5.5));
  setting.game.step();
  edit(setting);
  setting.game.step();
  expect(setting.heard).toEqual([['blocked', 'unreachable']]);
});

test('a walker that is walled in on a link’s end walks out, and does not cross', () => {
  const { grid, walker, heard, finish } = tower({}, at(5.5, 5.5));
  walker.goTo(at(15.5, 5.5));
  grid.setCost(5, 5, 0);
  finish();
  expect(heard).toEqual([['arrive', 'partial']]);
});
