// Puts a result into words.

import type { CaseResult } from './measure.ts';

/** Short timings swing by about a fifth, so a smaller lead is not called a win. */
const CLEAR_LEAD = 1.2;

export interface Verdict {
  winner: 'wasm' | 'js' | 'tie';
  /** How many times as fast the faster side is, such as "2.5×". */
  lead: string;
  sentence: string;
}

/** Sets WASM against the fastest JavaScript, even where that is the peer. */
export function verdictOf({ peer, rival, ours }: CaseResult): Verdict {
  const fastest = peer && peer.value < rival.value ? peer : rival;
  const name = fastest === rival ? 'tuned JS' : fastest.name;
  const ratio = Math.max(fastest.value / ours.value, ours.value / fastest.value);
  const lead = `${ratio.toFixed(ratio < 10 ? 1 : 0)}×`;
  if (ratio < CLEAR_LEAD) return { winner: 'tie', lead, sentence: `Too close to call between WASM and ${name}.` };
  if (ours.value < fastest.value) return { winner: 'wasm', lead, sentence: `WASM wins: ${lead} as fast as ${name}.` };
  return { winner: 'js', lead, sentence: `JS wins: ${name} is ${lead} as fast as WASM.` };
}
