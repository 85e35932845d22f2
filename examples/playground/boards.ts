// The two maps. A board hides how squares and hexes differ, so that the rest of the page need not ask.

import { HexGrid, type MovementProfile, PathGrid, type Point, type Route } from 'wayfield';

/** The side of the canvas, in tiles. */
export const SIDE = 24;
export const COSTS: Record<string, number> = { wall: 0, road: 0.5, grass: 1, swamp: 5 };

export interface Board {
  grid: PathGrid | HexGrid;
  /** The top-left tile of the unit at each end of its path. */
  ends: { start: Point; goal: Point };
  /** The kinds of unit, from size 1 up. */
  profiles: MovementProfile[];
  /** The corners of a tile, from its centre. */
  outline: Point[];
  tileAt(point: Point): Point;
  /** The centre of a unit whose top-left tile this is. */
  centreOf(tile: Point, size?: number): Point;
  /** A route for each stretch between links. Hexes have none. */
  findLegs(profile: MovementProfile): Route[];
}

function polygon(sides: number, radius: number): Point[] {
  return Array.from({ length: sides }, (_, corner) => {
    const angle = ((2 * corner + 1) * Math.PI) / sides;
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
}

function landscape(grid: PathGrid | HexGrid): Board['ends'] {
  grid.fill(7, 0, 1, 14, COSTS.wall);
  grid.fill(15, 9, 1, grid.height - 9, COSTS.wall);
  grid.fill(15, 18, 1, 2, COSTS.grass); // too narrow for the largest unit
  grid.fill(10, 11, 4, 5, COSTS.swamp);
  grid.fill(19, 10, 1, 8, COSTS.road);
  return { start: { x: 2, y: 3 }, goal: { x: 21, y: 20 } };
}

export function squareBoard(): Board {
  const grid = new PathGrid(SIDE, SIDE);
  const ends = landscape(grid);
  const centreOf = ({ x, y }: Point, size = 1) => ({ x: x + size / 2, y: y + size / 2 });
  return {
    grid,
    ends,
    profiles: [1, 2, 3].map((size) => grid.createProfile({ size })),
    outline: polygon(4, Math.SQRT1_2),
    tileAt: ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }),
    centreOf,
    findLegs(profile) {
      // A path names a large unit's top-left tile, but a route follows its centre.
      const [from, to] = [ends.start, ends.goal].map((tile) => centreOf(tile, profile.size));
      return grid.findRoute(from, to, { profile, radius: 0.35 }).legs;
    },
  };
}

export function hexBoard(): Board {
  // Rows of hexes interlock, so more of them fit.
  const grid = new HexGrid(SIDE - 1, SIDE + 3);
  return {
    grid,
    ends: landscape(grid),
    profiles: [grid.createProfile()],
    outline: polygon(6, 1 / Math.sqrt(3)),
    tileAt: (point) => grid.tileAt(point),
    centreOf: (tile) => grid.centreOf(tile),
    findLegs: () => [],
  };
}
