import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Assets, Owner } from 'wayfield/engine';
import { loadTiledMap } from 'wayfield/maps';
import { atlasOf, deferred, flaky, held, serve, settle } from './site.ts';

describe('kinds', () => {
  it('loads JSON, bytes, an image and an atlas, whose image is relative to it', async () => {
    const { assets } = await serve({
      'a.json': '\uFEFF{"name":"é"}',
      'b.bin': Uint8Array.of(0, 255),
      'art/hero.json': atlasOf('../hero.png'),
      'hero.png': '8x4',
    });
    expect(await assets.load('json', 'a.json')).toEqual({ name: 'é' });
    expect(await assets.load('binary', 'b.bin')).toEqual(Uint8Array.of(0, 255));
    const atlas = await assets.load('atlas', 'art/hero.json');
    expect(atlas.image).toMatchObject({ width: 8, height: 4 });
    expect(atlas.frames.get('idle').image).toBe(await assets.load('image', 'hero.png'));
  });

  it('takes a kind of the user, which can read, and load what it depends on', async () => {
    const site = await serve({ 'fonts/a.txt': 'a.png', 'fonts/a.png': '2x2' }, { concurrency: 1 });
    const assets = site.assets.define('font', {
      load: async ({ read, load }) => ({ page: await load('image', new TextDecoder().decode(await read())) }),
      free: () => site.closed.push('font'),
    });
    const owner = new Owner();
    expect((await assets.load('font', 'fonts/a.txt', { owner })).page.width).toBe(2);
    owner.drop();
    expect(site.closed).toEqual(['font', 'fonts/a.png']);
  });

  it("loads a Tiled map and its tileset through the queue, with the user's reader", async () => {
    const size = 'tilewidth="8" tileheight="8"';
    const mapOf = (tileset: string) =>
      `<map orientation="isometric" width="2" height="1" ${size}><tileset firstgid="1" source="${tileset}"/>
        <layer name="ground" width="2" height="1"><data encoding="csv">0,1</data></layer></map>`;
    const tileset = `<tileset name="grass" ${size} tilecount="1" columns="1"><image source="g.png" width="8" height="8"/></tileset>`;
    const files = {
      'maps/a.tmx': mapOf('../my tiles.tsx'),
      'my tiles.tsx': flaky([503], tileset),
      'b.tmx': mapOf('gone.tsx'),
    };
    const { assets, requests } = await serve(files, { loadTiledMap, concurrency: 1 });
    const map = await assets.load('map', 'maps/a.tmx');
    expect([...map.tileLayers[0].tiles()]).toMatchObject([{ x: 1, y: 0, gid: 1 }]);
    expect(map.tilesets[0].name).toBe('grass');
    expect(requests).toEqual(['maps/a.tmx', 'my tiles.tsx', 'my tiles.tsx']);
    await expect(assets.load('map', 'b.tmx')).rejects.toThrow(/b\.tmx.*gone\.tsx.*HTTP 404/);
  });

  it('says which option is missing', async () => {
    const { assets } = await serve({ 'a.png': '1x1' }, { decodeImage: undefined });
    await expect(assets.load('map', 'a.tmx')).rejects.toThrow(/a\.tmx: .*loadTiledMap, from 'wayfield\/maps'/);
    await expect(assets.load('image', 'a.png')).rejects.toThrow(/a\.png: .*decodeImage/);
  });

  it('gives an injected fetch absolute URLs', async () => {
    const assets = new Assets({ baseUrl: 'art/', fetch: async (url) => Response.json(url) });
    expect(await assets.load('json', 'a.json')).toBe('file:///art/a.json');
  });
});

describe('the queue', () => {
  it('goes by priority, then in order, and a second user can raise a priority', async () => {
    const { assets, requests } = await serve({ a: '1', b: '1', c: '1', d: '1', e: '1' }, { concurrency: 1 });
    const priorities = Object.entries({ a: -1, b: 0, c: 5, d: 0, e: 0 });
    const loads = priorities.map(([url, priority]) => assets.load('json', url, { priority }));
    await Promise.all([
      ...loads,
      assets.load('json', 'e', { priority: 3 }),
      assets.load('json', 'c', { priority: -9 }),
    ]);
    expect(requests).toEqual(['c', 'e', 'b', 'd', 'a']);
  });

  it('gives a dependency the priority of what needs it, also one raised later', async () => {
    const gate = held();
    const { assets, requests } = await serve({ gate, other: '1', part: '1' }, { concurrency: 1 });
    const bundles = assets.define('bundle', { load: ({ load }) => load('json', 'part') });
    const loads = [assets.load('json', 'gate', { priority: 9 }), assets.load('json', 'other', { priority: 1 })];
    bundles.load('bundle', 'x');
    const response = await gate.asked;
    loads.push(bundles.load('bundle', 'x', { priority: 2 }));
    response.end('1');
    await Promise.all(loads);
    expect(requests).toEqual(['gate', 'part', 'other']);
  });

  it('runs as many requests at once as it may, and no more', async () => {
    let running = 0;
    let most = 0;
    const request = async () => {
      most = Math.max(most, ++running);
      await settle();
      running--;
    };
    const assets = new Assets({ concurrency: 3 }).define('job', { load: ({ enqueue }) => enqueue(request) });
    await Promise.all(Array.from({ length: 20 }, (_, index) => assets.load('job', `${index}`)));
    expect(most).toBe(3);
  });

  it('loads atlases that share an image with one slot', async () => {
    const files = { a: atlasOf('p.png'), b: atlasOf('p.png'), 'p.png': '4x4' };
    const { assets, requests } = await serve(files, { concurrency: 1 });
    const [a, b] = await Promise.all([assets.load('atlas', 'a'), assets.load('atlas', 'b')]);
    expect(a.image).toBe(b.image);
    expect(requests).toEqual(['a', 'b', 'p.png']);
  });

  it('counts the calls of a batch, without dependencies, and starts again when idle', async () => {
    const { assets } = await serve({ a: atlasOf('p.png'), 'p.png': '4x4', b: '1', c: '1' }, { concurrency: 1 });
    const ratios: number[] = [];
    assets.on('progress', ({ ratio }) => ratios.push(ratio));
    const owner = new Owner();
    assets.load('json', 'cancelled', { owner });
    const loads = [assets.load('atlas', 'a'), assets.load('json', 'missing'), assets.load('json', 'b')];
    expect(assets.progress).toEqual({ loaded: 0, failed: 0, total: 4, ratio: 0 });
    owner.drop();
    await Promise.allSettled(loads);
    expect(ratios).toEqual([0, 1 / 3, 2 / 3, 1]);
    await assets.load('json', 'b');
    expect(assets.progress).toEqual({ loaded: 2, failed: 1, total: 3, ratio: 1 });
    await assets.load('json', 'c');
    expect(assets.progress).toEqual({ loaded: 1, failed: 0, total: 1, ratio: 1 });
  });
});

describe('failures', () => {
  it('retries a transient failure, as often as it is allowed to', async () => {
    const { assets, requests } = await serve({ a: flaky([0, 429], '7'), b: flaky([500, 408, 503], '8') });
    expect(await assets.load('json', 'a')).toBe(7);
    await expect(assets.load('json', 'b')).rejects.toThrow('/b: HTTP 503');
    expect(await assets.load('json', 'b')).toBe(8);
    expect(requests.join('')).toBe('aaabbbb');
  });

  it('doubles the pause, holds no slot during it, and leaves no timer when cancelled', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const times: number[] = [];
    const start = Date.now();
    const fetch = async (url: string) => {
      if (url.endsWith('good')) return Response.json(1);
      times.push(Date.now() - start);
      throw new Error('offline');
    };
    const assets = new Assets({ fetch, concurrency: 1, retries: 9, retryDelayMs: 1000 });
    assets.load('json', 'bad');
    expect(await assets.load('json', 'good')).toBe(1);
    await vi.advanceTimersByTimeAsync(8000);
    expect(times).toEqual([0, 1000, 3000, 7000]);
    assets.clear();
    expect(vi.getTimerCount()).toBe(0);
  });

  it('names the URL, asks once for a permanent failure, holds nothing, and goes on', async () => {
    const files = { text: 'oops', atlas: atlasOf('gone.png'), good: '1' };
    const { assets, baseUrl, requests } = await serve(files, { concurrency: 1 });
    const owner = new Owner();
    const results = await Promise.allSettled([
      assets.load('json', 'missing', { owner }),
      assets.load('image', 'text', { owner }),
      assets.load('atlas', 'atlas', { owner }),
      assets.load('atlas', 'good', { owner }),
      assets.load('json', 'good', { owner }),
    ]);
    expect(results.map((result) => (result.status === 'rejected' ? result.reason.message : result.value))).toEqual([
      `Assets.load: json ${baseUrl}missing: HTTP 404`,
      `Assets.load: image ${baseUrl}text: not an image`,
      `Assets.load: atlas ${baseUrl}atlas: image ${baseUrl}gone.png: HTTP 404`,
      `Assets.load: atlas ${baseUrl}good: parseAtlas: meta.image must be a file name, got undefined`,
      1,
    ]);
    expect([requests.length, assets.size, owner.holdingCount]).toEqual([6, 1, 1]);
  });

  it('frees the image of an atlas that turns out broken', async () => {
    const { assets, closed } = await serve({ a: atlasOf('p.png'), 'p.png': '2x2' });
    await expect(assets.load('atlas', 'a')).rejects.toThrow('frames["idle"].frame.w');
    expect([closed, assets.size]).toEqual([['p.png'], 0]);
  });

  it('rejects assets that depend on each other', async () => {
    const assets = new Assets().define('ring', {
      load: ({ url, load }) => load('ring' as never, url.endsWith('a') ? 'b' : 'a'),
    });
    const results = await Promise.allSettled([assets.load('ring', 'a'), assets.load('ring', 'b')]);
    for (const result of results)
      expect(String((result as PromiseRejectedResult).reason)).toContain('depends on itself');
    expect(assets.size).toBe(0);
  });

  it('reports a free that throws, and frees the rest', async () => {
    const { assets, closed } = await serve({ p: '1x1' });
    const errors: unknown[] = [];
    assets.on('error', (error) => errors.push(String(error)));
    await assets.define('bad', { load: ({ load }) => load('image', 'p'), free: () => JSON.parse('') }).load('bad', 'x');
    assets.clear();
    expect([errors, closed]).toEqual([[expect.stringContaining('SyntaxError')], ['p']]);
  });

  it.each<[string, (assets: Assets) => unknown]>([
    ['new Assets: concurrency must be at least 1, got 0', () => new Assets({ concurrency: 0 })],
    ['new Assets: retries must be', () => new Assets({ retries: -1 })],
    ['new Assets: fetch must be a function, got 1', () => new Assets({ fetch: 1 as never })],
    ["Assets.load: kind must be one of 'image', ", (assets) => assets.load('sound' as never, 'a')],
    ['Assets.load: url must be a string, got undefined', (assets) => assets.load('json', undefined)],
    ['Assets.load: url must be a URL', (assets) => assets.load('json', 'http://')],
    ['Assets.load: priority must be', (assets) => assets.load('json', 'a', { priority: NaN })],
    ['Assets.load: owner must be', (assets) => assets.load('json', 'a', { owner: {} as never })],
    ['Assets.load: signal must be', (assets) => assets.load('json', 'a', { signal: {} as never })],
    ['Assets.define: kind must be a new name, got "json"', (assets) => assets.define('json', { load() {} })],
    ['Assets.define: loader must be an object', (assets) => assets.define('a', undefined)],
  ])('%s', (message, call) => {
    const assets = new Assets();
    expect(() => call(assets)).toThrow(message);
    expect(assets.size).toBe(0);
  });
});

describe('users', () => {
  it('share one copy, however its URL is spelt, until the last goes', async () => {
    const { assets, baseUrl, requests, closed } = await serve({ p: '4x4', a: atlasOf('p') });
    const [first, second, third] = [new Owner(), new Owner(), new Owner()];
    const loading = assets.load('image', 'p', { owner: first });
    expect(assets.get('image', 'p')).toBeUndefined();
    const image = await assets.load('image', `${baseUrl}x/../p`, { owner: second });
    expect(await loading).toBe(image);
    await assets.load('atlas', 'a', { owner: third });
    first.drop();
    second.drop();
    expect(assets.get('image', './p')).toBe(image);
    expect(closed).toEqual([]);
    third.drop();
    expect([requests, closed, assets.size]).toEqual([['p', 'a'], ['p'], 0]);
    expect(await assets.load('image', 'p')).not.toBe(image);
  });

  it('abort the request when the last goes, and never ask for what was still waiting', async () => {
    const slow = held();
    const { assets, requests } = await serve({ slow, next: '1' }, { concurrency: 1 });
    const owner = new Owner();
    const loading = assets.load('json', 'slow', { owner });
    assets.load('json', 'waiting', { owner });
    const next = assets.load('json', 'next');
    const hungUp = deferred();
    (await slow.asked).on('close', hungUp.resolve);
    owner.drop();
    await expect(loading).rejects.toMatchObject({ name: 'AbortError', message: expect.stringContaining('/slow') });
    await Promise.all([hungUp.promise, next]);
    expect(requests).toEqual(['slow', 'next']);
  });

  it('cancel only their own wait by a signal, and only until the asset has come', async () => {
    const { assets, closed } = await serve({ p: '1x1' });
    const [early, late] = [new AbortController(), new AbortController()];
    const owner = new Owner();
    const cancelled = assets.load('image', 'p', { signal: early.signal, owner });
    const kept = assets.load('image', 'p', { signal: late.signal });
    early.abort('enough');
    await expect(cancelled).rejects.toBe('enough');
    await expect(assets.load('image', 'q', { signal: early.signal })).rejects.toBe('enough');
    await kept;
    late.abort();
    expect([closed, owner.holdingCount, assets.size]).toEqual([[], 0, 1]);
  });

  it('free an image that was being decoded when they went, and not its successor', async () => {
    const decoding = deferred();
    const [stale, fresh] = [{ close: vi.fn() }, { close: vi.fn() }];
    const decoded = deferred<object>();
    const results = [decoded.promise, fresh];
    const decodeImage = () => {
      decoding.resolve();
      return results.shift() as never;
    };
    const { assets } = await serve({ p: '' }, { decodeImage });
    const owner = new Owner();
    assets.load('image', 'p', { owner });
    await decoding.promise;
    owner.drop();
    await assets.load('image', 'p');
    decoded.resolve(stale);
    await settle();
    expect([stale.close.mock.calls.length, fresh.close.mock.calls.length]).toEqual([1, 0]);
    expect(assets.get('image', 'p')).toBe(fresh);
  });

  it('give up the slot of a request that ignores its signal', async () => {
    const fetch = (url: string) =>
      url.endsWith('hang') ? new Promise<never>(() => {}) : Promise.resolve(Response.json(1));
    const assets = new Assets({ fetch, concurrency: 1 });
    const owner = new Owner();
    assets.load('json', 'hang', { owner });
    await settle();
    owner.drop();
    expect(await assets.load('json', 'next')).toBe(1);
  });

  it('hold nothing after clear', async () => {
    const { assets, closed } = await serve({ p: '1x1', q: '1x1', slow: held() });
    const owner = new Owner();
    await assets.load('image', 'p', { owner });
    await assets.load('image', 'q');
    const loading = assets.load('json', 'slow', { owner });
    assets.clear();
    await expect(loading).rejects.toThrow('cancelled');
    expect([closed, assets.size, owner.holdingCount, assets.progress.ratio]).toEqual([['p', 'q'], 0, 0, 1]);
  });
});
