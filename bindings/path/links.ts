import { checkBoolean, checkDistance, checkId, checkObject, MAX_UINT32, outOfRange } from '../../common/check.ts';
import type { Point } from '../types.ts';
import type { GridCore } from './grid-core.ts';
import { pathKernelFor } from './kernel.ts';
import type { GridLink, LinkOptions } from './types.ts';

export const MAX_LINKS = 2 ** 20;
export const MAX_LINK_COST = 1e6;

/** Adds a checked link, whose id must be greater than any before it. */
export function insertLink(method: string, grid: GridCore, link: GridLink): void {
  const { id, from, to, cost, oneWay } = link;
  pathKernelFor(method).exports.addLink(grid.handle.address(method), id, from.x, from.y, to.x, to.y, cost, oneWay);
  grid.links.set(id, link);
  grid.lastLinkId = id;
}

function announce(grid: GridCore, { from, to }: GridLink): void {
  grid.announce([from.x, from.y, 1, 1], [to.x, to.y, 1, 1]);
}

export function addLink(
  method: string,
  grid: GridCore,
  givenFrom: Point,
  givenTo: Point,
  options: LinkOptions,
): number {
  const from = grid.readTile(method, 'from', givenFrom);
  const to = grid.readTile(method, 'to', givenTo);
  checkObject(method, 'options', options);
  const { cost, oneWay = false } = options;
  checkDistance(method, 'cost', cost, MAX_LINK_COST);
  checkBoolean(method, 'oneWay', oneWay);
  if (grid.links.size === MAX_LINKS)
    throw outOfRange(method, 'the number of links', `at most ${MAX_LINKS}`, MAX_LINKS + 1);
  const id = grid.lastLinkId + 1;
  if (id > MAX_UINT32) throw outOfRange(method, 'the id of a new link', `at most ${MAX_UINT32}`, id);
  const link = { id, from, to, cost, oneWay };
  insertLink(method, grid, link);
  announce(grid, link);
  return id;
}

export function removeLink(method: string, grid: GridCore, id: number): boolean {
  checkId(method, 'id', id);
  const address = grid.handle.address(method);
  const link = grid.links.get(id);
  if (!link) return false;
  pathKernelFor(method).exports.removeLink(address, id);
  grid.links.delete(id);
  announce(grid, link);
  return true;
}

export function listLinks(method: string, grid: GridCore, x: number, y: number): GridLink[] {
  const address = grid.addressFor(method, x, y);
  const { exports, memory } = pathKernelFor(method);
  // A link from a tile to itself has both its ends there.
  const ids = new Set(memory.toArray(exports.listLinks(address, x, y)).reverse());
  return Array.from(ids, (id) => {
    const link = grid.links.get(id) as GridLink;
    return { ...link, from: { ...link.from }, to: { ...link.to } };
  });
}
