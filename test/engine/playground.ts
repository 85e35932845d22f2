import { expect, onTestFinished } from 'vitest';
import { Game, type Look, Scene, type SceneOptions } from 'wayfield/engine';

/** A look that stands on its node's position, and draws nothing. */
export function block(width: number, height: number, covers?: Look['covers']): Look {
  return { boundsIn: () => ({ minX: -width / 2, minY: -height, maxX: width / 2, maxY: 0 }), draw() {}, covers };
}

/** A headless game with a screen of 800×600, which fails the test if an error is left in `errors`. */
export function playground(options?: SceneOptions) {
  const scene = new Scene(options);
  const game = new Game({ scene });
  const errors: unknown[] = [];
  scene.camera.resize(800, 600);
  game.on('error', (error) => errors.push(error));
  onTestFinished(() => {
    game.dispose();
    expect(errors).toEqual([]);
  });
  return { game, scene, errors };
}
