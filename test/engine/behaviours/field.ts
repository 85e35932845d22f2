// A headless game on a grid, which fails its test if a behaviour throws.

import { expect, onTestFinished } from 'vitest';
import { PathGrid, type Point } from 'wayfield';
import { type Behaviour, Game, type Look, Scene, topDown, Walker, type WalkerOptions } from 'wayfield/engine';

export const at = (x: number, y: number) => ({ x, y });
export const gap = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const spot = ({ x, y }: Point) => ({ x, y });
export const block = (): Look => ({ boundsIn: () => ({ minX: -5, minY: -5, maxX: 5, maxY: 5 }), draw() {} });

export function seeded(seed: number) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** A tile is ten pixels, and the grid's corner is at the screen's. */
export function field(width = 20, height = 20) {
  const grid = new PathGrid(width, height);
  const scene = new Scene({ projection: topDown({ tileWidth: 10 }) });
  const game = new Game({ scene });
  const errors: string[] = [];
  game.on('error', (error) => errors.push((error as Error).message));
  scene.camera.resize(200, 200);
  scene.camera.lookAt(at(10, 10));
  onTestFinished(() => {
    game.dispose();
    grid.dispose();
    expect(errors).toEqual([]);
  });
  return {
    grid,
    scene,
    game,
    errors,
    actor(start: Point, options: WalkerOptions = {}, ...others: Behaviour[]) {
      const walker = new Walker({ grid, ...options });
      return { walker, node: scene.add({ ...start, name: 'actor', tag: 'actor', behaviours: [walker, ...others] }) };
    },
    run(steps: number, each: () => void) {
      for (let step = 0; step < steps; step++) {
        game.step();
        each();
      }
    },
    click(point: Point, button = 0) {
      for (const type of ['down', 'up'] as const) game.input.push({ type, ...point, button });
      game.step();
    },
  };
}
