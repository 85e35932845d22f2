import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { loadTiledMap, TiledError } from 'wayfield/maps';
import { csvLayer, type Folder, loadFolder, readerOf, sheet, tmj, tmx } from './tiled-fixtures.ts';

const usingTileset = (source: string) => tmx(`<tileset firstgid="1" source="${source}"/>`);

describe.each([
  ['TMX', tmx('<objectgroup name="Café"/>')],
  ['JSON', JSON.stringify(tmj({ layers: [{ type: 'objectgroup', name: 'Café' }] }), null, 1)],
])('%s', (_, text) => {
  it.each([
    ['a byte-order mark', Buffer.from(`\ufeff${text}`)],
    ['CRLF and blank lines', Buffer.from(`\n${text}\n\n`.replaceAll('\n', '\r\n'))],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16 and no mark', Buffer.from(text, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('is read with %s, whatever its extension', async (_, bytes) => {
    expect((await loadFolder({ 'MAP.TXT': bytes })).layers[0].name).toBe('Café');
  });

  it('is rejected in a code page that it does not declare', async () => {
    await expect(loadFolder({ a: Buffer.from(text, 'latin1') })).rejects.toThrow('a: it is not text in utf-8');
  });
});

it('honours the encoding that XML declares', async () => {
  const text = tmx('<objectgroup name="Café"/>').replace('UTF-8', 'ISO-8859-1');
  expect((await loadFolder({ a: Buffer.from(text, 'latin1') })).layers[0].name).toBe('Café');
});

it.each([
  ['maps/a.tmx', '..\\my sets\\B.TSX', 'my sets/B.TSX'],
  ['../a.tmx', '../b.tsx', '../../b.tsx'],
  ['/game/maps/a.tmx', './../b.tsx', '/game/b.tsx'],
  ['maps/a.tmx', '/sets/b.tsx', '/sets/b.tsx'],
  ['C:\\game\\maps\\a.tmx', '../b.tsx', 'C:/game/b.tsx'],
  ['C:\\game\\a.tmx', 'D:/b.tsx', 'D:/b.tsx'],
  ['\\\\nas\\game\\a.tmx', 'b.tsx', '//nas/game/b.tsx'],
  ['https://game.test/maps/a.tmx?v=1/2', '..\\100% #1.tsx', 'https://game.test/100%25%20%231.tsx'],
])('from %s, finds %s at %s', async (path, reference, resolved) => {
  const [tileset] = (await loadFolder({ [path]: usingTileset(reference), [resolved]: sheet() })).tilesets;
  expect([tileset.source, tileset.image.source]).toEqual([resolved, resolved.replace(/[^/]*$/, 'land.png')]);
});

it('reads each file once', async () => {
  const read = readerOf({
    'a.tmx': tmx(
      `<tileset firstgid="1" source="b.tsx"/><objectgroup>${'<object template="c.tx"/>'.repeat(3)}</objectgroup>`,
    ),
    'b.tsx': sheet(),
    'c.tx': '<template><tileset firstgid="1" source="b.tsx"/><object gid="1"/></template>',
  });
  const paths: string[] = [];
  await loadTiledMap('a.tmx', { read: (path) => read(paths[paths.push(path) - 1]) });
  expect(paths).toEqual(['a.tmx', 'b.tsx', 'c.tx']);
});

it('reads from disk, by path or URL, and there takes only files', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wayfield-tiled-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'my maps'));
  const path = join(folder, 'my maps', 'a.tmx');
  writeFileSync(path, usingTileset('..\\50% #1.tsx'));
  writeFileSync(join(folder, '50% #1.tsx'), sheet());
  for (const name of [path, pathToFileURL(path)]) expect((await loadTiledMap(name)).tilesets[0].name).toBe('land');
  await expect(loadTiledMap(folder)).rejects.toThrow('it is not a file');
  await expect(loadTiledMap(join(folder, 'b.tmx'))).rejects.toThrow(/b\.tmx: it could not be read: ENOENT/);
});

it('fetches a URL, but not for a map on disk', async () => {
  const files = { '/maps/a.tmx': usingTileset('../my set.tsx'), '/my%20set.tsx': sheet() };
  const server = createServer(({ url }, response) => response.writeHead(files[url] ? 200 : 404).end(files[url]));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const folder = mkdtempSync(join(tmpdir(), 'wayfield-tiled-'));
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  expect((await loadTiledMap(`${site}/maps/a.tmx`)).tile(1).image.source).toBe(`${site}/land.png`);
  await expect(loadTiledMap(`${site}/b.tmx`)).rejects.toThrow(`${site}/b.tmx: it could not be read: HTTP 404`);
  writeFileSync(join(folder, 'a.tmx'), usingTileset(`${site}/my%20set.tsx`));
  await expect(loadTiledMap(join(folder, 'a.tmx'))).rejects.toThrow('a map on disk may only name files');
});

const nestedXml = (depth: number) => tmx('<group>'.repeat(depth) + '</group>'.repeat(depth));
const nestedJson = (key: string, open: string, close: string) =>
  JSON.stringify(tmj({ [key]: '?' })).replace('"?"', `${open.repeat(500)}null${close.repeat(500)}`);
const usingTemplate = (path: string) => `<objectgroup><object template="${path}"/></objectgroup>`;

it.each<[Folder, string]>([
  [{ a: ' \n' }, 'a: the file is empty'],
  [{ a: '<!DOCTYPE html><p>' }, 'a: it is an HTML page'],
  [{ a: 'version https://git-lfs' }, 'a: it is neither XML nor a JSON object: it starts with "version https'],
  [{ a: tmx('').slice(0, -6) }, 'a: it is not valid XML: Missing end tag for element map (line 2'],
  [{ a: '{"width": 1,' }, 'a: it is not valid JSON'],
  [{ a: '{}' }, 'a: expected a Tiled map, got some other JSON'],
  [{ a: sheet() }, 'a: expected a Tiled map, got a file of type "tileset"'],
  [{ a: '<map/>' }, 'a: width is missing'],
  [{ a: tmx('', { tilewidth: 0 }) }, 'a: tilewidth must be an integer from 1'],
  [{ a: tmx('', { orientation: 'round' }) }, 'a: orientation must be one of orthogonal, isometric'],
  [{ a: tmx(csvLayer('L', [0, 0])) }, 'a: layer "L": the data has 2 tiles, but width × height is 6'],
  [{ a: tmx(csvLayer('L', [0, 0, 1.5, 0, 0, 0])) }, 'a: layer "L": a gid must be a 32-bit integer, got "1.5"'],
  [{ a: tmx(csvLayer('L', [0, 0, 7, 0, 0, 0])) }, 'a: layer "L": gid 7 belongs to no tileset'],
  [
    { a: tmx('<objectgroup name="O"><object id="4" x="1,5"/></objectgroup>') },
    'a: layer "O", object "4": x must be a number, got "1,5"',
  ],
  [{ a: usingTileset('b') }, 'b: this tileset of a could not be read: no such file'],
  [{ a: usingTileset('b'), b: sheet('', { margin: -1 }) }, 'b: margin must be an integer from 0'],
  [{ a: usingTileset('a') }, 'a: it refers back to itself: a → a'],
  [
    {
      a: usingTileset('b'),
      b: sheet(`<tile id="0">${usingTemplate('c')}</tile>`),
      c: '<template><tileset firstgid="1" source="b"/><object gid="1"/></template>',
    },
    'b: it refers back to itself: b → c → b',
  ],
  [{ a: nestedXml(101) }, 'nested more than 100 deep'],
  [{ a: nestedXml(20_000) }, 'nested more than 100 deep'],
  [{ a: nestedJson('layers', '[{"type":"group","layers":', '}]') }, 'nested more than 100 deep'],
  [{ a: nestedJson('properties', '{"a":', '}') }, 'nested more than 100 deep'],
])('names the file and the cause (%#)', async (folder, message) => {
  const error = await loadFolder(folder).catch((error) => error);
  expect(error).toBeInstanceOf(TiledError);
  expect(error.message).toContain(message);
  expect(error.message).toMatch(new RegExp(`^loadTiledMap: ${error.file}: `));
});

it('stops at an endless chain of files', async () => {
  const read = async (path: string) =>
    Buffer.from(path === 'a' ? tmx(usingTemplate('t')) : `<template><object template="${path}t"/></template>`);
  await expect(loadTiledMap('a', { read })).rejects.toThrow('files are nested more than 100 deep');
});

it('rejects the text of a map as its path, and text in place of bytes', async () => {
  await expect(loadTiledMap(tmx(''))).rejects.toThrow("not the file's text");
  await expect(loadTiledMap('a', { read: async () => 'text' as never })).rejects.toThrow('must give a Uint8Array');
});

it.each([
  ['gone', 'gone'],
  [404, '404'],
  [undefined, 'undefined'],
  [Object.create(null), '[object Object]'],
])('reports whatever `read` rejects with (%#)', async (reason, shown) => {
  const loading = loadTiledMap('a', { read: () => Promise.reject(reason) });
  await expect(loading).rejects.toThrow(`loadTiledMap: a: it could not be read: ${shown}`);
});

it('names a path that a page without an address cannot resolve', async () => {
  vi.stubGlobal('document', { baseURI: 'about:blank' });
  vi.stubGlobal('process', undefined);
  const loading = loadTiledMap('a.tmx');
  vi.unstubAllGlobals();
  await expect(loading).rejects.toThrow('loadTiledMap: a.tmx: it cannot be resolved against about:blank');
});
