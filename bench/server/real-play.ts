// What real play adds to a full server: doors, and a stopwatch for clicks.

import type { PathGrid, Route } from 'wayfield';
import type { Entity } from 'wayfield/server';
import { Random } from '../workloads/random.ts';
import type { Tag } from './crowd.ts';

const DOOR_COUNT = 200;
const DOOR_WIDTH = 2;

/** Returns a function that opens or shuts one of some doors, which stand on open ground. */
export function placeDoors(grid: PathGrid): () => void {
  const random = new Random(10);
  const doors: { x: number; y: number }[] = [];
  while (doors.length < DOOR_COUNT) {
    const door = { x: random.below(grid.width - DOOR_WIDTH), y: random.below(grid.height) };
    if (grid.getCost(door.x, door.y) > 0) doors.push(door);
  }
  return () => {
    const { x, y } = doors[random.below(DOOR_COUNT)];
    grid.fill(x, y, DOOR_WIDTH, 1, grid.getCost(x, y) > 0 ? 0 : 1);
  };
}

/** Counts the ticks from each click to the tick that sends its route, or that says there is none. */
export class ClickTimer {
  readonly waits: number[] = [];
  readonly #pending = new Map<Entity<Tag>, { ticks: number; route: Route | undefined }>();

  click(entity: Entity<Tag>): void {
    if (!this.#pending.has(entity)) this.#pending.set(entity, { ticks: 0, route: entity.route });
  }

  afterTick(): void {
    for (const [entity, click] of this.#pending) {
      click.ticks++;
      if (entity.isMoving && (!entity.route || entity.route === click.route)) continue;
      this.waits.push(click.ticks);
      this.#pending.delete(entity);
    }
  }
}
