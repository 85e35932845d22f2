// The pruning rules for hexes. Of the many paths that differ only in the order of their steps they leave one, which is
// called a canonical ordering (Sturtevant and Rabin, 2016).
//
// After any step, at most three lead on. The others go to the hex before, or to one that is a single step from that.
//
// Round a hex, call the six directions a sweep and a run in turn. On open ground a cheapest path uses two that lie side
// by side, so one of each, and it can sweep first. So a sweep may turn into a run, but a run only goes straight on. As
// in jump point search, a turn is forced where the way that sweeps first passes a wall, or a hex that costs more:
//
//        #   F          The run from P to N has to turn to F, because # bars the other way there.
//      P ─ N ─→
//        A   B          It need not turn to B, which is reached as cheaply over A.

import { DIRECTION_COUNT, Directions } from '../map/directions';
import { HEX_KIND_COUNT, Hexes } from '../map/hexes';
import { Graph } from '../profile/graph';

/** What follows from the direction of arrival at a hex. */
@unmanaged
class Rule {
  // Masks of steps.
  natural: u8;
  leftTurn: u8;
  rightTurn: u8;
  // The directions of the hexes that can force each turn.
  behindLeft: u8;
  behindRight: u8;

  @inline static of(kind: i32, arrival: i32): Rule {
    return changetype<Rule>(RULES + (kind * DIRECTION_COUNT + arrival) * RULE_BYTES);
  }
}

const RULE_BYTES: i32 = 8;
const RULES = memory.data(HEX_KIND_COUNT * DIRECTION_COUNT * RULE_BYTES);

for (let entry = 0; entry < HEX_KIND_COUNT * DIRECTION_COUNT; entry++) {
  const kind = entry / DIRECTION_COUNT;
  const arrival = entry % DIRECTION_COUNT;
  const back = Directions.opposite(arrival);
  const rule = Rule.of(kind, arrival);
  rule.behindLeft = u8(Hexes.turn(kind, back, 1));
  rule.behindRight = u8(Hexes.turn(kind, back, -1));
  const left = Hexes.turn(kind, rule.behindLeft, 1);
  rule.leftTurn = u8(i32(1) << left);
  rule.rightTurn = u8(i32(1) << Hexes.turn(kind, rule.behindRight, -1));
  // The runs go a whole hex forward along the lines, or half a hex backward.
  const along = -Hexes.stepAlong(kind, back);
  const isRun = along === 2 || along === -1;
  rule.natural = u8(i32(1) << Hexes.turn(kind, left, 1)) | (isRun ? 0 : rule.leftTurn | rule.rightTurn);
}

export class HexRules {
  /** The directions in which to go on from a hex. Some of them may lead into a wall. */
  @inline static successors(graph: Graph, tile: i32, kind: i32, arrival: i32): i32 {
    const rule = Rule.of(kind, arrival);
    const left = i32(rule.leftTurn) * HexRules.forcesTurn(graph, tile, rule.behindLeft);
    const right = i32(rule.rightTurn) * HexRules.forcesTurn(graph, tile, rule.behindRight);
    return i32(rule.natural) | left | right;
  }

  /** 1 if a neighbour is a wall or costs more, and otherwise 0. */
  @inline private static forcesTurn(graph: Graph, tile: i32, direction: i32): i32 {
    // Costs compare as their bits do, and taking 1 from a wall's makes them the greatest.
    const neighbour = reinterpret<u32>(graph.costs[tile + graph.offset(direction)]);
    return i32(neighbour - 1 >= reinterpret<u32>(graph.costs[tile]));
  }
}
