import { CrossingAoi } from '../../bench/rivals/crossing-aoi.ts';
import { DepthSorter } from '../../bench/rivals/depth-sorter.ts';
import { Pathfinder } from '../../bench/rivals/path/pathfinder.ts';
import { SortedGrid } from '../../bench/rivals/sorted-grid.ts';
import type { Setting, Systems } from './systems.ts';

/** The same work on the fastest plain JavaScript that the benchmarks have for each job. */
export function jsSystems({ terrain, bounds, positions, range, bodySize }: Setting): Systems {
  const pathfinder = new Pathfinder(terrain.width, terrain.height, { costs: terrain.costs });
  pathfinder.prepare();
  const grid = new SortedGrid(bounds, 2 * bodySize);
  const sorter = new DepthSorter();
  const aoi = new CrossingAoi(bounds, range, positions.length / 2);
  aoi.tick(positions);

  return {
    findPaths(queries, edits) {
      for (const { x, y, cost } of edits) pathfinder.setCost(x, y, cost);
      return queries.map(({ start, goal }) => pathfinder.findPath(start, goal, { turnsOnly: true }));
    },
    cull(bodies, screens) {
      grid.load(bodies);
      return grid.searchMany(screens);
    },
    watch: (positions) => aoi.tick(positions),
    sort: (depths) => sorter.sort(depths),
    dispose: () => undefined,
  };
}
