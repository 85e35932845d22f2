// Maps for `--map`, saved in a folder that lasts as long as the test file.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

export const folder = mkdtempSync(join(tmpdir(), 'wayfield-maps-'));
afterAll(() => rmSync(folder, { recursive: true }));

export const mapOf = (...rows: string[]) =>
  ['type octile', `height ${rows.length}`, `width ${rows[0].length}`, 'map', ...rows, ''].join('\n');

/** Its left column is open. On the right, one tile is a wall and one has no floor. */
export const TMX = `<map width="2" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1"/>
  <layer name="Floor"><data encoding="csv">1,1,\n1,0</data></layer>
  <layer name="Walls"><data encoding="csv">0,1,\n0,0</data></layer></map>`;

/** One row, with a tile of each cost. */
export function tmxWithCosts(...costs: number[]): string {
  const tiles = costs.map(
    (cost, id) =>
      `<tile id="${id}"><properties><property name="cost" type="float" value="${cost}"/></properties></tile>`,
  );
  return `<map width="${costs.length}" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1">${tiles.join('')}</tileset>
  <layer name="Floor"><data encoding="csv">${costs.map((_, id) => id + 1)}</data></layer></map>`;
}

/** Returns the file's path. */
export function save(content: string | Uint8Array, name = 'my level.map'): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
