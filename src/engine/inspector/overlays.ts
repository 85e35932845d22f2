// Each overlay is a list of lines in the scene's pixels, for what is on screen. A closed one ends where it starts.

import type { Box, PathGrid, Point } from '../../../bindings/index.ts';
import { Mirror } from '../behaviours/mirror.ts';
import { findWalker } from '../behaviours/walker.ts';
import { cornersOf, grown, overlaps } from '../boxes.ts';
import { placementOf } from '../scene/node.ts';
import type { Scene, SceneNode } from '../scene/types.ts';

/** What the inspector can draw over a scene. */
export type OverlayName = 'cells' | 'walls' | 'routes' | 'depth';

/** A grid, and where in the scene its corner is. */
export interface InspectedMap {
  /** It is read in every frame in which walls are shown, so set another map before disposing of it. */
  grid: PathGrid;
  /** Default (0, 0). */
  origin?: Point;
}

type Line = Point[];

/** Walls are shown up to so many tiles from the middle of the screen, however far the camera is zoomed out. */
const WALL_REACH = 96;
const SAMPLES_PER_TILE = 4;
const MAX_SAMPLES = 1000;
/** A tile's sides, in the order of the edges of `ring`. */
const SIDES = ['n', 'e', 's', 'w'] as const;

function ring(box: Box): Line {
  const corners = cornersOf(box);
  return [...corners, corners[0]];
}

function cells({ view, camera }: Scene): Line[] {
  const screen = grown(camera.view, 1);
  return view
    .cells()
    .filter((cell) => overlaps(cell, screen))
    .map(ring);
}

/** A ring for each run of walls in a row, and an edge for each side that a tile cannot be left by. */
function walls({ camera, projection }: Scene, map: InspectedMap | undefined): Line[] {
  if (!map) return [];
  const { grid, origin = { x: 0, y: 0 } } = map;
  const corners = ring(camera.view).map(({ x, y }) => projection.toTile(x, y));
  const span = (axis: keyof Point, size: number): number[] => {
    const values = corners.map((corner) => corner[axis] - origin[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const middle = (low + high) / 2;
    return [Math.floor(Math.max(low, middle - WALL_REACH, 0)), Math.ceil(Math.min(high, middle + WALL_REACH, size))];
  };
  const [left, right] = span('x', grid.width);
  const [top, bottom] = span('y', grid.height);
  const outline = (minX: number, maxX: number, minY: number): Line =>
    ring({ minX, minY, maxX, maxY: minY + 1 }).map(({ x, y }) => projection.toPixel(x + origin.x, y + origin.y));

  const lines: Line[] = [];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const start = x;
      while (x < right && grid.getCost(x, y) === 0) x++;
      if (x > start) lines.push(outline(start, x, y));
      if (x === right) break;
      const exits = grid.getExits(x, y);
      for (const [edge, side] of SIDES.entries())
        if (!exits.includes(side)) lines.push(outline(x, x + 1, y).slice(edge, edge + 2));
    }
  }
  return lines;
}

function sample(length: number, pixelAt: (distance: number) => Point): Line {
  const count = Math.min(Math.ceil(length * SAMPLES_PER_TILE) + 1, MAX_SAMPLES);
  return Array.from({ length: count + 1 }, (_, index) => pixelAt((length * index) / count));
}

/** What is left of a walker's route, or the whole of a mirrored entity's. */
function routeOf(node: SceneNode): Line[] {
  const { projection } = node.scene;
  const here = node.worldTransform();
  const walker = findWalker(node);
  if (walker?.isWalking) {
    const pixelAt = (distance: number): Point => {
      const { x, y, z } = walker.poseAhead(distance) ?? here;
      return projection.toPixel(x, y, z);
    };
    return [sample(walker.remaining, pixelAt)];
  }
  const entity = node.parent?.behaviours.find((behaviour) => behaviour instanceof Mirror)?.entityOf(node);
  const route = entity?.isMoving ? entity.route : undefined;
  if (!entity || !route) return [];
  const pixelAt = (distance: number): Point => {
    const { x, y, z } = route.pointAt(distance);
    return projection.toPixel(x + here.x - entity.x, y + here.y - entity.y, z);
  };
  return [sample(route.length, pixelAt)];
}

function routes({ view, camera }: Scene): Line[] {
  // The node that walks may have no look of its own. A set visits what is added to it on the way.
  const nodes = new Set(view.visibleIn(camera.view));
  for (const { parent } of nodes) if (parent) nodes.add(parent);
  return [...nodes].flatMap(routeOf);
}

/** The boxes of the solids, and of the others in their layers; without a solid, of all. Parts of a node share its box. */
function depth({ view, camera, projection }: Scene): Line[] {
  const layerOf = (node: SceneNode): number => placementOf(node).layer;
  const nodes = view.visibleIn(camera.view);
  const layers = new Set(nodes.filter(({ solid }) => solid).map(layerOf));
  const boxes = nodes
    .filter((node) => layers.size === 0 || layers.has(layerOf(node)))
    .map((node) => view.depthBoxOf(node));
  return [...new Map(boxes.map((box) => [box.join(), box])).values()].flatMap(
    ([minX, minY, minZ, maxX, maxY, maxZ]) => {
      const base = ring({ minX, minY, maxX, maxY });
      const [floor, roof] = [minZ, maxZ].map((z) => base.map(({ x, y }) => projection.toPixel(x, y, z)));
      return [floor, roof, ...floor.slice(1).map((corner, index) => [corner, roof[index + 1]])];
    },
  );
}

export const OVERLAYS: Record<
  OverlayName,
  { colour: string; trace(scene: Scene, map: InspectedMap | undefined): Line[] }
> = {
  cells: { colour: '#38bdf8', trace: cells },
  walls: { colour: '#ff4d4d', trace: walls },
  routes: { colour: '#fde047', trace: routes },
  depth: { colour: '#f0abfc', trace: depth },
};

export const OVERLAY_NAMES = Object.keys(OVERLAYS) as OverlayName[];
