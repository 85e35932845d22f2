import type { Box } from 'wayfield';
import { generateMap, type Terrain } from './maps.ts';
import { Patrols, quantize } from './patrols.ts';
import { Random } from './random.ts';

export const RANGE = 100;
export const TILE_SIZE = 10;
const LARGEST_WALL = 12;
const ZOOM = 10;
const SHORT_RANGE = 80;
const NEIGHBOURS = 50;
const SPEED = 5;
const SPOT_SIDE = 50;

export interface CrowdLayout {
  count: number;
  /** Every second entity sees 80 instead of 100, and targets leave 10% beyond the range. */
  mixed?: boolean;
  /** Only the first so many watch. */
  watchers?: number;
  /** Everyone stands in one spot, in range of nearly all the others, and sees only the nearest so many. */
  maxVisible?: number;
  /** Targets leave 10% beyond the range. */
  hysteresis?: boolean;
  /** Every watcher's range changes by 1 in each tick. */
  zooms?: boolean;
  /** Everyone keeps to the clear tiles of a map, whose walls block sight or do not. */
  walls?: 'opaque' | 'transparent';
}

/** Walking entities, each with about 50 others in range. The same layout always gives the same crowd. */
export class Crowd {
  readonly count: number;
  readonly bounds: Box;
  /** x, y per entity. */
  readonly positions: Float64Array;
  /** 0 for an entity that does not watch. */
  readonly ranges: Float64Array;
  readonly leaveRange: number;
  readonly maxVisible: number | undefined;
  readonly patrols: Patrols;
  /** How many, from the first, change their range in each tick. */
  readonly zoomers: number;
  /** The map that blocks sight. */
  readonly walls: Terrain | undefined;
  private readonly map: Terrain | undefined;
  /** On a map, the patrols walk through walls here, and an entity waits until its patrol comes out. */
  private readonly unhindered: Float64Array;
  private ticks = 0;

  constructor({ count, mixed = false, watchers = count, maxVisible, hysteresis = mixed, zooms, walls }: CrowdLayout) {
    const random = new Random(3);
    const inOneSpot = maxVisible !== undefined;
    const side = inOneSpot ? SPOT_SIDE : RANGE * Math.sqrt((Math.PI * count) / NEIGHBOURS);
    const stepsPerLeg = inOneSpot ? 8 : 64;
    const margin = (SPEED * stepsPerLeg) / 2;
    this.count = count;
    this.bounds = { minX: -margin, minY: -margin, maxX: side + margin, maxY: side + margin };
    this.positions = new Float64Array(2 * count).map(() => quantize(random.between(0, side)));
    this.ranges = new Float64Array(count).map((_, index) => (mixed && index % 2 ? SHORT_RANGE : RANGE));
    this.ranges.fill(0, watchers);
    this.leaveRange = hysteresis ? 110 : RANGE;
    this.maxVisible = maxVisible;
    this.zoomers = zooms ? watchers : 0;
    this.map = walls && generateMap(Math.ceil(side / TILE_SIZE), LARGEST_WALL);
    this.walls = walls === 'opaque' ? this.map : undefined;
    this.unhindered = this.map ? this.positions.slice() : this.positions;
    this.patrols = new Patrols(this.unhindered, 2, { speed: SPEED, stepsPerLeg });
    for (let at = 0; this.map && at < 2 * count; at += 2) {
      while (!this.isClear(this.positions, at))
        this.positions.set(
          [0, 1].map(() => quantize(random.between(0, side))),
          at,
        );
    }
    if (this.map) this.followPatrols();
  }

  stepAll(): void {
    this.patrols.stepAll();
    if (this.map) this.followPatrols();
    this.ticks++;
    for (let id = 0; id < this.zoomers; id++)
      this.ranges[id] = RANGE - ZOOM + Math.abs(((this.ticks + id) % (4 * ZOOM)) - 2 * ZOOM);
  }

  private followPatrols(): void {
    const { positions, unhindered } = this;
    for (let at = 0; at < positions.length; at += 2) {
      if (!this.isClear(unhindered, at)) continue;
      positions[at] = unhindered[at];
      positions[at + 1] = unhindered[at + 1];
    }
  }

  private isClear(positions: Float64Array, at: number): boolean {
    const { width, costs } = this.map as Terrain;
    const [x, y] = [Math.floor(positions[at] / TILE_SIZE), Math.floor(positions[at + 1] / TILE_SIZE)];
    return x >= 0 && x < width && costs[y * width + x] > 0;
  }
}
