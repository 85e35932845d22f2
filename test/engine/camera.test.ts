import { expect, it } from 'vitest';
import { cameraBounds, isometric, topDown } from 'wayfield/engine';
import { CameraSnap } from '../../src/engine/draw/camera-snap.ts';
import { seeded } from './behaviours/field.ts';
import { playground } from './playground.ts';

const MAP = { minX: 0, minY: 0, maxX: 100, maxY: 50 };

it('a followed node stands still on the screen at any steady speed, and the ground never steps back', () => {
  const random = seeded(1);
  for (let trial = 0; trial < 40; trial++) {
    const { game, scene } = playground({ projection: trial % 2 ? isometric() : topDown() });
    const [speed, scale] = trial === 0 ? [4.3, 3] : [8 * random(), 0.5 + 5 * random()];
    let velocity = speed;
    const node = scene.add({
      behaviours: [{ update: (node, seconds) => node.set({ x: node.x + velocity * seconds }) }],
    });
    scene.camera.follow(node, { lag: 0.2 });
    const snap = new CameraSnap();
    const places = new Set<string>();
    let ground = -Infinity;
    for (let frame = 0; frame < 500; frame++) {
      if (frame === 320) velocity = 0;
      game.loop.advance(trial < 10 ? 1 / 60 : (1 + random()) / 90);
      const centre = snap.centreOf(scene, scale);
      const { x, y } = scene.view.poseOf(node);
      if (frame >= 200 && frame < 320)
        places.add(`${Math.round(x * scale) - centre.x},${Math.round(y * scale) - centre.y}`);
      if (centre.x < ground || Math.abs(centre.x - scene.camera.centre.x * scale) > 1.1) expect.fail(`frame ${frame}`);
      ground = centre.x;
    }
    expect(places.size).toBe(1);
  }
});

it('bounds hold through every way of moving the camera, and centre a map that is smaller than the screen', () => {
  const random = seeded(2);
  const { game, scene } = playground({ projection: topDown({ tileWidth: 10 }) });
  const { camera } = scene;
  const hero = scene.add({ behaviours: [cameraBounds(MAP)] });
  const anywhere = () => ({ x: 300 * random() - 100, y: 300 * random() - 100 });
  const moves = [
    () => camera.lookAt(anywhere()),
    () => camera.pan(4000 * random() - 2000, 4000 * random() - 2000),
    () => camera.zoomBy((0.3 + 3 * random()) / camera.zoom, anywhere()),
    () => Object.assign(camera, { zoom: 0.3 + 3 * random() }),
    () => camera.resize(1200 * random(), 900 * random()),
    () => camera.follow(hero, { lag: random() }),
    () => hero.set(anywhere()),
    () => game.step(),
  ];
  for (let count = 0; count < 500; count++) {
    moves[Math.floor(random() * moves.length)]();
    const { minX, minY, maxX, maxY } = camera.view;
    for (const [min, max, size] of [
      [minX, maxX, 1000],
      [minY, maxY, 500],
    ]) {
      if (max - min > size) expect(min + max).toBeCloseTo(size);
      else expect(Math.max(-min, max - size)).toBeLessThan(1e-9);
    }
  }
  hero.dispose();
  camera.lookAt({ x: -9, y: -9 });
  expect(camera.centre).toEqual({ x: -90, y: -90 });
});

it('on an isometric map a followed node shows in every corner, and a pan cannot leave the map behind', () => {
  const { scene } = playground();
  const { camera } = scene;
  scene.root.addBehaviour(cameraBounds(MAP, { margin: 20 }));
  const onScreen = [0, 100].flatMap((x) =>
    [0, 50].map((y) => {
      camera.follow(scene.add({ x, y }));
      return camera.tileToScreen({ x, y });
    }),
  );
  expect(onScreen.map(({ x, y }) => `${x},${y}`)).toEqual(['400,20', '20,300', '780,300', '400,580']);
  for (const dx of [-1e5, 1e5]) {
    for (const dy of [-1e5, 1e5]) {
      camera.pan(dx, dy);
      const { x, y } = camera.screenToTile({ x: dx < 0 ? 700 : 100, y: dy < 0 ? 500 : 100 });
      expect([x > 0 && x < 100, y > 0 && y < 50]).toEqual([true, true]);
    }
  }
});
