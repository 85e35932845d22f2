import { sortByDepth } from 'wayfield';
import { type Adapter, type Implementation, implementationsOf, OURS, TUNED } from '../harness/row.ts';
import { DepthSorter } from '../rivals/depth-sorter.ts';
import { Random } from '../workloads/random.ts';

/** Keys lie one apart on average, so a nudge moves an item by a few places. */
const NUDGE = 2;

/** Beyond this many random keys, insertion sort has no chance. */
const MAX_INSERTED = 300;

export const ARRAY_SORT = 'Array.sort';

/** Makes the function that sorts the keys as they then are. */
type KeySorter = Adapter<Float64Array, () => ArrayLike<number>>;

const adapters: KeySorter[] = [
  {
    name: ARRAY_SORT,
    role: 'peer',
    create(keys) {
      // Sorting in place starts from last frame's order, which TimSort makes the most of.
      const order = Array.from(keys, (_, index) => index);
      const compare = (a: number, b: number): number => keys[a] - keys[b] || a - b;
      return () => order.sort(compare);
    },
  },
  {
    name: TUNED,
    role: 'rival',
    create(keys) {
      const sorter = new DepthSorter();
      return () => sorter.sort(keys);
    },
  },
  { name: OURS, role: 'ours', create: (keys) => () => sortByDepth(keys) },
];

/** It starts from last frame's order, and is hard to beat on a few keys. */
const insertionSort: KeySorter = {
  name: `${TUNED}, insertion sort`,
  role: 'rival',
  create(keys) {
    const order = Uint32Array.from(keys, (_, index) => index);
    return () => {
      for (let next = 1; next < order.length; next++) {
        const index = order[next];
        const key = keys[index];
        let place = next;
        for (; place > 0 && (keys[order[place - 1]] - key || order[place - 1] - index) > 0; place--) {
          order[place] = order[place - 1];
        }
        order[place] = index;
      }
      return order;
    };
  },
};

/** Each iteration draws new keys, or nudges the last ones. */
export function keyImplementations(count: number, change: 'redraw' | 'nudge'): Implementation[] {
  const hasChance = change === 'nudge' || count <= MAX_INSERTED;
  return implementationsOf(hasChance ? [...adapters, insertionSort] : adapters, (create) => {
    const random = new Random(8);
    const keys = new Float64Array(count).map(() => random.between(0, count));
    return {
      advance() {
        for (let i = 0; i < count; i++) {
          keys[i] = change === 'nudge' ? keys[i] + random.between(-NUDGE, NUDGE) : random.between(0, count);
        }
      },
      run: create(keys),
      answer: (order: ArrayLike<number>) => order,
    };
  });
}
