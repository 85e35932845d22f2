// The rows about layers. Their implementations are the ways in which a game can get the same answer from wayfield.

import { Quadtree } from 'wayfield';
import { digestPairs } from '../harness/digest.ts';
import { BASELINE, type Case, type Implementation, OURS, type Row } from '../harness/row.ts';
import { formatCount, type Settings } from '../harness/suite.ts';
import { BoxWorld } from '../workloads/boxes.ts';
import { DENSE_IDS, listIds } from '../workloads/ids.ts';
import { Random } from '../workloads/random.ts';

export const TREE_PER_TEAM = 'wayfield, a tree per team';

const BULLET = 1;
const UNIT = 2;

/** Each unit of two armies finds its nearest enemy. Even ids are one army, and odd ids the other. */
function armies(size: number, areApart: boolean): Implementation[] {
  const random = new Random(5);
  const side = 30 * Math.sqrt(size);
  const units = Array.from({ length: 2 * size }, (_, id) => ({
    id,
    team: id % 2,
    x: random.between(0, side) + (areApart ? 2 * side * (id % 2) : 0),
    y: random.between(0, side),
  }));
  const start = (isShared: boolean) => () => {
    const first = new Quadtree();
    const trees = [first, isShared ? first : new Quadtree()];
    const options = [2, 1].map((enemies) => ({ layers: isShared ? enemies : undefined }));
    for (const { id, team, x, y } of units) {
      trees[team].set(id, x - 4, y - 4, x + 4, y + 4);
      if (isShared) first.setLayers(id, 1 << team);
    }
    return {
      run: () => units.map(({ team, x, y }) => trees[1 - team].nearest(x, y, options[team])[0]),
      answer: (targets: number[]) => targets,
      dispose() {
        for (const tree of trees) tree.dispose();
      },
    };
  };
  return [
    { name: TREE_PER_TEAM, role: 'rival', start: start(false) },
    { name: OURS, role: 'ours', start: start(true) },
  ];
}

/** A tenth of the boxes are bullets, and only their hits on the others matter. */
function bullets(count: number, clustered: boolean): Implementation[] {
  const world = new BoxWorld({ count, clustered });
  const layers = Uint8Array.from({ length: count }, (_, id) => (id % 10 === 0 ? BULLET : UNIT));
  const start = (findHits: (tree: Quadtree) => Uint32Array) => () => {
    const tree = new Quadtree();
    tree.setMany(listIds(DENSE_IDS, count), world.boxes);
    for (const [id, mask] of layers.entries()) tree.setLayers(id, mask);
    return {
      run: () => findHits(tree),
      answer: (hits: Uint32Array) => digestPairs(hits, DENSE_IDS),
      dispose: () => tree.dispose(),
    };
  };
  function siftAllPairs(tree: Quadtree): Uint32Array {
    const pairs = tree.pairs();
    let length = 0;
    for (let at = 0; at < pairs.length; at += 2) {
      const a = pairs[at];
      const b = pairs[at + 1];
      if (layers[a] === layers[b]) continue;
      pairs[length++] = layers[a] === BULLET ? a : b;
      pairs[length++] = layers[a] === BULLET ? b : a;
    }
    return pairs.subarray(0, length);
  }
  return [
    { name: BASELINE, role: 'rival', start: start(siftAllPairs) },
    { name: OURS, role: 'ours', start: start((tree) => tree.pairs({ between: [BULLET, UNIT] })) },
  ];
}

export function layerRows({ quick }: Settings): Row[] {
  const armySize = quick ? 50 : 1000;
  const boxCount = 10 * armySize;
  const caseOf = (label: string, implementations: () => Implementation[]): Case => ({
    label,
    units: 1,
    implementations,
  });
  return [
    {
      name: 'nearest enemy',
      detail: `for every unit of two armies of ${armySize}, by layers`,
      repeats: true,
      cases: [caseOf('apart', () => armies(armySize, true)), caseOf('mingled', () => armies(armySize, false))],
    },
    {
      name: 'pairs between layers',
      detail: 'the pairs of a bullet and a unit, where a tenth of the boxes are bullets',
      repeats: true,
      cases: [
        caseOf(`${formatCount(boxCount)} uniform`, () => bullets(boxCount, false)),
        caseOf(`${formatCount(boxCount)} clustered`, () => bullets(boxCount, true)),
      ],
    },
  ];
}
