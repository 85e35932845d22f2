const { writeFileSync } = require('node:fs');
const { TextDecoder } = require('node:util');
const { deflateSync } = require('node:zlib');

test('the kernels run under jsdom', () => {
  expect(navigator.userAgent).toContain('jsdom');
  writeFileSync('answers.json', JSON.stringify(require('./use-kernels.cjs')(require('wayfield'))));
});

test.each([
  ['wayfield/maps', 'loadTiledMap'],
  ['wayfield/engine', 'Game'],
  ['wayfield/engine/inspector', 'Inspector'],
  ['wayfield/client', 'WorldClient'],
  ['wayfield/server', 'World'],
])('%s loads under jsdom', (entry, name) => {
  expect(require(entry)[name]).toBeInstanceOf(Function);
});

test('a compressed map loads under jsdom, once it has a TextDecoder', async () => {
  const data = deflateSync(Buffer.from([7, 0, 0, 0])).toString('base64');
  const text = `<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1"/>
    <layer><data encoding="base64" compression="zlib">${data}</data></layer></map>`;
  const load = () => require('wayfield/maps').loadTiledMap('a.tmx', { read: async () => Buffer.from(text) });
  await expect(load()).rejects.toThrow('TextDecoder is not defined');
  globalThis.TextDecoder = TextDecoder;
  expect((await load()).tileLayers[0].tileAt(0, 0).gid).toBe(7);
});
