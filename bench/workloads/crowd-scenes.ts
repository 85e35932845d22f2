// The six scenes on which a crowd's quality is judged.

import { Crowd, PathGrid, type Point } from 'wayfield';
import type { Random } from './random.ts';

export const RADIUS = 0.4;
export const SPEED = 2;
export const STEP = 0.1;

type Rectangle = [x: number, y: number, width: number, height: number];

export interface Group {
  starts: Point[];
  goal: Point;
}

export interface CrowdScene {
  width: number;
  height: number;
  walls: Rectangle[];
  groups: Group[];
  /** The simulated seconds within which everyone must arrive. */
  limit: number;
}

/** Agents about a tile apart, in columns of `rows` that run east or west from a point, which is the first one's middle. */
function block(random: Random, count: number, rows: number, x: number, y: number, direction: 1 | -1): Point[] {
  return Array.from({ length: count }, (_, index) => ({
    x: x + direction * Math.floor(index / rows) + random.between(-0.08, 0.08),
    y: y + (index % rows) - (rows - 1) / 2 + random.between(-0.08, 0.08),
  }));
}

const transpose = ({ x, y }: Point): Point => ({ x: y, y: x });

function opposed(random: Random, count: number, rows: number, inset: number, y: number): Group[] {
  return [
    { starts: block(random, count, rows, inset, y, -1), goal: { x: 56, y } },
    { starts: block(random, count, rows, 64 - inset, y, 1), goal: { x: 8, y } },
  ];
}

/** A wall across the middle of a map 40 high, with a gap. */
function wallWithGap(gap: number): Rectangle[] {
  return [
    [31, 0, 2, 19],
    [31, 19 + gap, 2, 21 - gap],
  ];
}

/** Each takes a factor on its usual number of agents, up to 1.5. */
export const CROWD_SCENES: Record<string, (random: Random, factor: number) => CrowdScene> = {
  circle(random, factor) {
    const count = Math.round(100 * factor);
    const turn = random.between(0, 1);
    const groups = Array.from({ length: count }, (_, index) => {
      const angle = turn + (2 * Math.PI * index) / count;
      const [x, y] = [25 * Math.cos(angle), 25 * Math.sin(angle)];
      return { starts: [{ x: 32 + x, y: 32 + y }], goal: { x: 32 - x, y: 32 - y } };
    });
    return { width: 64, height: 64, walls: [], groups, limit: 150 };
  },
  corridor(random, factor) {
    const walls: Rectangle[] = [
      [0, 0, 64, 17],
      [0, 23, 64, 17],
    ];
    return { width: 64, height: 40, walls, groups: opposed(random, Math.round(30 * factor), 5, 14, 20), limit: 150 };
  },
  door(random, factor) {
    const groups = [{ starts: block(random, Math.round(100 * factor), 10, 22, 20, -1), goal: { x: 50, y: 20 } }];
    return { width: 64, height: 40, walls: wallWithGap(2), groups, limit: 150 };
  },
  crossing(random, factor) {
    const across = (): Group[] => opposed(random, Math.round(25 * factor), 5, 12, 32);
    const down = across().map(({ starts, goal }) => ({ starts: starts.map(transpose), goal: transpose(goal) }));
    const walls = [16, 36].flatMap((x) => [16, 36].map((y): Rectangle => [x, y, 12, 12]));
    return { width: 64, height: 64, walls, groups: [...across(), ...down], limit: 150 };
  },
  gap(random, factor) {
    const groups = opposed(random, Math.round(50 * factor), 10, 20, 20.5);
    return { width: 64, height: 40, walls: wallWithGap(3), groups, limit: 200 };
  },
  'one point'(random, factor) {
    const groups = [{ starts: block(random, Math.round(200 * factor), 16, 22, 20, -1), goal: { x: 46, y: 20 } }];
    return { width: 64, height: 40, walls: [], groups, limit: 150 };
  },
};

/** The same scene from east to west. */
export function mirrored(scene: CrowdScene): CrowdScene {
  const flip = ({ x, y }: Point): Point => ({ x: scene.width - x, y });
  return {
    ...scene,
    walls: scene.walls.map(([x, y, width, height]) => [scene.width - x - width, y, width, height]),
    groups: scene.groups.map(({ starts, goal }) => ({ starts: starts.map(flip), goal: flip(goal) })),
  };
}

export interface SceneOutcome {
  /** In seconds; Infinity unless everyone has arrived. */
  lastArrival: number;
  /** As a share of the diameter. */
  deepestOverlap: number;
  /** How far any circle has been inside a wall, in tiles. */
  deepestInWall: number;
  /** The positions after each step, as x, y for each agent in the order of the groups. */
  frames: Float64Array[];
}

/** The deepest, as a share of the diameter. */
export function overlapIn(positions: Float64Array): number {
  let least = (2 * RADIUS) ** 2;
  for (let a = 0; a < positions.length; a += 2) {
    for (let b = 0; b < a; b += 2) {
      const [dx, dy] = [positions[a] - positions[b], positions[a + 1] - positions[b + 1]];
      least = Math.min(least, dx * dx + dy * dy);
    }
  }
  return 1 - Math.sqrt(least) / (2 * RADIUS);
}

function wallDepthIn(positions: Float64Array, { width, height, walls }: CrowdScene): number {
  let least = RADIUS;
  for (let at = 0; at < positions.length; at += 2) {
    const [x, y] = [positions[at], positions[at + 1]];
    least = Math.min(least, x, y, width - x, height - y);
    for (const [left, top, across, down] of walls) {
      least = Math.min(
        least,
        Math.hypot(Math.max(left - x, 0, x - left - across), Math.max(top - y, 0, y - top - down)),
      );
    }
  }
  return RADIUS - least;
}

/** Plays a scene until every move order has ended, or the time is up. */
export function playScene(scene: CrowdScene, speed = SPEED, seconds = STEP): SceneOutcome {
  const grid = new PathGrid(scene.width, scene.height);
  for (const wall of scene.walls) grid.fill(...wall, 0);
  const crowd = new Crowd({ grid });
  const ids: number[] = [];
  for (const { starts, goal } of scene.groups) {
    const first = ids.length;
    for (const { x, y } of starts) crowd.add(ids.push(ids.length) - 1, x, y, { radius: RADIUS, speed });
    crowd.goTo(ids.slice(first), goal);
  }
  const frames = [crowd.positions(ids)];
  let [arrivals, failures] = [0, 0];
  while (arrivals + failures < ids.length && frames.length * seconds <= scene.limit) {
    const { arrived, stuck } = crowd.step(seconds);
    arrivals += arrived.length;
    failures += stuck.length;
    frames.push(crowd.positions(ids));
  }
  grid.dispose();
  return {
    lastArrival: arrivals === ids.length ? (frames.length - 1) * seconds : Infinity,
    deepestOverlap: Math.max(...frames.map(overlapIn)),
    deepestInWall: Math.max(...frames.map((frame) => wallDepthIn(frame, scene))),
    frames,
  };
}
