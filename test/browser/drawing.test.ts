import { describe, expect, it } from 'vitest';
import { SKIP_BROWSER } from '../support/browser.ts';
import { sharePage } from './shared-page.ts';

describe.skipIf(SKIP_BROWSER)('drawing in Chromium', () => {
  const page = sharePage();

  it('draws the nearer of two sprites on top, and the HUD over both', async () => {
    const colours = await page().evaluate(() => {
      const { game, scene, colourAt } = app.stage();
      scene.hud.add({ x: 190, y: 130, look: app.rectangle({ width: 4, height: 4, fill: '#0f0' }) });
      const blue = scene.add({ look: app.sprite(app.image(40, 60, ['#00f'])) });
      scene.add({ look: app.sprite(app.image(40, 60, ['#f00'])) });
      return [{ x: 0.2 }, { x: -0.2 }, { x: 0.2, alpha: 0.4 }].map((change) => {
        blue.set(change);
        game.step();
        return [colourAt(200, 130), colourAt(190, 130)];
      });
    });
    expect(colours).toEqual([
      ['#00f', '#0f0'],
      ['#f00', '#0f0'],
      ['#906', '#0f0'],
    ]);
  });

  it('passes an actor behind and before the whole length of a wall', async () => {
    const seen = await page().evaluate(() => {
      const { game, scene, colourAt } = app.stage();
      const solid = { width: 6, depth: 1, height: 2 };
      const actor = scene.add({ look: app.sprite(app.image(20, 60, ['#f00'])) });
      scene.add({ x: 3, y: 2.5, solid, look: app.box({ ...solid, fill: '#00f' }) });
      scene.camera.lookAt({ x: 3, y: 2.5 });
      const waist = (x: number, y: number) => {
        actor.set({ x, y });
        game.step();
        const foot = scene.camera.tileToScreen(actor);
        return colourAt(foot.x, foot.y - 30).replace(/#00[1-9a-f]/, 'wall');
      };
      return [[0.5, 2.5, 4.5, 5.3].map((x) => waist(x, 1.5)), [0.7, 2.5, 4.5, 5.5].map((x) => waist(x, 3.5))];
    });
    expect(seen).toEqual([Array(4).fill('wall'), Array(4).fill('#f00')]);
  });

  it('draws a tall tree whose base is below the screen, and culls one that is farther down', async () => {
    const seen = await page().evaluate(() => {
      const { game, scene, colourAt } = app.stage();
      const look = app.sprite(app.image(40, 192, ['#0f0']));
      for (const y of [400, 500]) scene.add({ ...scene.camera.screenToTile({ x: 200, y }), look });
      game.step();
      return [colourAt(200, 207), colourAt(200, 208), game.renderer.drawnCount];
    });
    expect(seen).toEqual(['#fff', '#0f0', 1]);
  });

  it('flips, turns and sizes a sprite', async () => {
    const corners = await page().evaluate(() => {
      const { game, scene, colourAt } = app.stage();
      const image = app.image(40, 20, ['#f00', '#0f0'], ['#00f', '#000']);
      const node = scene.add();
      const styles = [
        {},
        { flipX: true },
        { flipY: true },
        { flipDiagonal: true },
        { flipDiagonal: true, flipX: true },
      ];
      return [...styles, { angle: Math.PI / 2 }, { width: 8, height: 8 }].map((style) => {
        node.look = app.sprite(image, { anchor: { x: 0.5, y: 0.5 }, ...style });
        game.step();
        return [colourAt(195, 145), colourAt(205, 145), colourAt(195, 155), colourAt(205, 165)].join(' ');
      });
    });
    expect(corners).toEqual([
      '#f00 #0f0 #00f #fff',
      '#0f0 #f00 #000 #fff',
      '#00f #000 #f00 #fff',
      '#f00 #00f #0f0 #000',
      '#00f #f00 #000 #0f0',
      '#00f #f00 #000 #0f0',
      '#fff #fff #fff #fff',
    ]);
  });

  it('keeps every look inside its bounds, and hits it where it is painted', async () => {
    const faults = await page().evaluate(() => {
      const { game, scene, pixels } = app.stage({ background: undefined });
      const style = { fill: '#f00', stroke: '#00f', lineWidth: 2 };
      const ell = app.image(40, 40, ['#f00', ''], ['#f00', '#f00']);
      const layer = new app.TileLayer({ x: -1, width: 2, height: 1 });
      layer.set(-1, 0, app.diamond('#f00'));
      const looks = {
        sprite: app.sprite(ell, { angle: 1 }),
        animation: app.animation([ell]),
        rectangle: app.rectangle({ ...style, width: 60, height: 40, radius: 15 }),
        circle: app.circle({ ...style, radius: 30 }),
        polygon: app.polygon({
          ...style,
          points: [
            { x: 0, y: -40 },
            { x: 30, y: 30 },
            { x: 0, y: 0 },
            { x: -30, y: 30 },
          ],
        }),
        groundTile: app.groundTile(style),
        box: app.box({ ...style, width: 2 }),
        text: app.text('<b>Wrapped</b> text, jumpy', { size: 20, stroke: '#000', lineWidth: 6, maxWidth: 90 }),
        layer,
      };
      const node = scene.add({ interactive: true, hitTest: 'pixel' });
      return Object.entries(looks).flatMap(([name, look]) => {
        node.look = look;
        game.step();
        const data = pixels();
        const { minX, minY, maxX, maxY } = look.boundsIn(scene.projection);
        const counts = { painted: 0, outside: 0, wrongHits: 0 };
        for (let y = 50; y < 250; y++) {
          for (let x = 100; x < 300; x++) {
            const alphaAt = (offset: number) => data[4 * (y * 400 + x + offset) + 3];
            const isInside = x + 1 > 200 + minX && x < 200 + maxX && y + 1 > 150 + minY && y < 150 + maxY;
            if (alphaAt(0) > 0) counts[isInside ? 'painted' : 'outside']++;
            if (x % 7 > 0 || y % 7 > 0) continue;
            const around = [0, -2, 2, -800, 800].map(alphaAt);
            const isHit = scene.pick({ x: x + 0.5, y: y + 0.5 }) === node;
            if (around.every((alpha) => alpha === (isHit ? 0 : 255))) counts.wrongHits++;
          }
        }
        return counts.painted > 500 && counts.outside + counts.wrongHits === 0 ? [] : [{ name, ...counts }];
      });
    });
    expect(faults).toEqual([]);
  });

  it('reports a look that throws once, and draws the rest unharmed', async () => {
    const seen = await page().evaluate(() => {
      const { game, scene, colourAt } = app.stage();
      game.on('error', (error) => app.log.push(String(error)));
      const draw = (context: CanvasRenderingContext2D) => {
        context.globalAlpha = 0.1;
        context.save();
        context.beginPath();
        context.clip();
        context.save();
        throw new Error('broken');
      };
      scene.add({ look: { boundsIn: () => ({ minX: 0, minY: 0, maxX: 1, maxY: 1 }), draw } });
      scene.add({ x: 0.1, look: app.sprite(app.image(40, 60, ['#f00'])) });
      game.step();
      return [app.step(), colourAt(200, 130)];
    });
    expect(seen).toEqual([['Error: broken'], '#f00']);
  });

  it('draws an overlay in CSS pixels until it is removed, with no game', async () => {
    const colours = await page().evaluate(() => {
      const canvas = document.createElement('canvas');
      const renderer = new app.Renderer(canvas, { pixelRatio: 2 });
      const scene = new app.Scene();
      const alphas = () => {
        renderer.draw(scene);
        return [19, 20].map((x) => canvas.getContext('2d').getImageData(x, 0, 1, 1).data[3]);
      };
      const remove = renderer.addOverlay((context) => context.fillRect(0, 0, 10, 10));
      const shown = alphas();
      remove();
      return [shown, alphas(), scene.camera.width];
    });
    expect(colours).toEqual([[255, 0], [0, 0], 300]);
  });

  describe('the canvas', () => {
    it('follows the device scale without growing, and is left as it was found', async () => {
      await page().evaluate(() => {
        const { scene } = app.stage();
        scene.add({ x: 0.013, look: app.rectangle({ width: 20, height: 20, fill: '#000' }) });
      });
      const session = await page().context().newCDPSession(page());
      for (const ratio of [2, 1.5, 3, 1]) {
        const metrics = { width: 800, height: 600, deviceScaleFactor: ratio, mobile: false };
        await session.send('Emulation.setDeviceMetricsOverride', metrics);
        await page().waitForFunction((ratio) => devicePixelRatio === ratio, ratio);
        const seen = await page().evaluate(() => {
          const { game, canvas, scene, pixels } = app.stages[0];
          game.step();
          const reds = pixels().filter((_, index) => index % 4 === 0);
          game.step(3);
          const sizes = [canvas.width, canvas.clientWidth, canvas.clientHeight, scene.camera.width];
          return [...sizes, reds.filter((red) => red === 0).length, new Set(reds).size];
        });
        expect(seen).toEqual([400 * ratio, 400, 300, 400, (20 * ratio) ** 2, 2]);
      }
      const left = await page().evaluate(() => {
        const { game, canvas } = app.stage({ pixelRatio: 2 });
        game.dispose();
        return [canvas.width, canvas.height, canvas.style.cssText];
      });
      expect(left).toEqual([400, 300, 'display: block;']);
    });

    it('takes a new size in the first frame, from CSS or from its attributes', async () => {
      const sizes = await page().evaluate(() => {
        const { game, canvas, scene, colourAt } = app.stage({ pixelRatio: 2 });
        scene.hud.add({ anchor: { x: 1, y: 1 }, look: app.rectangle({ width: 8, height: 8, fill: '#f00' }) });
        const changes = [
          () => Object.assign(canvas, { width: 200, height: 100 }),
          () => Object.assign(canvas.style, { width: '75%' }),
          () => Object.assign(canvas.style, { height: '120px', padding: '10px', boxSizing: 'border-box' }),
          () => Object.assign(canvas.style, { display: 'none' }),
        ];
        return changes.map((change) => {
          change();
          game.step();
          const { width, height } = scene.camera;
          return [width, height, canvas.width, canvas.height, colourAt(width - 1, height - 1)];
        });
      });
      expect(sizes).toEqual([
        [200, 100, 400, 200, '#f00'],
        [600, 300, 1200, 600, '#f00'],
        [580, 100, 1160, 200, '#f00'],
        [580, 100, 1160, 200, '#f00'],
      ]);
    });

    it.each([
      ['display: flex', ''],
      ['display: flex; height: 200px', 'flex: 1'],
      ['display: grid', 'width: 100%; height: 100%'],
      ['width: 333px', 'max-width: 100%'],
      ['float: left', 'width: 100%'],
    ])('is laid out inside { %s } as it would be with no renderer', async (outer, css) => {
      const [ours, plain] = await page().evaluate(
        ([outer, css]) => {
          const { game, canvas } = app.stage({ pixelRatio: 1.7, css });
          const plain = Object.assign(document.createElement('canvas'), { width: 400, height: 300 });
          plain.style.cssText = `display: block; ${css}`;
          return [canvas, plain].map((each) => {
            const parent = document.createElement('div');
            parent.style.cssText = outer;
            parent.append(each);
            document.body.replaceChildren(parent);
            game.step(5);
            return [each.clientWidth, each.clientHeight];
          });
        },
        [outer, css],
      );
      expect(ours).toEqual(plain);
    });
  });

  describe('a cached node', () => {
    it('looks the same, is drawn again only when it changes, and is freed', async () => {
      const seen = await page().evaluate(() => {
        const { game, scene, pixels } = app.stage({ pixelRatio: 2, smoothing: false });
        const look = app.counted(app.sprite(app.image(20, 40, ['#f00', '#00f'])));
        const group = scene.add({ x: 1 });
        const [child] = [1, 0.5, -1].map((x) => group.add({ x, look, alpha: 0.8 }));
        const changes = [
          () => {},
          () => group.set({ x: 2 }),
          () => scene.camera.pan(13, 7),
          () => child.set({ y: 1 }),
          () => scene.camera.zoomBy(1.5),
          () => child.dispose(),
        ];
        const results = changes.map((change) => {
          group.cached = true;
          game.step();
          look.count = 0;
          change();
          game.step(3);
          const [count, cached] = [look.count, pixels()];
          group.cached = false;
          game.step();
          return [count, app.difference(cached, pixels()) <= 2];
        });
        group.cached = true;
        game.step();
        const held = game.renderer.cacheBytes;
        group.dispose();
        return { results, isHeld: held > 0, left: game.renderer.cacheBytes };
      });
      expect(seen).toEqual({ results: [0, 0, 0, 3, 3, 2].map((count) => [count, true]), isHeld: true, left: 0 });
    });

    it('is drawn directly if it does not fit in the bound, and takes the room of one that has left the screen', async () => {
      const seen = await page().evaluate(() => {
        const { game, scene, colourAt } = app.stage({ projection: app.topDown(), maxCacheBytes: 20_000 });
        const looks = [0, 1].map(() => app.counted(app.rectangle({ width: 60, height: 60, fill: '#f00' })));
        const [first] = looks.map((look, index) => scene.add({ x: 3 * index, look, cached: true }));
        game.step(5);
        const crowded = [...looks.map(({ count }) => count), colourAt(200, 150), colourAt(296, 150)];
        first.x = -100;
        game.step(10);
        return [crowded, looks[1].count, game.renderer.cacheBytes];
      });
      expect(seen).toEqual([[1, 5, '#f00', '#f00'], 7, 64 * 64 * 4]);
    });
  });
});
