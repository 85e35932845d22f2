// The tree's shape, for drawing.

import { List } from '../common/list';
import { Box, Boxes } from './box';
import { Branch } from './branch';
import { isLeaf } from './layout';
import { Tree } from './tree';

function addCell(corners: List<v128>, origin: v128, corner: v128, side: f64): void {
  const low = f64x2.add(corner, origin);
  corners.push(low);
  corners.push(f64x2.add(low, f64x2.splat(side)));
}

function addBranch(corners: List<v128>, origin: v128, branch: Branch): void {
  addCell(corners, origin, branch.corner, branch.side);
  if (branch.isOverflow) return;
  for (let lanes = branch.filledLanes; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const child = branch.content(lane);
    if (isLeaf(child)) addCell(corners, origin, branch.quadrantCorner(lane), branch.quadrantSide);
    else addBranch(corners, origin, Branch.of(child));
  }
}

function addBox(corners: List<v128>, origin: v128, box: Box): void {
  corners.push(f64x2.add(Boxes.low(box), origin));
  corners.push(f64x2.add(Boxes.high(box), origin));
}

/** Lists two corners per node. The root's quadrants are endless, so a leaf that fills one gives its items' bounds. */
export function listCells(tree: Tree, corners: List<v128>): void {
  corners.length = 0;
  for (let lanes = tree.root.filledLanes; lanes; lanes &= lanes - 1) {
    const child = tree.root.content(ctz(lanes));
    if (isLeaf(child)) addBox(corners, tree.origin, tree.root.box(ctz(lanes)));
    else addBranch(corners, tree.origin, Branch.of(child));
  }
}
