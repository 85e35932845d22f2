import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Viewer } from '../../../src/server/world/viewer.ts';
import { Watchers } from '../../../src/server/world/watchers.ts';
import { forAll } from '../../support/property.ts';

const SLOTS = 3;
const viewers = Array.from({ length: 20 }, (_, id) => new Viewer(id, '', 0));
const steps = fc.array(
  fc.record({
    action: fc.constantFrom('add', 'add', 'add', 'delete', 'delete', 'delete', 'clear'),
    slot: fc.nat(SLOTS - 1),
    chosen: fc.shuffledSubarray(viewers),
  }),
  { minLength: 10, maxLength: 40 },
);
const idsOf = (list: Iterable<Viewer>) => Array.from(list, ({ id }) => id).sort();

it('Watchers agrees with a set per entity, as its row overflows and empties', () => {
  forAll(steps, 200, (script) => {
    const watchers = new Watchers();
    const twins = Array.from({ length: SLOTS }, () => new Set<Viewer>());
    for (const { action, slot, chosen } of script) {
      const twin = twins[slot];
      if (action === 'clear') {
        watchers.clear(slot);
        twin.clear();
      } else if (action === 'delete') {
        for (const viewer of chosen) {
          watchers.delete(slot, viewer);
          twin.delete(viewer);
        }
      } else {
        for (const viewer of chosen.filter((other) => !twin.has(other))) {
          watchers.add(slot, viewer);
          twin.add(viewer);
        }
      }
      expect(twins.map((_, at) => idsOf(watchers.of(at)))).toEqual(twins.map(idsOf));
    }
  });
});
