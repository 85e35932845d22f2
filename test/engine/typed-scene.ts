// Is compiled, and not run, by types.test.ts. The classes of the scene graph must type as any class does.

import { type Behaviour, Camera, Game, type Owner, Scene, SceneNode, topDown } from 'wayfield/engine';

class Level extends Scene {
  readonly #hero: SceneNode<{ health: number }> = this.add({ data: { health: 3 } });

  override get size(): number {
    return super.size + this.#hero.data.health;
  }

  override destroy(): void {
    super.destroy();
  }
}

const game = new Game({ scene: new Level({ projection: topDown() }) });
const node = new Scene().add({ data: { fuel: 1 } });
export const scene: Scene = node.scene;
export const cameras: Camera[] = [scene.camera, new Camera(topDown())];
export const owners: Owner[] = [game, scene, node];
export const level: Level | undefined = node.scene instanceof Level ? node.scene : undefined;
export const burn: Behaviour<{ fuel: number }> = { update: (each: SceneNode<{ fuel: number }>) => each.data.fuel-- };
export const nameOf = (value: SceneNode | { id: string }): string =>
  value instanceof SceneNode ? value.name : value.id;

// @ts-expect-error: only `add` makes a node
new SceneNode();
// @ts-expect-error: the node's data has no such key
node.data.health;
// @ts-expect-error: it cannot be set
node.scene = scene;
