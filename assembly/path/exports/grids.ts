// Making grids, and editing them.

import { create as createStruct } from '../../common/heap';
import { List } from '../../common/list';
import { checkInvariants } from '../check';
import { Grid } from '../grid';
import { LinkEnd } from '../map/links';
import { MovementRules } from '../map/movement-rules';
import { Rects } from '../map/rect';
import { Diagonals } from '../map/tile-map';
import { prepare as prepareGrid } from '../queries/prepare';
import { repairIfDue } from '../queries/targets';

import { workspace } from './shared';
import { destroySpareSearch } from './spare-search';

/** It must be followed by `allocate`, the costs and `adopt`, or by `allocateFor`, the costs and `derive`, or by `destroy`. */
export function create(): Grid {
  return createStruct<Grid>();
}

export function allocate(grid: Grid, width: i32, height: i32, diagonals: Diagonals, diagonalCost: f64): void {
  grid.allocate(width, height, diagonals, diagonalCost);
}

export function makeHexes(grid: Grid, shiftsColumns: bool, shiftsEvenLines: bool): void {
  grid.map.isHex = true;
  grid.map.shiftsColumns = shiftsColumns;
  grid.map.shiftsEvenLines = shiftsEvenLines;
}

export function costAddress(grid: Grid, x: i32, y: i32): usize {
  return grid.map.costs.span(grid.map.tileAt(x, y), 1);
}

export function closedExitsAddress(grid: Grid, x: i32, y: i32): usize {
  return grid.map.closedExits.span(grid.map.tileAt(x, y), 1);
}

/** It is 0 while all terrain is 0, unless `allocates`. */
export function terrainAddress(grid: Grid, x: i32, y: i32, allocates: bool): usize {
  return allocates || grid.map.hasTerrain ? grid.map.allocateTerrain().span(grid.map.tileAt(x, y), 1) : 0;
}

export function adopt(grid: Grid): void {
  grid.adoptCosts();
  checkInvariants(grid);
}

export function allocateFor(grid: Grid, parent: Grid, size: i32): void {
  grid.allocateFor(parent, size);
}

export function setTerrainCost(grid: Grid, terrain: i32, cost: f32): void {
  changetype<MovementRules>(grid.rules).setCost(terrain, cost);
}

export function derive(grid: Grid, parent: Grid): void {
  grid.derive(parent);
  checkInvariants(grid);
}

export function destroy(grid: Grid): void {
  destroySpareSearch();
  grid.destroy();
}

export function fill(grid: Grid, x: i32, y: i32, width: i32, height: i32, cost: f32): void {
  grid.fill(Rects.of(x, y, x + width - 1, y + height - 1), cost);
  checkInvariants(grid);
}

export function fillTerrain(grid: Grid, x: i32, y: i32, width: i32, height: i32, terrain: u8): void {
  grid.fillTerrain(Rects.of(x, y, x + width - 1, y + height - 1), terrain);
  checkInvariants(grid);
}

export function setClosedExits(grid: Grid, x: i32, y: i32, closed: u8): void {
  grid.setClosedExits(x, y, closed);
  checkInvariants(grid);
}

export function addLink(
  grid: Grid,
  id: u32,
  fromX: i32,
  fromY: i32,
  toX: i32,
  toY: i32,
  cost: f64,
  isOneWay: bool,
): void {
  grid.addLink(id, grid.map.tileAt(fromX, fromY), grid.map.tileAt(toX, toY), cost, isOneWay);
  checkInvariants(grid);
}

export function removeLink(grid: Grid, id: u32): void {
  let member: Grid | null = grid;
  while (member) {
    repairIfDue(member.defaultProfile, workspace);
    member = member.next;
  }
  grid.removeLink(changetype<LinkEnd>(grid.map.links.find(id)));
  checkInvariants(grid);
}

/** Lists the ids of the links with an end on a tile, the latest first. */
export function listLinks(grid: Grid, x: i32, y: i32): List<u32> {
  const links = grid.map.links;
  const tile = grid.map.tileAt(x, y);
  const ids = workspace.laterLegs;
  ids.length = 0;
  let end = links.hasEndOn(tile) ? links.firstEndOn(tile) : null;
  while (end) {
    ids.push(end.id);
    end = end.nextOnTile;
  }
  return ids;
}

export function prepare(grid: Grid): void {
  prepareGrid(grid, workspace);
  checkInvariants(grid);
}
