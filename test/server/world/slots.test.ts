import { expect, it } from 'vitest';
import { Random } from '../../../bench/workloads/random.ts';
import { Slots } from '../../../src/server/world/slots.ts';

it('finds the slot of each id, also among ids that share their low bits, and reuses slots', () => {
  const random = new Random(1);
  const slots = new Slots();
  const twin = new Map();
  const ids = Array.from({ length: 300 }, (_, index) => 1 + (index % 30) + 2 ** 28 * Math.floor(index / 30));
  let peak = 0;
  for (let turn = 0; turn < 5000; turn++) {
    const id = ids[random.below(ids.length)];
    if (twin.has(id)) {
      slots.delete(twin.get(id));
      twin.delete(id);
    } else {
      twin.set(id, { id, slot: slots.next });
      slots.add(twin.get(id));
    }
    peak = Math.max(peak, twin.size);
    for (const asked of [id, ids[random.below(ids.length)]]) expect(slots.slotOf(asked)).toBe(twin.get(asked)?.slot);
  }
  for (const entity of twin.values()) expect(slots.at(entity.slot)).toBe(entity);
  expect(Math.max(...Array.from(twin.values(), ({ slot }) => slot))).toBeLessThan(peak);
});
