// The ordering rule, on the caller's doubles.
//
// The camera looks along (−1, −1, −1), so the points p + t × (1, 1, 1) share a pixel, and a larger t is nearer. Box B
// therefore covers a point of box A when A, slid towards the camera by some t > 0, runs into B. On one axis, the two
// overlap while t lies between
//
//   lo = B.min − A.max   and   hi = B.max − A.min.
//
//     A ├─────┤ → t            ├───────┤ B
//             ╰────── lo ──────╯
//       ╰───────────── hi ─────────────╯
//
// They run into each other at the values of t that suit all three axes, from the greatest lo to the least hi:
//
//           t < 0     0     t > 0
//     x               │  ├────────┤         lo ≥ 0: A ends in x before B begins
//     y         ├─────┼───────┤
//     z            ├──┼──────────────┤
//     all             │  ├────┤             A is behind B
//
// 1. The silhouettes overlap if there is such a t: each axis's lo is below the other two axes' hi. An axis is not
//    compared with itself, which lets two flat boxes in one plane overlap.
// 2. If any lo ≥ 0, no such t is negative, so A is behind. If any hi ≤ 0, none is positive, so B is behind. Either way
//    a plane separates the boxes, and the constraint is strict.
// 3. If neither holds, t = 0 suits, so the boxes intersect, and the smaller centre sum goes first. If both hold, they
//    are flat in one plane, and the smaller index goes first. These constraints are weak: they give way in a cycle.
//
// Boxes are named here by rank: their place by centre sum and then index.

import { create } from '../common/heap';
import { throwLargeResult } from '../common/host';
import { List } from '../common/list';
import { MAX_RESULT_LENGTH } from '../common/results';
import { Slice } from '../common/slice';
import { Boxes } from './boxes';

/** One box must be drawn before another. */
@unmanaged
export class Constraint {
  /** The earlier box's rank times two, plus one if a plane separates the two. If none does, the constraint is weak. */
  earlierAndStrength: u32;
  /** The later box's rank, until the constraints are linked: then the next one of the same later box. */
  link: u32;

  @inline static at(list: Slice<u64>, index: i32): Constraint {
    return changetype<Constraint>(list.span(index, 1));
  }

  @inline get earlier(): i32 {
    return this.earlierAndStrength >> 1;
  }

  @inline get isStrict(): bool {
    return (this.earlierAndStrength & 1) !== 0;
  }
}

/** A scene's constraints, and the rank of each of its boxes. */
@unmanaged
export class Constraints {
  list: List<u64>;
  rankList: List<i32>;

  static create(): Constraints {
    const constraints = create<Constraints>();
    constraints.list = create<List<u64>>();
    constraints.rankList = create<List<i32>>();
    return constraints;
  }
}

export function resetConstraints(constraints: Constraints, byRank: List<u32>): void {
  const count = byRank.length;
  const boxes = byRank.items;
  const ranks = constraints.rankList.reset(count);
  for (let rank = 0; rank < count; rank++) ranks[boxes[rank]] = rank;
  constraints.list.length = 0;
}

/** Tests the pairs of `candidates[i]` and `candidates[seconds + i]`, without a branch. */
export function addConstraints(
  constraints: Constraints,
  boxes: Boxes,
  candidates: Slice<u32>,
  seconds: i32,
  count: i32,
  boxBits: u32,
): void {
  if (constraints.list.length > MAX_RESULT_LENGTH) throwLargeResult();
  constraints.list.reserve(count);
  const entries = constraints.list.items;
  const ranks = constraints.rankList.items;
  const zero = f64x2.splat(0);
  let length = constraints.list.length;
  for (let index = 0; index < count; index++) {
    const a = i32(candidates[index] & boxBits);
    const b = i32(candidates[seconds + index] & boxBits);
    const loXY = f64x2.sub(boxes.minXY(b), boxes.maxXY(a));
    const loYZ = f64x2.sub(boxes.minYZ(b), boxes.maxYZ(a));
    const hiXY = f64x2.sub(boxes.maxXY(b), boxes.minXY(a));
    const hiYZ = f64x2.sub(boxes.maxYZ(b), boxes.minYZ(a));
    const overlap = boxes.overlapOnScreen(a, b);
    const aBehind = i32(v128.any_true(f64x2.ge(f64x2.pmax(loXY, loYZ), zero)));
    const bBehind = i32(v128.any_true(f64x2.le(f64x2.pmin(hiXY, hiYZ), zero)));

    const rankA = ranks[a];
    const rankB = ranks[b];
    const isStrict = aBehind ^ bBehind;
    const weakFirst = select(i32(a < b), i32(rankA < rankB), aBehind);
    const earlier = select(rankA, rankB, select(aBehind, weakFirst, isStrict));
    const constraint = Constraint.at(entries, length);
    constraint.earlierAndStrength = 2 * earlier + isStrict;
    constraint.link = rankA + rankB - earlier;
    length += i32(overlap);
  }
  constraints.list.length = length;
}
