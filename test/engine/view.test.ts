import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isometric, Scene, type SceneNode, topDown } from 'wayfield/engine';
import { Random } from '../../bench/workloads/random.ts';
import { forAll } from '../support/property.ts';
import { block, playground } from './playground.ts';

const EVERYWHERE = { minX: -1e9, minY: -1e9, maxX: 1e9, maxY: 1e9 };
const names = (nodes: SceneNode[]) => nodes.map(({ name }) => name);

describe('the camera', () => {
  it('picks the right tile under any pan and zoom', () => {
    const { camera } = playground().scene;
    const cases = [
      [0, 16, 0, 0],
      [32, 32, 1, 0],
      [-32, 32, 0, 1],
      [0, -1, -1, -1],
      [30, 2, 0, -1],
    ];
    for (const change of [
      () => {},
      () => camera.pan(123.4, -56),
      () => camera.zoomBy(2.7, { x: 10, y: 500 }),
      () => camera.resize(333, 777),
    ]) {
      change();
      for (const [x, y, column, row] of cases) {
        const tile = camera.screenToTile(camera.pixelToScreen({ x, y }));
        expect([Math.floor(tile.x), Math.floor(tile.y)]).toEqual([column, row]);
      }
    }
  });

  it('zooms about a point, and follows with a lag that does not depend on the frame rate', () => {
    const { scene } = playground();
    const { camera } = scene;
    const under = camera.screenToTile({ x: 100, y: 50 });
    camera.zoomBy(4, { x: 100, y: 50 });
    expect(camera.tileToScreen(under)).toEqual({ x: 100, y: 50 });
    const node = scene.add();
    const [slow, fast] = [1, 10].map((frames) => {
      camera.follow(Object.assign(node, { x: 0 }), { lag: 0.5 });
      node.x = 10;
      for (let frame = 0; frame < frames; frame++) scene.prepareFrame(1, 0.5 / frames);
      return camera.centre.x;
    });
    expect([slow, fast]).toEqual([expect.closeTo(320 * (1 - 1 / Math.E)), expect.closeTo(slow)]);
  });
});

describe('what is drawn', () => {
  it('includes a tall tree whose base is below the screen', () => {
    const { scene } = playground();
    const plant = (name: string, height: number) =>
      scene.add({ name, ...scene.camera.screenToTile({ x: 400, y: 700 }), look: block(64, height) });
    plant('tree', 192);
    plant('bush', 99);
    expect(names(scene.view.visibleIn(scene.camera.view))).toEqual(['tree']);
  });

  it('puts an actor behind or before a long wall, with what it carries, wherever it stands', () => {
    const { scene } = playground();
    const actor = scene.add({ name: 'actor', look: block(32, 64) });
    scene.add({ name: 'wall', x: 10, y: 2.5, solid: { width: 20, depth: 1, height: 2 }, look: block(700, 400) });
    scene.add({ name: 'ground', x: 99, layer: -1, look: block(9, 9) });
    actor.add({ name: 'hat', z: 2, look: block(9, 9) });
    for (let x = 0.5; x < 19; x++) {
      actor.set({ x, y: 1.75 });
      expect(names(scene.view.visibleIn(EVERYWHERE))).toEqual(['ground', 'actor', 'hat', 'wall']);
      actor.set({ x, y: 3.25 });
      expect(names(scene.view.visibleIn(EVERYWHERE))).toEqual(['ground', 'wall', 'actor', 'hat']);
    }
  });

  it('is ordered from the top down by the front edge, and in a tie by the tree', () => {
    const { scene } = playground({ projection: topDown() });
    const look = block(9, 9);
    scene.add({ name: 'house', y: 2, solid: { width: 4, depth: 4, height: 1 }, look });
    for (const name of ['first', 'second']) scene.add({ name, y: 3, look });
    expect(names(scene.view.visibleIn(EVERYWHERE))).toEqual(['first', 'second', 'house']);
    scene.find('first').moveInto(scene.root);
    expect(names(scene.view.visibleIn(EVERYWHERE))).toEqual(['second', 'first', 'house']);
  });

  it('has a cached subtree as one node, whose bitmap only a change inside invalidates', () => {
    const { scene } = playground({ projection: topDown({ tileWidth: 10 }) });
    const group = scene.add().add({ name: 'group', cached: true });
    const [near, far] = [2, 1].map((y) => group.add({ name: `at ${y}`, y, look: block(4, 4), interactive: true }));
    const spoils = (change: () => void) => {
      const revisionNow = () => scene.view.visibleIn(EVERYWHERE) && scene.view.cacheOf(group).revision;
      const before = revisionNow();
      change();
      return revisionNow() !== before;
    };
    expect(names(scene.view.visibleIn(EVERYWHERE))).toEqual(['group']);
    expect([scene.view.cacheOf(group).extent, names(scene.view.cacheOf(group).parts())]).toEqual([
      { minX: -2, minY: 6, maxX: 2, maxY: 20 },
      ['at 1', 'at 2'],
    ]);
    expect(scene.view.pick({ x: 0, y: 8 })).toBe(far);
    const changes = [
      () => group.set({ x: 5 }),
      () => group.parent.set({ y: 1 }),
      () => far.set({ x: 1 }),
      () => group.parent.set({ scale: 2 }),
      () => near.dispose(),
      () => group.add(),
    ];
    expect(changes.map(spoils)).toEqual([false, false, true, true, true, true]);
  });

  it('agrees with a walk of the whole tree after any changes', () => {
    forAll(fc.tuple(fc.noBias(fc.integer()), fc.boolean()), 60, ([seed, isIsometric]) => {
      const random = new Random(seed);
      const scene = new Scene({ projection: isIsometric ? isometric() : topDown() });
      const pick = <T>(list: T[]) => list[random.below(list.length)];
      const below = (node: SceneNode): SceneNode[] => node.children.flatMap((child) => [child, ...below(child)]);
      const lineage = (node: SceneNode): SceneNode[] => (node ? [node, ...lineage(node.parent)] : []);
      const properties = () =>
        pick([
          { x: random.between(-9, 9), y: random.between(-9, 9) },
          { z: random.below(3) },
          { scale: random.between(0.5, 2) },
          { visible: random.chance(0.8) },
          { cached: random.chance(0.3) },
          { look: pick([undefined, block(40, 70)]) },
        ]);
      const change = () => {
        const [node, other] = [pick(below(scene.root)), pick([scene.root, ...below(scene.root)])];
        if (!node || random.chance(0.35))
          other.add({ name: `${random.below(1e9)}`, look: block(30, 30), x: random.between(-3, 3), ...properties() });
        else if (random.chance(0.07)) node.dispose();
        else if (random.chance(0.2) && !lineage(other).includes(node)) node.moveInto(other);
        else node.set(properties());
      };
      scene.root.addBehaviour({ update: change });
      for (let round = 0; round < 60; round++) {
        for (let count = random.below(4); count > 0; count--) change();
        scene.step(0.1);
        // A second step leaves nothing between two places.
        scene.pause();
        scene.step(0.1);
        scene.resume();
        const shown = below(scene.root).filter((node) => node.look && lineage(node).every(({ visible }) => visible));
        const drawn = scene.view.visibleIn(EVERYWHERE).flatMap((node) => scene.view.cacheOf(node)?.parts() ?? [node]);
        expect(names(drawn).sort()).toEqual(names(shown).sort());
        for (const node of shown) {
          const { x, y, z, scale } = node.worldTransform();
          const feet = scene.projection.toPixel(x, y, z);
          const head = { minX: feet.x, maxX: feet.x, minY: feet.y - 29 * scale, maxY: feet.y - 29 * scale };
          expect(scene.view.poseOf(node)).toMatchObject({ x: expect.closeTo(feet.x), y: expect.closeTo(feet.y) });
          expect(scene.view.visibleIn(head).includes(lineage(node).findLast(({ cached }) => cached) ?? node)).toBe(
            true,
          );
        }
      }
      scene.dispose();
    });
  });
});
