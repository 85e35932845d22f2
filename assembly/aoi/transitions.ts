// Turns a target's move from one zone of a watcher to another into events. It only writes to scratch lists, so a tick
// can be rejected, or run again, at any point.

import { Grid } from './grid';
import { reset } from './lists';
import { PairSet } from './pair-set';
import { Pairs } from './pairs';
import { Scratch } from './scratch';
import { Zone } from './traits';

/** Replaces each former Margin by Inside if the target was seen there, and by Outside if not. */
function resolveMargins(hysteresis: PairSet, scratch: Scratch): void {
  const transitions = scratch.transitions;
  const released = scratch.released;
  const count = transitions.length;
  released.expect(2 * count);
  const doubts = reset(scratch.fromMargin, count);
  let doubtCount = 0;
  for (let index = 0; index < count; index++) {
    doubts[doubtCount] = transitions.at(index);
    doubtCount += i32(i32(transitions.at(index).before) === Zone.Margin);
  }
  // The look-ups in the hash set miss the cache together, not one after another.
  for (let index = 0; index < doubtCount; index++) {
    if (doubts[index].watcher.held.spilled > 0) hysteresis.prefetch(doubts[index].pair);
  }
  const ended = released.items;
  let endedLength = released.length;
  for (let index = 0; index < doubtCount; index++) {
    const transition = doubts[index];
    const wasHeld = i32(transition.watcher.held.has(hysteresis, u32(transition.pair), u32(transition.pair >> 32)));
    transition.before = u16(wasHeld * Zone.Inside);
    endedLength = Pairs.offer(ended, endedLength, transition.pairByAddress, wasHeld);
  }
  released.length = endedLength;
}

/** A target that stays in the margin is released and held again. */
export function settleTransitions(grid: Grid): void {
  if (grid.heldCount > 0) resolveMargins(grid.hysteresis, grid.scratch);
  const transitions = grid.scratch.transitions;
  const entered = grid.scratch.entered;
  const left = grid.scratch.left;
  const newlyHeld = grid.scratch.newlyHeld;
  const count = transitions.length;
  entered.expect(2 * count);
  left.expect(2 * count);
  newlyHeld.expect(2 * count);
  const enters = entered.items;
  const leaves = left.items;
  const holds = newlyHeld.items;
  let enteredLength = entered.length;
  let leftLength = left.length;
  let beganLength = newlyHeld.length;
  for (let index = 0; index < count; index++) {
    const transition = transitions.at(index);
    const pair = transition.pair;
    const after = i32(transition.after);
    const wasSeen = i32(i32(transition.before) === Zone.Inside);
    enteredLength = Pairs.offer(enters, enteredLength, pair, i32(after === Zone.Inside) & ~wasSeen);
    leftLength = Pairs.offer(leaves, leftLength, pair, i32(after === Zone.Outside) & wasSeen);
    beganLength = Pairs.offer(holds, beganLength, transition.pairByAddress, i32(after === Zone.Margin) & wasSeen);
  }
  entered.length = enteredLength;
  left.length = leftLength;
  newlyHeld.length = beganLength;
  transitions.length = 0;
}
