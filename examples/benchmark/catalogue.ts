// The workloads that the page offers. Only the worker loads the implementations, so rows and peers go by name.

import type { KernelName } from 'wayfield';

export interface Size {
  items: number;
  /** The side of the map on which paths are found and viewers stand, in tiles. */
  mapSide: number;
}

export interface Workload {
  /** The name of a row in the kernel's suite. */
  row: string;
  title: string;
  /** What one figure is the time of. */
  detail: string;
  /** The one peer that is timed. The row's others would only make the visitor wait. */
  peer: string;
  /** Beyond this many `items`, the peer alone would take many seconds. */
  peerLimit?: number;
}

export interface Topic {
  kernel: KernelName;
  title: string;
  /** What a size counts. */
  noun: string;
  workloads: Workload[];
}

export const SIZES: Size[] = [
  { items: 10, mapSide: 16 },
  { items: 100, mapSide: 32 },
  { items: 1000, mapSide: 64 },
  { items: 10_000, mapSide: 256 },
  { items: 100_000, mapSide: 512 },
];

export const DEFAULT_SIZE = SIZES[3];

export const TOPICS: Topic[] = [
  {
    kernel: 'quadtree',
    title: 'Quadtree',
    noun: 'boxes',
    workloads: [
      { row: 'frame', title: 'A frame', detail: 'Move every box, then query 1,000 views.', peer: 'flatbush' },
      { row: 'search', title: 'Searches', detail: 'Query 1,000 views, one call each.', peer: 'flatbush' },
      { row: 'point picks', title: 'Point picks', detail: 'Pick at 1,000 points, one call each.', peer: 'flatbush' },
      { row: 'pairs', title: 'Collisions', detail: 'List every overlapping pair.', peer: 'flatbush' },
      { row: 'bulk load', title: 'Bulk load', detail: 'Fill an empty index.', peer: 'flatbush' },
    ],
  },
  {
    kernel: 'path',
    title: 'Pathfinding',
    noun: 'tiles',
    workloads: [
      { row: '8-way', title: 'Even ground', detail: 'Find one 8-way path among walls.', peer: 'PathFinding.js' },
      {
        row: '8-way, prepared',
        title: 'Even, prepared',
        detail: 'Find one 8-way path, after an untimed prepare().',
        peer: 'PathFinding.js',
      },
      {
        row: 'weighted',
        title: 'Weighted ground',
        detail: 'Find one 8-way path over tiles that cost 1, 2 or 4.',
        peer: 'javascript-astar',
        peerLimit: 10_000,
      },
    ],
  },
  {
    kernel: 'depth',
    title: 'Depth sort',
    noun: 'sprites',
    workloads: [
      {
        row: 'sortByDepth, nudged keys',
        title: 'Nudged keys',
        detail: "Sort last frame's keys, each moved by a few places.",
        peer: 'Array.sort',
      },
      { row: 'sortByDepth, random keys', title: 'Random keys', detail: 'Sort new keys.', peer: 'Array.sort' },
      {
        row: 'sortBoxes',
        title: 'Isometric boxes',
        detail: 'Order boxes of many sizes from back to front.',
        peer: 'all pairs',
        peerLimit: 10_000,
      },
    ],
  },
  {
    kernel: 'aoi',
    title: 'Area of interest',
    noun: 'entities',
    workloads: [
      {
        row: 'one range',
        title: 'Everyone moves',
        detail: 'Move everyone, then list who enters and leaves each view.',
        peer: 'kdbush',
      },
      { row: 'mixed ranges', title: 'Mixed ranges', detail: 'Tick with two ranges of sight.', peer: 'kdbush' },
      { row: 'updates', title: 'With updates', detail: 'Tick, then list who moved in each view.', peer: 'kdbush' },
    ],
  },
  {
    kernel: 'sight',
    title: 'Sight',
    noun: 'viewers',
    workloads: [
      {
        row: 'fog',
        title: 'Fog of war',
        detail: 'Update the fog after a tenth of the viewers change tile. rot.js casts them all again.',
        peer: 'rot.js',
        peerLimit: 10_000,
      },
      {
        row: 'field of view',
        title: 'Field of view',
        detail: 'List the tiles that one viewer sees within 20.',
        peer: 'rot.js',
        peerLimit: 10_000,
      },
    ],
  },
  {
    kernel: 'crowd',
    title: 'Crowd',
    noun: 'agents',
    workloads: [
      {
        row: 'crowd step',
        title: 'A step',
        detail: 'Steer every agent round the others, each toward its own goal.',
        peer: 'recast-navigation',
        peerLimit: 10_000,
      },
    ],
  },
];

export function formatSize({ kernel }: Topic, { items, mapSide }: Size): string {
  return kernel === 'path' ? `${mapSide}×${mapSide}` : items.toLocaleString('en-US');
}
