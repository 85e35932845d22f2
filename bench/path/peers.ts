import javascriptAstar, { type Graph, type GridNode } from 'javascript-astar';
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import PathFinding, { type Grid, type Node } from 'pathfinding';
import type { Point } from 'wayfield';
import { costAt } from '../workloads/map-variants.ts';
import type { Terrain } from '../workloads/maps.ts';
import type { Editable, Finder } from './finder.ts';

/** PathFinding.js dirties its grid. Cloning it costs five times the search, so only the touched nodes are reset. */
export class PathFindingJs implements Finder<[number, number][]>, Editable {
  private readonly grid: Grid;
  private readonly touched: Node[] = [];
  private readonly finder = new PathFinding.AStarFinder({
    diagonalMovement: PathFinding.DiagonalMovement.OnlyWhenNoObstacles,
  });

  constructor({ width, height, costs }: Terrain) {
    this.grid = new PathFinding.Grid(width, height);
    this.grid.nodes.flat().forEach((node, tile) => {
      node.walkable = costs[tile] > 0;
      // Adding the search's fields now gives every open node one shape.
      if (node.walkable) reset(node);
    });
    const getNeighbors = this.grid.getNeighbors.bind(this.grid);
    this.grid.getNeighbors = (node, diagonalMovement) => {
      const neighbours = getNeighbors(node, diagonalMovement);
      for (const neighbour of neighbours) if (!neighbour.opened) this.touched.push(neighbour);
      return neighbours;
    };
  }

  find(start: Point, goal: Point): [number, number][] {
    const path = this.finder.findPath(start.x, start.y, goal.x, goal.y, this.grid);
    reset(this.grid.nodes[start.y][start.x]);
    for (const node of this.touched) reset(node);
    this.touched.length = 0;
    return path;
  }

  points(path: [number, number][]): Point[] {
    return path.map(([x, y]) => ({ x, y }));
  }

  setCost(x: number, y: number, cost: number): void {
    this.grid.nodes[y][x].walkable = cost > 0;
  }
}

function reset(node: Node): void {
  // NaN counts as unset there, and keeps the fields doubles.
  node.g = Number.NaN;
  node.h = Number.NaN;
  node.f = Number.NaN;
  node.opened = false;
  node.closed = false;
  node.parent = null;
}

/** javascript-astar always cuts corners, so it gets its own `neighbors`, on a grid with a border of walls. */
export class JavascriptAstar implements Finder<GridNode[]>, Editable {
  private readonly graph: Graph;
  private readonly options = { heuristic: javascriptAstar.astar.heuristics.diagonal };

  constructor(terrain: Terrain) {
    const weights = Array.from({ length: terrain.width + 2 }, (_, x) =>
      Array.from({ length: terrain.height + 2 }, (_, y) => costAt(terrain, x - 1, y - 1)),
    );
    this.graph = new javascriptAstar.Graph(weights, { diagonal: true });
    this.graph.neighbors = (node) => uncutNeighbours(this.graph.grid, node);
  }

  find(start: Point, goal: Point): GridNode[] {
    const { graph } = this;
    const first = graph.grid[start.x + 1][start.y + 1];
    const last = graph.grid[goal.x + 1][goal.y + 1];
    const path = javascriptAstar.astar.search(graph, first, last, this.options);
    // It forgets to clean the start, and leaves it out of the path.
    graph.markDirty(first);
    if (path.length > 0 || first === last) path.unshift(first);
    return path;
  }

  points(path: GridNode[]): Point[] {
    return path.map(({ x, y }) => ({ x: x - 1, y: y - 1 }));
  }

  setCost(x: number, y: number, cost: number): void {
    this.graph.grid[x + 1][y + 1].weight = cost;
  }
}

function uncutNeighbours(grid: GridNode[][], { x, y }: GridNode): GridNode[] {
  const west = grid[x - 1][y];
  const east = grid[x + 1][y];
  const north = grid[x][y - 1];
  const south = grid[x][y + 1];
  const neighbours = [west, east, north, south];
  if (west.weight && north.weight) neighbours.push(grid[x - 1][y - 1]);
  if (east.weight && north.weight) neighbours.push(grid[x + 1][y - 1]);
  if (west.weight && south.weight) neighbours.push(grid[x - 1][y + 1]);
  if (east.weight && south.weight) neighbours.push(grid[x + 1][y + 1]);
  return neighbours;
}

export class L1PathFinder implements Finder<number[]> {
  private readonly planner: ReturnType<typeof createPlanner>;

  constructor({ width, height, costs }: Terrain) {
    const walls = costs.map((cost) => +(cost === 0));
    this.planner = createPlanner(ndarray(walls, [width, height], [1, width]));
  }

  find(start: Point, goal: Point): number[] {
    const turns: number[] = [];
    this.planner.search(start.x, start.y, goal.x, goal.y, turns);
    return turns;
  }

  points(turns: number[]): Point[] {
    return Array.from({ length: turns.length / 2 }, (_, i) => ({ x: turns[2 * i], y: turns[2 * i + 1] }));
  }
}
