import { AoiGrid, PathGrid, Quadtree, sortByDepth } from 'wayfield';
import type { Setting, Systems } from './systems.ts';

/** A tick's work on four of wayfield's kernels. */
export function wasmSystems({ terrain, bounds, positions, range }: Setting): Systems {
  const ids = new Uint32Array(positions.length / 2).map((_, id) => id);
  const grid = new PathGrid(terrain.width, terrain.height, { costs: terrain.costs });
  grid.prepare();
  const tree = new Quadtree({ bounds });
  const aoi = new AoiGrid({ range, bounds });
  for (const id of ids) aoi.add(id, positions[2 * id], positions[2 * id + 1]);
  aoi.tick();

  return {
    findPaths(queries, edits) {
      for (const { x, y, cost } of edits) grid.setCost(x, y, cost);
      return queries.map(({ start, goal }) => grid.findPath(start, goal, { turnsOnly: true }));
    },
    cull(bodies, screens) {
      tree.setMany(ids, bodies);
      return tree.searchMany(screens);
    },
    watch(positions) {
      aoi.moveMany(ids, positions);
      return aoi.tick();
    },
    sort: (depths) => sortByDepth(depths),
    dispose() {
      grid.dispose();
      tree.dispose();
      aoi.dispose();
    },
  };
}
