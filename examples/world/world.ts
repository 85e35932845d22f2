import type { Point } from 'wayfield';
import { RANGE } from '../../bench/workloads/crowd.ts';
import type { Edit } from '../../bench/workloads/edits.ts';
import type { Terrain } from '../../bench/workloads/maps.ts';
import { quantize } from '../../bench/workloads/patrols.ts';
import { Random } from '../../bench/workloads/random.ts';
import { Agent } from './agent.ts';
import { Doors } from './doors.ts';
import { Land } from './land.ts';
import type { Setting, Systems } from './systems.ts';

// In world units.
const BODY_SIZE = 24;
const SCREEN_SIZE = 256;
const CAMERA_SIZE = 1600;
const TOP_SPEED = 5;

/** On a vast map the tiles are small, and agents at top speed would need a new path every few ticks. */
const TOP_TILES_PER_TICK = 0.5;

/** This share of the agents are players, each with a screen around it. The first one's is the camera. */
const PLAYER_SHARE = 0.1;

/** Sums over all ticks. */
export interface Totals {
  paths: number;
  /** How often a door opened or shut. */
  swings: number;
  /** How often an agent met a shut door and planned again. */
  replans: number;
  onScreen: number;
  entered: number;
  left: number;
  drawn: number;
}

/** Agents who walk from goal to goal on a map whose doors open and shut. The same map and population always give the same world. */
export class World<S extends Systems = Systems> {
  readonly systems: S;
  readonly totals: Totals = { paths: 0, swings: 0, replans: 0, onScreen: 0, entered: 0, left: 0, drawn: 0 };
  readonly #random = new Random(1);
  readonly #land: Land;
  readonly #doors: Doors;
  readonly #agents: Agent[];
  readonly #positions: Float64Array;
  readonly #bodies: Float64Array;
  readonly #screens: Float64Array;

  constructor(terrain: Terrain, population: number, createSystems: (setting: Setting) => S) {
    this.#land = new Land(terrain, population);
    this.#doors = new Doors(this.#land, this.#random);
    this.#agents = Array.from({ length: population }, () => this.#spawn());
    this.#positions = new Float64Array(2 * population);
    this.#bodies = new Float64Array(4 * population);
    this.#screens = new Float64Array(4 * Math.ceil(PLAYER_SHARE * population));
    this.#place();
    const { bounds } = this.#land;
    this.systems = createSystems({ terrain, bounds, positions: this.#positions, range: RANGE, bodySize: BODY_SIZE });
  }

  /** Where everyone is, in tiles. */
  get agents(): readonly Readonly<Point>[] {
    return this.#agents;
  }

  tick(): void {
    const { systems, totals } = this;
    const swings = this.#doors.swing(this.#agents);
    totals.swings += swings.length;
    this.#sendToGoals(swings.flat());
    for (const agent of this.#agents) agent.walk(this.#land);
    this.#place();

    const { offsets, ids } = systems.cull(this.#bodies, this.#screens);
    totals.onScreen += ids.length;

    const { entered, left } = systems.watch(this.#positions);
    totals.entered += entered.length / 2;
    totals.left += left.length / 2;

    totals.drawn += systems.sort(this.#depthsOf(ids.subarray(offsets[0], offsets[1]))).length;
  }

  #spawn(): Agent {
    const random = this.#random;
    const lane = { x: random.between(0, 1), y: random.between(0, 1) };
    const topSpeed = Math.min(TOP_SPEED / this.#land.tileSize, TOP_TILES_PER_TICK);
    return new Agent(this.#land.randomTile(random), lane, topSpeed * random.between(0.5, 1));
  }

  /** An agent whom a door has stopped keeps its goal. If there is no other way there, it gets a new one next tick. */
  #sendToGoals(edits: readonly Edit[]): void {
    const idle = this.#agents.filter((agent) => agent.isIdle);
    const queries = idle.map(({ x, y, unreachedGoal }) => ({
      start: { x, y },
      goal: unreachedGoal ?? this.#land.goalFrom({ x, y }, this.#random),
    }));
    this.totals.paths += idle.length;
    this.totals.replans += idle.filter((agent) => agent.unreachedGoal).length;
    for (const [index, { path }] of this.systems.findPaths(queries, edits).entries()) idle[index].follow(path);
  }

  /** Converts the agents' tiles to positions, bodies and screens. */
  #place(): void {
    const { origin, tileSize } = this.#land;
    this.#agents.forEach((agent, id) => {
      // Rounded so that distances are the same in the kernel's 32-bit floats as in JavaScript's doubles.
      const x = quantize((agent.x - origin.x + agent.lane.x) * tileSize);
      const y = quantize((agent.y - origin.y + agent.lane.y) * tileSize);
      this.#positions[2 * id] = x;
      this.#positions[2 * id + 1] = y;
      writeSquare(this.#bodies, id, x, y, BODY_SIZE);
      if (4 * id < this.#screens.length) writeSquare(this.#screens, id, x, y, id === 0 ? CAMERA_SIZE : SCREEN_SIZE);
    });
  }

  /** In an isometric view, larger x and y are nearer the camera. */
  #depthsOf(ids: Uint32Array): Float64Array {
    return new Float64Array(ids).map((id) => this.#positions[2 * id] + this.#positions[2 * id + 1]);
  }
}

function writeSquare(boxes: Float64Array, index: number, centreX: number, centreY: number, side: number): void {
  boxes[4 * index] = centreX - side / 2;
  boxes[4 * index + 1] = centreY - side / 2;
  boxes[4 * index + 2] = centreX + side / 2;
  boxes[4 * index + 3] = centreY + side / 2;
}
