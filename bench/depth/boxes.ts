import { sortBoxes } from 'wayfield';
import { type Adapter, type Implementation, implementationsOf, OURS, TUNED } from '../harness/row.ts';
import { BoxSorter } from '../rivals/box-sorter.ts';
import { DrawOrder, isBehind, silhouettesOverlap } from '../rivals/draw-order.ts';
import { isometricScene } from '../workloads/scene.ts';

/** Beyond this, comparing all pairs takes most of a minute. */
const ALL_PAIRS_LIMIT = 10_000;

export const ALL_PAIRS = 'all pairs';

type SceneSorter = Adapter<Float64Array, () => Uint32Array>;

const allPairs: SceneSorter = { name: ALL_PAIRS, role: 'peer', create: (boxes) => () => sortByAllPairs(boxes) };

const scalable: SceneSorter[] = [
  {
    name: TUNED,
    role: 'rival',
    create(boxes) {
      const sorter = new BoxSorter();
      return () => sorter.sort(boxes);
    },
  },
  { name: OURS, role: 'ours', create: (boxes) => () => sortBoxes(boxes) },
];

/** Many orders are right, so an answer is the number of boxes drawn, of distinct ones, and of pairs drawn wrongly. */
export function sceneImplementations(count: number): Implementation[] {
  const boxes = isometricScene(count);
  const constraints = findConstraints(boxes);
  return implementationsOf(count <= ALL_PAIRS_LIMIT ? [allPairs, ...scalable] : scalable, (create) => ({
    run: create(boxes),
    answer(order: Uint32Array) {
      const places = new Int32Array(count).fill(-1);
      order.forEach((box, place) => {
        places[box] = place;
      });
      const wrong = constraints.filter(([behind, front]) => places[behind] > places[front]);
      return [order.length, places.filter((place) => place >= 0).length, wrong.length];
    },
  }));
}

function sortByAllPairs(boxes: Float64Array): Uint32Array {
  const count = boxes.length / 6;
  const order = new DrawOrder();
  order.begin(count);
  for (let a = 0; a < count; a++) {
    for (let b = a + 1; b < count; b++) if (silhouettesOverlap(boxes, a, b)) order.relate(boxes, a, b);
  }
  return order.finish();
}

/** Every pair that must be drawn in order, by a sweep across the screen that owes nothing to the rival's grid. */
function findConstraints(boxes: Float64Array): [behind: number, front: number][] {
  const spans = Array.from({ length: boxes.length / 6 }, (_, box) => ({
    box,
    left: boxes[6 * box] - boxes[6 * box + 4],
    right: boxes[6 * box + 3] - boxes[6 * box + 1],
  })).sort((a, b) => a.left - b.left);
  const constraints: [number, number][] = [];
  spans.forEach(({ box: a, right }, i) => {
    for (let j = i + 1; j < spans.length && spans[j].left < right; j++) {
      const b = spans[j].box;
      if (silhouettesOverlap(boxes, a, b)) constraints.push(isBehind(boxes, a, b) ? [a, b] : [b, a]);
    }
  });
  return constraints;
}
