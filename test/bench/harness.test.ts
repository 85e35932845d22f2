import { describe, expect, it, vi } from 'vitest';
import { digestPairs } from '../../bench/harness/digest.ts';
import { QUICK_TIMING, timeCase } from '../../bench/harness/measure.ts';
import { formatRow } from '../../bench/harness/report.ts';
import type { RowResult, Score } from '../../bench/harness/results.ts';
import { type Implementation, OURS } from '../../bench/harness/row.ts';
import { evaluate, speedUp } from '../../bench/harness/targets.ts';
import { parseOptions } from '../../bench/node/options.ts';
import { walkedCost } from '../../bench/path/finder.ts';
import { DENSE_IDS, RANDOM_IDS } from '../../bench/workloads/ids.ts';

/** Gives the listed answers in turn, one per iteration. */
function scripted(name: string, answers: number[][], dispose?: () => void): Implementation {
  let iteration = -1;
  return { name, role: 'peer', start: () => ({ run: () => iteration++, answer: () => answers[iteration], dispose }) };
}

function scoresOf(implementations: Implementation[], expected?: number[]): Score[] {
  const benchCase = { label: 'small', units: 1, implementations: () => implementations, expected };
  return timeCase({ name: 'sums', detail: '', tolerance: 1e-4, cases: [benchCase] }, benchCase, QUICK_TIMING);
}

describe('timing a case', () => {
  it('scores implementations that agree within the tolerance', () => {
    const scores = scoresOf([scripted('a', [[1], [Infinity]]), scripted('b', [[1.00001], [Infinity]])]);
    expect(scores.map(({ name }) => name)).toEqual(['a', 'b']);
  });

  it.each([
    ['another value', [3]],
    ['an infinite value', [Infinity]],
    ['NaN', [Number.NaN]],
    ['a value too many', [2, 2]],
  ])('catches %s on a later iteration, and still disposes', (_, wrong) => {
    const dispose = vi.fn();
    expect(() => scoresOf([scripted('a', [[1], [2]], dispose), scripted('b', [[1], wrong], dispose)])).toThrow(
      'sums, small: b disagrees with a',
    );
    expect(dispose).toHaveBeenCalledTimes(2);
  });

  it('catches implementations that share a wrong answer', () => {
    expect(() => scoresOf([scripted('a', [[1]]), scripted('b', [[1]])], [0])).toThrow('the expected answer');
  });
});

describe('answers', () => {
  it('ignore the order of pairs and the id scheme, but not who sees whom', () => {
    const answer = digestPairs([0, 1, 2, 3], DENSE_IDS);
    expect(digestPairs([2, 3, 0, 1].map(RANDOM_IDS.idOf), RANDOM_IDS)).toEqual(answer);
    expect(digestPairs([1, 0, 2, 3], DENSE_IDS)).not.toEqual(answer);
    expect(digestPairs([0, 3, 2, 1], DENSE_IDS)).not.toEqual(answer);
  });

  it('reject a path that cuts a corner or stops short', () => {
    const searchMap = { width: 2, height: 2, costs: Uint8Array.of(1, 0, 1, 2) };
    const [start, corner, goal] = [0, 2, 3].map((tile) => ({ x: tile % 2, y: tile >> 1 }));
    expect(walkedCost(searchMap, { start, goal }, [start, corner, goal])).toBe(3);
    expect(walkedCost(searchMap, { start, goal }, [start, goal])).toBeNaN();
    expect(walkedCost(searchMap, { start, goal }, [start, corner])).toBeNaN();
  });
});

describe('the report', () => {
  const row: RowResult = {
    name: 'sums',
    detail: 'per sum',
    unit: 'ms',
    cases: [0.5, 8].map((value) => ({
      label: `at ${value}`,
      scores: [
        { name: 'other', role: 'peer', value },
        { name: OURS, role: 'ours', value: 1 },
      ],
    })),
  };

  it('marks where an implementation beats us', () => {
    expect(formatRow(row)).toMatch(/other +500 µs +0\.500×\* +8\.00 ms +8\.00× +2\.00×\n/);
  });

  it('judges a target by the geometric mean', () => {
    const targets = [speedUp('sums', 1.9, 'other'), speedUp('sums', 2.1, 'other'), speedUp('products', 1, 'other')];
    expect(evaluate(targets, [row]).map(({ status }) => status)).toEqual(['met', 'missed', 'not run']);
  });
});

describe('the command line', () => {
  it('takes kernels and options in any order', () => {
    expect(parseOptions(['aoi', '--only', 'one range', 'path', '--json'])).toMatchObject({
      parts: ['aoi', 'path'],
      only: 'one range',
      json: true,
    });
  });

  it.each([
    ['octree', 'unknown part "octree"'],
    ['--fast', "Unknown option '--fast'"],
    ['--only', "Option '--only <value>' argument missing"],
  ])('rejects %s', (arg, message) => {
    expect(() => parseOptions([arg])).toThrow(message);
  });
});
