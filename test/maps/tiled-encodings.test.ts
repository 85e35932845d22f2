import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { GIDS, loadFolder, loadTmx, sheet, tmj, tmx, ZSTD, ZSTD_LARGE, ZSTD_UNSIZED } from './tiled-fixtures.ts';

const BYTES = Buffer.from(new Uint32Array(GIDS).buffer);

const PLAIN = { flipX: false, flipY: false, flipDiagonal: false, turn120: false };
const CELLS = [
  { ...PLAIN, x: 0, y: 0, gid: 1 },
  { ...PLAIN, x: 2, y: 0, gid: 2, flipX: true },
  { ...PLAIN, x: 0, y: 1, gid: 3, flipY: true, flipDiagonal: true },
  { ...PLAIN, x: 1, y: 1, gid: 4, turn120: true },
  { ...PLAIN, x: 2, y: 1, gid: 8 },
];

const base64 = (bytes: Buffer) => bytes.toString('base64');
const loadPacked = (compression: string, data: string, header = {}) =>
  loadTmx(
    `${sheet()}<layer name="L"><data encoding="base64" compression="${compression}">${data}</data></layer>`,
    header,
  );

describe.each([
  ['CSV', 'csv', '', `\r\n${GIDS.slice(0, 3)},\r\n${GIDS.slice(3)}\r\n`],
  ['CSV with signed gids and a last comma', 'csv', '', `${GIDS.map((gid) => gid | 0).join(', ')},`],
  ['base64', 'base64', '', `\n  ${base64(BYTES)}\n `],
  ['zlib', 'base64', 'zlib', base64(deflateSync(BYTES))],
  ['gzip', 'base64', 'gzip', base64(gzipSync(BYTES))],
  ['zstd', 'base64', 'zstd', ZSTD],
  ['zstd of unstated size', 'base64', 'zstd', ZSTD_UNSIZED],
  ['elements and arrays', '', '', GIDS],
])('%s', (_, encoding, compression, data) => {
  const text = typeof data === 'string' ? data : data.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('');
  const xml = (content: string) =>
    `${sheet()}<layer><data encoding="${encoding}" compression="${compression}">${content}</data></layer>`;
  const json = (content: object) => ({
    tilesets: [{ firstgid: 1 }],
    layers: [{ type: 'tilelayer', encoding, compression, ...content }],
  });

  it('fills a layer', async () => {
    for (const file of [tmx(xml(text)), tmj(json({ data }))]) {
      expect([...(await loadFolder({ map: file })).tileLayers[0].tiles()]).toEqual(CELLS);
    }
  });

  it('fills chunks at any place', async () => {
    const corners = [
      { x: -4, y: -1 },
      { x: 100, y: 7 },
    ];
    const chunks = corners.map(({ x, y }) => `<chunk x="${x}" y="${y}" width="3" height="2">${text}</chunk>`);
    const cells = corners.flatMap(({ x, y }) => CELLS.map((cell) => ({ ...cell, x: cell.x + x, y: cell.y + y })));
    for (const file of [
      tmx(xml(chunks.join('')), { infinite: 1 }),
      tmj({ infinite: true, ...json({ chunks: corners.map((at) => ({ ...at, width: 3, height: 2, data })) }) }),
    ]) {
      const { bounds, tileLayers } = await loadFolder({ map: file });
      expect([...tileLayers[0].tiles()]).toEqual(cells);
      expect(cells.map(({ x, y }) => tileLayers[0].tileAt(x + 0.5, y + 0.5))).toEqual(cells);
      expect([tileLayers[0].tileAt(-3, -1), tileLayers[0].tileAt(-1, -1)]).toEqual([undefined, undefined]);
      expect(bounds).toEqual({ minX: -4, minY: -1, maxX: 103, maxY: 9 });
    }
  });
});

it('decompresses layers of many blocks', async () => {
  const size = { width: 300, height: 300 };
  const gids = Array.from({ length: 300 * 300 }, (_, index) => 1 + (index % 7));
  const bytes = Buffer.from(new Uint32Array(gids).buffer);
  const streams = {
    zstd: ZSTD_LARGE,
    zlib: base64(deflateSync(bytes, { level: 0 })),
    gzip: base64(gzipSync(bytes, { level: 0 })),
  };
  for (const [compression, data] of Object.entries(streams)) {
    const map = await loadPacked(compression, data, size);
    expect(Array.from(map.tileLayers[0].tiles(), (cell) => cell.gid).join()).toBe(gids.join());
  }
});

it('reads an empty layer of an infinite map', async () => {
  const map = await loadTmx('<layer><data encoding="base64" compression="zlib"/></layer>', { infinite: 1 });
  expect([[...map.tileLayers[0].tiles()], map.tileLayers[0].bounds]).toEqual([[], undefined]);
});

it.each([
  ['zlib', base64(deflateSync(Buffer.alloc(2 ** 23))), 'more than the 24 bytes'],
  ['gzip', base64(gzipSync(Buffer.alloc(28))), 'more than the 24 bytes'],
  ['zstd', ZSTD_LARGE, 'more than the 24 bytes'],
  ['zlib', base64(deflateSync(Buffer.alloc(20))), 'less than the 24 bytes'],
  ['zlib', '', 'less than the 24 bytes'],
  ['zstd', base64(Buffer.from('28b52ffda000000040010000', 'hex')), 'more than the 24 bytes'],
  ['zstd', base64(Buffer.from(`28b52ffd0000${'000000'.repeat(99)}`, 'hex')), 'too many blocks'],
  ['zstd', ZSTD.slice(0, 24), 'cut short'],
  ['zstd', btoa(atob(ZSTD).repeat(2)), 'goes on after its first frame'],
  ['zstd', base64(BYTES), 'no zstd header'],
  ['lz4', base64(BYTES), 'compression must be one of none, zlib, gzip, zstd, got "lz4"'],
  ['', base64(BYTES.subarray(1)), 'the data has 23 bytes, but 6 tiles take 24'],
  ['', '#!', 'not valid base64'],
])('rejects bad %s data (%#)', async (compression, data, cause) => {
  await expect(loadPacked(compression, data)).rejects.toThrow(new RegExp(`a.tmx: layer "L": .*${cause}`));
});

it.each([
  ['zlib', base64(deflateSync(BYTES))],
  ['zstd', ZSTD_UNSIZED],
])('takes no memory for a size that a little %s data cannot have', async (compression, data) => {
  const before = process.memoryUsage().arrayBuffers;
  await expect(loadPacked(compression, data, { width: 8000, height: 8000 })).rejects.toThrow('less than the 256000000');
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20);
});

it('gives zstd only the window that the layer needs', async () => {
  const asksForGigabyte = Buffer.from(ZSTD_UNSIZED, 'base64').fill(0xa0, 5, 6);
  const before = process.memoryUsage().arrayBuffers;
  expect([...(await loadPacked('zstd', base64(asksForGigabyte))).tileLayers[0].tiles()]).toEqual(CELLS);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20);
});

it.each([ZSTD, ZSTD_UNSIZED])('rejects zstd data that is too short', async (data) => {
  await expect(loadPacked('zstd', data, { width: 4 })).rejects.toThrow('less than the 32 bytes');
});

it.each([
  ['zlib', deflateSync(BYTES, { level: 0 })],
  ['gzip', gzipSync(BYTES, { level: 0 })],
])('notices a changed bit or a lost end in %s data', async (compression, packed) => {
  const damaged = Buffer.from(packed);
  damaged[packed.indexOf(BYTES)] ^= 2;
  await expect(loadPacked(compression, base64(damaged))).rejects.toThrow('its checksum is wrong');
  for (let length = 0; length < packed.length; length++) {
    await expect(loadPacked(compression, base64(packed.subarray(0, length)))).rejects.toThrow('data is broken');
  }
});

it('counts the tiles of all layers against the limit, before it decompresses them', async () => {
  await expect(loadPacked('zlib', '', { width: 1e6, height: 1e6 })).rejects.toThrow('past 67108864, the limit');
  const layer = `<layer><data encoding="csv">0,0,0,0,0,0</data></layer>`;
  const folder = { 'a.tmx': tmx(layer + layer) };
  await expect(loadFolder(folder, { maxTiles: 11 })).rejects.toThrow('past 11, the limit set by options.maxTiles');
  expect((await loadFolder(folder, { maxTiles: 12 })).tileLayers).toHaveLength(2);
});
