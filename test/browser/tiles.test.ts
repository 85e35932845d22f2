import { describe, expect, it } from 'vitest';
import { SKIP_BROWSER } from '../support/browser.ts';
import { sharePage } from './shared-page.ts';

describe.skipIf(SKIP_BROWSER)('a tile layer in Chromium', () => {
  const page = sharePage();

  it.each(['isometric', 'topDown'] as const)('has no seams in %s at any zoom or pixel ratio', async (kind) => {
    const seams = await page().evaluate((kind) => {
      // In the sheet the tile is framed in red, which must not bleed in.
      const sheet = app.image(90, 90, ['#f00', '#f00', '#f00'], ['#f00', '#0f0', '#f00'], ['#f00', '#f00', '#f00']);
      const frame = kind === 'topDown' ? app.cutSheet(sheet, { width: 30, height: 30 })[1][1] : app.diamond('#0f0');
      const tiles = [frame, { frames: [frame], flipX: true }, frame];
      const layer = new app.TileLayer({ x: -100, y: -100, width: 200, height: 200 });
      layer.fill((x, y) => tiles[(x + y + 200) % 3]);
      const projection = kind === 'topDown' ? app.topDown({ tileWidth: 30 }) : app.isometric();
      return [1, 1.25, 2].flatMap((pixelRatio) => {
        const { game, scene, pixels } = app.stage({ projection, pixelRatio, css: 'width: 161px; height: 91px' });
        scene.add({ look: layer });
        return [0.043, 0.11, 0.23, 0.37, 0.5, 0.73, 1, 1.37, 2.9, 17.3].flatMap((zoom) => {
          scene.camera.zoom = zoom;
          scene.camera.lookAt({ x: 0.013, y: -0.031 });
          game.step();
          const count = pixels().filter((value, index) => index % 4 === 0 && value > 1).length;
          return count > 0 ? [{ pixelRatio, zoom, count }] : [];
        });
      });
    }, kind);
    expect(seams).toEqual([]);
  });

  it('shows no overlap of tiles or chunks when it is translucent', async () => {
    const spreads = await page().evaluate(() => {
      const { game, scene, pixels } = app.stage({ pixelRatio: 1.25 });
      const layer = new app.TileLayer({ x: -40, y: -40, width: 80, height: 80 });
      layer.fill(app.diamond('#0008'));
      scene.add({ look: layer, alpha: 0.8 });
      return [0.31, 0.83, 1.71].map((zoom) => {
        scene.camera.zoom = zoom;
        game.step();
        const reds = [...new Set(pixels().filter((_, index) => index % 4 === 0))];
        return Math.max(...reds) - Math.min(...reds);
      });
    });
    expect(Math.max(...spreads)).toBeLessThanOrEqual(2);
  });

  it('puts each tile on the cell that the camera finds there', async () => {
    const wrong = await page().evaluate(() => {
      const colours = ['#f00', '#0f0', '#00f'];
      const indexOf = (x: number, y: number) => (x + 2 * y + 300) % 3;
      return [app.isometric(), app.topDown()].flatMap((projection) => {
        const { game, scene, colourAt } = app.stage({ projection });
        const tiles = colours.map((c) => (projection.kind === 'isometric' ? app.diamond(c) : app.image(32, 32, [c])));
        const layer = new app.TileLayer({ x: -40, y: -40, width: 80, height: 80 });
        layer.fill((x, y) => tiles[indexOf(x, y)]);
        scene.add({ look: layer });
        return [0.3, 0.6, 1.2].flatMap((zoom) => {
          scene.camera.zoom = zoom;
          game.step();
          const cells = [-3, -1, 0, 1].flatMap((x) => [-2, 0, 1].map((y) => ({ x, y, zoom })));
          return cells.filter(({ x, y }) => {
            const screen = scene.camera.tileToScreen({ x: x + 0.5, y: y + 0.5 });
            return colourAt(screen.x, screen.y) !== colours[indexOf(x, y)];
          });
        });
      });
    });
    expect(wrong).toEqual([]);
  });

  it('carries oversized, moved, flipped and animated tiles across chunks, and shows an edit at once', async () => {
    const seen = await page().evaluate(() => {
      const { game, scene, colourAt } = app.stage({ projection: app.topDown() });
      const layer = new app.TileLayer({ x: -1000, y: -1000, width: 2000, height: 2000 });
      scene.add({ look: layer });
      game.step();
      layer.set(-1, 0, { frames: [app.image(64, 96, ['#f00', '#0f0'])], flipX: true, offset: { x: 4, y: -2 } });
      layer.set(-1, -1, app.image(32, 32, ['#00f']));
      layer.set(3, 3, { frames: [app.image(32, 32, ['#000']), app.image(32, 32, ['#ff0'])] });
      game.step();
      const big = [colourAt(172, 84), colourAt(172, 83), colourAt(235, 179), colourAt(236, 179), colourAt(180, 130)];
      const blinking = [0, 6, 6].map((steps) => {
        game.step(steps);
        return colourAt(300, 250);
      });
      layer.set(-1, 0, undefined);
      game.step();
      return [big, blinking, [colourAt(235, 100), colourAt(180, 130)]];
    });
    expect(seen).toEqual([
      ['#0f0', '#fff', '#f00', '#fff', '#0f0'],
      ['#000', '#ff0', '#000'],
      ['#fff', '#00f'],
    ]);
  });

  it('stays in its bound, draws no tile twice for a still view at any zoom, and is freed', async () => {
    const seen = await page().evaluate(() => {
      const { game, scene, colourAt } = app.stage({ css: 'width: 800px; height: 600px' });
      const tile = app.diamond('#0f0');
      const layer = new app.TileLayer({ width: 128, height: 128, maxCacheBytes: 2_000_000 });
      layer.fill(tile);
      const node = scene.add({ look: layer });
      scene.camera.lookAt({ x: 64, y: 64 });
      const results = [1, 0.4, 1 / 64].map((zoom) => {
        scene.camera.zoom = zoom;
        const [first, later] = [1, 3].map((steps) => app.countStamps([tile], () => game.step(steps)));
        return [first > 0, later, layer.cacheBytes <= 2_000_000, colourAt(400, 300)];
      });
      node.dispose();
      return [results, layer.cacheBytes];
    });
    expect(seen).toEqual([Array(3).fill([true, 0, true, '#0f0']), 0]);
  });

  it('copies tiny tiles to the same picture as it draws of images that it may not read', async () => {
    const { difference, copied, drawn } = await page().evaluate(() => {
      const { game, scene, pixels } = app.stage({ projection: app.topDown() });
      const sheet = app.image(32, 32, ['#f00', '#00f8'], ['', '#0f0']);
      const tiles = [sheet, { frames: [sheet], flipX: true }, { frames: [sheet], width: 64, height: 64 }];
      scene.camera.zoom = 1 / 16;
      const show = () => {
        const layer = new app.TileLayer({ x: -30, y: -30, width: 60, height: 60 });
        layer.fill((x, y) => tiles[(x * x + y + 30) % 3]);
        const node = scene.add({ look: layer });
        const count = app.countStamps([sheet], () => game.step());
        node.dispose();
        return { count, picture: pixels() };
      };
      const readable = show();
      const { prototype } = OffscreenCanvasRenderingContext2D;
      const { getImageData } = prototype;
      prototype.getImageData = () => {
        throw new DOMException('tainted', 'SecurityError');
      };
      const foreign = show();
      prototype.getImageData = getImageData;
      const difference = app.difference(readable.picture, foreign.picture);
      return { difference, copied: readable.count, drawn: foreign.count };
    });
    expect(difference).toBeLessThanOrEqual(2);
    expect(copied).toBe(3);
    expect(drawn).toBeGreaterThan(3600);
  });

  it('fills the screen when its node is turned and scaled', async () => {
    const gaps = await page().evaluate(() => {
      const { game, scene, pixels } = app.stage({ projection: app.topDown() });
      const layer = new app.TileLayer({ x: -50, y: -50, width: 100, height: 100 });
      layer.fill(app.image(32, 32, ['#0f0']));
      const node = scene.add({ x: 12, y: -9, look: layer, scale: 0.8 });
      return [0.7, Math.PI / 2, Math.PI].map((rotation) => {
        node.rotation = rotation;
        game.step();
        return pixels().filter((value, index) => index % 4 === 0 && value > 1).length;
      });
    });
    expect(gaps).toEqual([0, 0, 0]);
  });

  it('draws only the tiles near an edit, and ends with the picture that a fresh layer has', async () => {
    const seen = await page().evaluate(() => {
      const { game, scene, pixels } = app.stage();
      const tiles = [app.diamond('#0f0'), app.diamond('#00f8'), app.image(70, 100, ['#f00', ''])];
      const cells = [-9, -8, -1, 0, 1, 7, 8].map((x) => [x, (x * 3) % 5]);
      return [1, 0.5, 0.125].map((zoom) => {
        const layers = [0, 1].map(() => new app.TileLayer({ x: -40, y: -40, width: 80, height: 80 }));
        for (const layer of layers) layer.fill(tiles[0]);
        const node = scene.add({ look: layers[0] });
        scene.camera.zoom = zoom;
        game.step();
        const counts = [2, 1, -1].flatMap((kind) =>
          cells.map(([x, y]) => {
            for (const layer of layers) layer.set(x, y + (kind % 2), tiles[kind]);
            return app.countStamps(tiles, () => game.step());
          }),
        );
        const edited = pixels();
        node.look = layers[1];
        game.step();
        const difference = app.difference(edited, pixels());
        node.dispose();
        return { difference, most: Math.max(...counts) };
      });
    });
    expect(seen.map(({ difference }) => difference)).toEqual([0, 0, 0]);
    expect(Math.max(...seen.map(({ most }) => most))).toBeLessThan(250);
  });
});
