import type { GameMap } from './maps.ts';
import { Random } from './random.ts';

const STEPS = [
  [0, -2],
  [2, 0],
  [0, 2],
  [-2, 0],
];

/** A maze of corridors one tile wide, dug depth first. Its one scenario leads from a corner to the deepest cell. */
export function generateMaze(side: number): GameMap {
  const random = new Random(10);
  const costs = new Uint8Array(side * side);
  const start = { x: 0, y: 0 };
  const stack = [start];
  let deepest = { goal: start, depth: 1 };
  costs[0] = 1;
  while (stack.length > 0) {
    const cell = stack[stack.length - 1];
    const undug = STEPS.map(([dx, dy]) => ({ x: cell.x + dx, y: cell.y + dy })).filter(
      ({ x, y }) => x >= 0 && x < side && y >= 0 && y < side && costs[y * side + x] === 0,
    );
    if (undug.length === 0) {
      stack.pop();
      continue;
    }
    const next = undug[random.below(undug.length)];
    costs[next.y * side + next.x] = 1;
    costs[((cell.y + next.y) / 2) * side + (cell.x + next.x) / 2] = 1;
    if (stack.push(next) > deepest.depth) deepest = { goal: next, depth: stack.length };
  }
  return { width: side, height: side, costs, scenarios: [{ start, goal: deepest.goal }] };
}
