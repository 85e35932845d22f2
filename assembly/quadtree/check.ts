import { DEBUG, MAX_CHECKED_SIZE } from '../common/debug';
import { LANES } from '../common/lanes';
import { Boxes } from './box';
import { Branch } from './branch';
import { isLeaf, NO_CHILD } from './layout';
import { Leaf, MAX_LEAF_ITEMS } from './leaf';
import { Tree } from './tree';

function checkLeaf(tree: Tree, leaf: Leaf): void {
  assert(
    leaf.count > 0 && leaf.count <= leaf.capacity && leaf.capacity <= MAX_LEAF_ITEMS,
    'a leaf is empty or overfull',
  );
  for (let index = 0; index < leaf.capacity; index++) {
    const item = leaf.item(index);
    assert(Boxes.equal(leaf.box(index), item.boxFrom(tree.origin)), 'a lane is not the box of its item');
    if (index >= leaf.count) {
      assert(Boxes.equal(leaf.box(index), Boxes.empty()) && leaf.layersAt(index) === 0, 'a spare lane is in use');
      continue;
    }
    assert(Leaf.holding(item) === leaf && item.index === index, 'an item does not know its place');
    assert(tree.items.find(leaf.groupOf(index).id(index & 3)) === item, 'an id does not lead to its item');
  }
}

/** Returns the number of items below the branch. */
function checkBranch(tree: Tree, branch: Branch): i32 {
  assert(branch === tree.root || popcnt(branch.filledLanes) >= 2, 'a branch is needless');
  let count = 0;
  for (let lane = 0; lane < LANES; lane++) {
    const child = branch.content(lane);
    let bounds = Boxes.empty();
    let layers: u32 = 0;
    if (isLeaf(child)) {
      const leaf = Leaf.of(child);
      assert(leaf.place === branch.placeOf(lane), 'a leaf does not know its place');
      assert(leaf.asChild === child, 'a lane does not know the size of its leaf');
      checkLeaf(tree, leaf);
      count += leaf.count;
      bounds = leaf.bounds;
      layers = leaf.uniteLayers();
      assert(leaf.allLayers === layers, 'a leaf does not have the layers of its items');
    } else if (child !== NO_CHILD) {
      const below = Branch.of(child);
      assert(below.place === branch.placeOf(lane), 'a branch does not know its place');
      const isInQuadrant = branch.covers(below.corner) && (branch.isOverflow || branch.laneOf(below.corner) === lane);
      assert(isInQuadrant && below.side <= branch.quadrantSide, 'a cell lies outside its quadrant');
      count += checkBranch(tree, below);
      bounds = below.bounds;
      layers = below.allLayers;
      assert(below.hasExactBounds || !branch.hasExactBounds, 'exact bounds rest on stale ones');
    }
    assert(Boxes.equal(branch.box(lane), bounds), 'a lane is not the tight box of its child');
    assert(branch.layersAt(lane) === layers, 'a lane does not have the layers of its child');
  }
  return count;
}

export function checkInvariants(tree: Tree): void {
  if (DEBUG) {
    if (tree.size <= MAX_CHECKED_SIZE) assert(checkBranch(tree, tree.root) === tree.size, 'an item is in no leaf');
  }
}
