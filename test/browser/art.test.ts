import { describe, expect, it } from 'vitest';
import { SKIP_BROWSER } from '../support/browser.ts';
import { sharePage } from './shared-page.ts';

describe.skipIf(SKIP_BROWSER)('art in Chromium', () => {
  const page = sharePage();

  // This comes first, since `evaluate` counts as a gesture.
  it('drops a sound and holds a loop until the first gesture', async () => {
    const session = await page().context().newCDPSession(page());
    const expression = `{
      const mixer = new app.Mixer();
      const sound = new AudioBuffer({ length: 800, sampleRate: 8000 });
      app.log.push(mixer, mixer.play(sound), mixer.play(sound, { loop: true }));
      [mixer.isBlocked, app.log[1].isPlaying, app.log[2].isPlaying];
    }`;
    const { result } = await session.send('Runtime.evaluate', { expression, returnByValue: true });
    expect(result.value).toEqual([true, false, true]);
    await page().mouse.click(5, 5);
    const after = await page().evaluate(async () => {
      const [mixer, , music] = app.log as [InstanceType<typeof app.Mixer>, unknown, { isPlaying: boolean }];
      const sound = new AudioBuffer({ length: 80, sampleRate: 8000 });
      await new Promise<void>((onDone) => mixer.play(sound, { onDone }));
      const seen = [mixer.isBlocked, music.isPlaying];
      mixer.dispose();
      return [...seen, music.isPlaying];
    });
    expect(after).toEqual([false, true, false]);
  });

  it('loads a sound, and plays it at its volume until it is paused or stopped', async () => {
    // A tenth of a second at half of full level: 8 bits, mono, 8,000 samples a second.
    const header = '524946464403000057415645666d74201000000001000100401f0000401f0000010008006461746120030000';
    const wav = [...Buffer.from(header, 'hex'), ...Array(800).fill(192)];
    const seen = await page().evaluate(async (bytes) => {
      let analyser: AnalyserNode;
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode) analyser = connect.call(this, new AnalyserNode(this.context));
        return connect.call(this, target);
      };
      const mixer = new app.Mixer({ volume: 0.5 });
      const assets = new app.Assets({ fetch: async () => new Response(Uint8Array.from(bytes)) });
      const sound = await assets.define('sound', mixer.loader).load('sound', 'hum.wav');
      AudioNode.prototype.connect = connect;
      const samples = new Float32Array(32);
      /** Waits for a level, and gives the last that it heard. */
      const hear = async (wanted: number) => {
        const level = () => Math.round(Math.abs(samples[0]) * 100) / 100;
        for (let tries = 0; tries < 500; tries++) {
          await new Promise((resolve) => setTimeout(resolve, 10));
          analyser.getFloatTimeDomainData(samples);
          if (level() === wanted) break;
        }
        return level();
      };
      const owner = new app.Owner();
      const hum = mixer.play(sound, { loop: true, volume: 0.8, owner });
      const levels = [await hear(0.2)];
      hum.volume = 0.4;
      levels.push(await hear(0.1));
      owner.pause();
      levels.push(await hear(0));
      owner.resume();
      mixer.volume = 1;
      levels.push(await hear(0.2));
      hum.stop();
      levels.push(await hear(0));
      const held = owner.holdingCount + mixer.holdingCount;
      mixer.dispose();
      return { levels, held };
    }, wav);
    expect(seen).toEqual({ levels: [0.2, 0.1, 0, 0.2, 0], held: 0 });
  });

  it('draws a rotated frame as the upright one, with every flip and with a tint', async () => {
    const differences = await page().evaluate(() => {
      const { game, scene, pixels } = app.stage();
      const upright = app.image(60, 20, ['#f00', '#0f0', '#00f'], ['#ff0', '', '#0ff']);
      const sheet = app.image(30, 60, ['#000', '#ff0', '#f00'], ['#000', '', '#0f0'], ['#000', '#0ff', '#00f']);
      const frames = { a: { frame: { x: 10, y: 0, w: 60, h: 20 }, rotated: true } };
      const rotated = app.parseAtlas({ frames }, sheet).frames.get('a');
      const node = scene.add();
      return Array.from({ length: 16 }, (_, bits) => {
        app.tint(node, bits & 8 ? '#f80' : undefined);
        const [wanted, drawn] = [upright, rotated].map((source) => {
          node.look = app.sprite(source, { flipX: !!(bits & 1), flipY: !!(bits & 2), flipDiagonal: !!(bits & 4) });
          game.step();
          return pixels();
        });
        return app.difference(wanted, drawn);
      });
    });
    expect(differences).toEqual(Array(16).fill(0));
  });

  it.each([
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">',
    '\ufeff\r\n<?xml version="1.0"?>\r\n<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">',
  ])('loads an SVG sheet, case %#', async (start) => {
    const seen = await page().evaluate(async (svg) => {
      const { game, scene, colourAt } = app.stage();
      const image = await new app.Assets({ fetch: async () => new Response(svg) }).load('image', 'sheet.svg');
      scene.add({ look: app.sprite(image) });
      game.step();
      return [image.width, image.height, colourAt(190, 140), colourAt(210, 140)];
    }, `${start}<rect width="20" height="20" fill="#f00"/></svg>`);
    expect(seen).toEqual([40, 20, '#f00', '#fff']);
  });

  it('tints and flashes sprites, shapes and cached nodes, and only where they draw', async () => {
    const seen = await page().evaluate(() => {
      const { game, scene, colourAt } = app.stage({ background: '#00f' });
      const picture = app.sprite(app.image(40, 20, ['#8ff', '']));
      const shape = app.circle({ radius: 10, fill: '#8ff', anchor: { x: 1, y: 1 } });
      return [{ look: picture }, { look: shape }, { look: picture, cached: true }].map((options) => {
        const node = scene.add(options);
        const colours = [
          () => app.tint(node, '#f80'),
          () => app.flash(node, { seconds: 0.03 }),
          () => {},
          () => app.tint(node, undefined),
        ].map((change) => {
          change();
          game.step();
          return `${colourAt(190, 140)} ${colourAt(210, 140)}`;
        });
        node.dispose();
        return colours;
      });
    });
    expect(seen).toEqual(Array(3).fill(['#880 #00f', '#fff #00f', '#880 #00f', '#8ff #00f']));
  });

  it('makes one bitmap for a tinted frame, and no more than its bound for endless colours', async () => {
    const counts = await page().evaluate(() => {
      const { game, scene } = app.stage();
      const look = app.sprite(app.image(512, 512, ['#fff']));
      const nodes = [scene.add({ look }), scene.add({ look })];
      const countFor = (colourOf: (frame: number) => string) =>
        app.bitmapsMadeBy(() => {
          for (let frame = 0; frame < 24; frame++) {
            for (const node of nodes) app.tint(node, colourOf(frame));
            game.step();
          }
        }).length;
      return [countFor(() => 'red'), countFor((frame) => `rgb(${frame} 0 0)`)];
    });
    expect(counts).toEqual([1, 15]);
  });

  it.each([
    ['isometric', 8],
    ['isometric', 200],
    ['topDown', 8],
    ['topDown', 200],
  ] as const)('draws the fog of every tile in a %s scene of side %i', async (kind, side) => {
    const { wrong, states } = await page().evaluate(
      ([kind, side]) => {
        const { game, scene, colourAt } = app.stage({ projection: app[kind]({ tileWidth: 32 }) });
        const fog = new app.FogOfWar(new app.SightGrid(side, side));
        scene.add({ look: app.fogLayer(fog, { team: 3, color: '#00f', smooth: false }) });
        for (const back of [6, 2]) {
          fog.set(1, side - back, side - 4, { radius: 2, team: 3 });
          fog.update();
          scene.camera.lookAt({ x: side - back / 2 - 3, y: side - 4 });
          game.step();
        }
        const tiles = Array.from({ length: 81 }, (_, at) => ({
          x: side - 7.5 + (at % 9),
          y: side - 7.5 + Math.floor(at / 9),
        }));
        const stateOf = ({ x, y }) => (x > side || y > side ? 2 : fog.stateAt(3, x, y));
        const wrong = tiles.filter((tile) => {
          const { x, y } = scene.camera.tileToScreen(tile);
          return colourAt(x, y) !== ['#00f', '#66f', '#fff'][stateOf(tile)];
        });
        return { wrong, states: new Set(tiles.map(stateOf)).size };
      },
      [kind, side] as const,
    );
    expect({ wrong, states }).toEqual({ wrong: [], states: 3 });
  });

  it.each(['the canvas', 'its bitmaps'])('draws the same picture after a restore of %s', async (restored) => {
    const differences = await page().evaluate((restored) => {
      const { canvas, game, scene, pixels } = app.stage();
      const floor = new app.TileLayer({ width: 4, height: 4 });
      floor.fill(app.diamond('#0a0'));
      const look = app.sprite(app.image(20, 20, ['#f00']));
      scene.add({ look: floor, layer: -1 });
      scene.add({ x: -2, look, cached: true });
      app.tint(scene.add({ y: -2, look }), '#888');
      scene.add({ look: app.fogLayer(new app.FogOfWar(new app.SightGrid(2, 2)), { team: 0 }), layer: 1 });
      const bitmaps = app.bitmapsMadeBy(() => game.step());
      const before = pixels();
      const compare = () => {
        game.step();
        return app.difference(before, pixels());
      };
      // A page cannot make the browser lose a 2D context, so this does what a loss does.
      for (const bitmap of bitmaps) bitmap.getContext('2d').reset();
      const whileLost = compare();
      for (const target of restored === 'the canvas' ? [canvas] : bitmaps)
        target.dispatchEvent(new Event('contextrestored'));
      return [whileLost, compare()];
    }, restored);
    expect(differences).toEqual([255, 0]);
  });
});
