// The stored form of a grid. docs/saving.md describes it. All numbers are little-endian.

import { wrongType } from '../../common/check.ts';
import { typedArrayKind } from '../runtime/arrays.ts';
import { CHECKSUM_BYTES, checksumOf } from '../runtime/checksum.ts';
import { MAX_SIDE, MAX_TILES } from '../runtime/points.ts';
import { isCost, isDiagonalCost, type Topology } from './costs.ts';
import type { GridCore } from './grid-core.ts';
import { pathKernelFor } from './kernel.ts';
import { insertLink, MAX_LINK_COST, MAX_LINKS } from './links.ts';
import { DIAGONALS, type GridLink, HEX_LAYOUTS } from './types.ts';

/** A grid as it is read from bytes. */
export interface StoredGrid {
  width: number;
  height: number;
  topology: Topology;
  costs: Float32Array;
  terrain: Uint8Array;
  closedExits: Uint8Array;
  links: GridLink[];
  lastLinkId: number;
}

/** "WFGR". */
const MAGIC = 0x5247_4657;
const VERSION = 1;
const HEADER_BYTES = 32;
const TILE_BYTES = 6;
const LINK_BYTES = 21;

function lengthFor(tileCount: number, linkCount: number): number {
  return HEADER_BYTES + TILE_BYTES * tileCount + LINK_BYTES * linkCount + CHECKSUM_BYTES;
}

export function writeGrid(method: string, grid: GridCore): Uint8Array {
  const { width, height, topology, links } = grid;
  const { exports, memory } = grid.runtime;
  const address = grid.handle.address(method);
  const count = width * height;
  const bytes = new Uint8Array(lengthFor(count, links.size));
  const view = new DataView(bytes.buffer);
  const isHex = 'layout' in topology;
  view.setUint32(0, MAGIC, true);
  view.setUint16(4, VERSION, true);
  view.setUint8(6, Number(isHex));
  view.setUint8(7, isHex ? HEX_LAYOUTS.indexOf(topology.layout) : DIAGONALS.indexOf(topology.diagonals));
  view.setFloat64(8, isHex ? 1 : topology.diagonalCost, true);
  [width, height, links.size, grid.lastLinkId].forEach((value, index) => {
    view.setUint32(16 + 4 * index, value, true);
  });

  // WebAssembly's memory is little-endian on every host.
  const copy = (from: number, length: number, to: number): void => {
    bytes.set(memory.u8.subarray(from >>> 0, (from >>> 0) + length), HEADER_BYTES + to);
  };
  for (let y = 0; y < height; y++) {
    const terrain = exports.terrainAddress(address, 0, y, false);
    copy(exports.costAddress(address, 0, y), 4 * width, 4 * y * width);
    if (terrain) copy(terrain, width, 4 * count + y * width);
    copy(exports.closedExitsAddress(address, 0, y), width, 5 * count + y * width);
  }

  let at = HEADER_BYTES + TILE_BYTES * count;
  for (const { id, from, to, cost, oneWay } of links.values()) {
    view.setUint32(at, id, true);
    for (const [index, value] of [from.x, from.y, to.x, to.y].entries())
      view.setUint16(at + 4 + 2 * index, value, true);
    view.setFloat64(at + 12, cost, true);
    view.setUint8(at + 20, Number(oneWay));
    at += LINK_BYTES;
  }
  view.setUint32(at, checksumOf(bytes), true);
  return bytes;
}

/** Checks all of the bytes, and reads a grid of squares, or with `wantsHex` one of hexes. */
export function readGrid(method: string, given: Uint8Array, wantsHex: boolean): StoredGrid {
  if (typedArrayKind(given) !== 'Uint8Array') throw wrongType(method, 'bytes', 'a Uint8Array', given);
  const need = (isMet: boolean, expected: string, found: string | number): void => {
    if (!isMet) throw new RangeError(`${method}: bytes must ${expected}, got ${found}`);
  };
  need(given.length >= lengthFor(0, 0), 'be a whole grid', `only ${given.length} bytes`);
  need(given.length <= lengthFor(MAX_TILES, MAX_LINKS), 'be no longer than the largest grid', `${given.length} bytes`);
  // Another thread cannot change a copy between its check and its use.
  const bytes = new Uint8Array(given);
  const view = new DataView(bytes.buffer);
  need(view.getUint32(0, true) === MAGIC, 'come from toBytes', 'something that does not begin with "WFGR"');
  const version = view.getUint16(4, true);
  need(version === VERSION, `have version ${VERSION}, the only one that this release reads`, `version ${version}`);
  const [width, height, linkCount, lastLinkId] = [16, 20, 24, 28].map((at) => view.getUint32(at, true));
  const count = width * height;
  const length = lengthFor(count, linkCount);
  need(bytes.length === length, `be ${length} long, as their header says`, `${bytes.length} bytes`);
  need(view.getUint32(length - CHECKSUM_BYTES, true) === checksumOf(bytes), 'match their checksum', 'damaged bytes');

  const kindOf = (kind: number): string => ['a PathGrid', 'a HexGrid'][kind] ?? `a grid of kind ${kind}`;
  need(bytes[6] === Number(wantsHex), `be those of ${kindOf(Number(wantsHex))}`, kindOf(bytes[6]));
  const isWithinLimits =
    count > 0 && count <= MAX_TILES && Math.max(width, height) <= MAX_SIDE && linkCount <= MAX_LINKS;
  need(isWithinLimits, 'hold a grid within the limits', `${width} × ${height} tiles and ${linkCount} links`);
  const [rule, diagonalCost] = [bytes[7], view.getFloat64(8, true)];
  need(
    rule < DIAGONALS.length && isDiagonalCost(diagonalCost),
    'hold valid options',
    `rule ${rule} and a diagonal cost of ${diagonalCost}`,
  );
  const topology = wantsHex ? { layout: HEX_LAYOUTS[rule] } : { diagonals: DIAGONALS[rule], diagonalCost };

  const costs = new Float32Array(bytes.buffer, HEADER_BYTES, count);
  const badCost = costs.findIndex((cost) => !isCost(cost));
  need(badCost < 0, 'hold valid costs', `${costs[badCost]} for tile ${badCost}`);
  const terrain = bytes.subarray(HEADER_BYTES + 4 * count, HEADER_BYTES + 5 * count);
  const closedExits = bytes.subarray(HEADER_BYTES + 5 * count, HEADER_BYTES + 6 * count);
  need(!(wantsHex && closedExits.some(Boolean)), 'hold no closed exits on hexes', 'some');

  const links: GridLink[] = [];
  for (let at = HEADER_BYTES + TILE_BYTES * count; links.length < linkCount; at += LINK_BYTES) {
    const [from, to] = [4, 8].map((end) => ({
      x: view.getUint16(at + end, true),
      y: view.getUint16(at + end + 2, true),
    }));
    const link = {
      id: view.getUint32(at, true),
      from,
      to,
      cost: view.getFloat64(at + 12, true),
      oneWay: bytes[at + 20] === 1,
    };
    const isInOrder = link.id > (links.at(-1)?.id ?? 0) && link.id <= lastLinkId;
    const isOnMap = Math.max(from.x, to.x) < width && Math.max(from.y, to.y) < height;
    if (!(isInOrder && isOnMap && link.cost >= 0 && link.cost <= MAX_LINK_COST && bytes[at + 20] <= 1)) {
      need(false, 'hold valid links', JSON.stringify(link));
    }
    links.push(link);
  }
  return { width, height, topology, costs, terrain, closedExits, links, lastLinkId };
}

/** Gives a new grid, which has the stored costs, the rest. If memory runs out, the grid is freed. */
export function restoreGrid(method: string, grid: GridCore, stored: StoredGrid): void {
  const { width, height, terrain, closedExits } = stored;
  const { exports, memory } = pathKernelFor(method);
  grid.handle.build(method, (address) => {
    const hasTerrain = terrain.some(Boolean);
    for (let y = 0; hasTerrain && y < height; y++) {
      const row = exports.terrainAddress(address, 0, y, true) >>> 0;
      memory.u8.set(terrain.subarray(y * width, (y + 1) * width), row);
    }
    closedExits.forEach((closed, tile) => {
      if (closed) exports.setClosedExits(address, tile % width, Math.floor(tile / width), closed);
    });
    for (const link of stored.links) insertLink(method, grid, link);
  });
  grid.lastLinkId = stored.lastLinkId;
}
