import { beforeAll, describe, expect, it } from 'vitest';
import { withCheckedCase } from '../../bench/harness/check.ts';
import type { RowResult } from '../../bench/harness/results.ts';
import { evaluate } from '../../bench/harness/targets.ts';
import { SUITES } from '../../bench/suites.ts';
import { unitsSuite } from '../../bench/units/suite.ts';
import { generatedMaps } from '../../bench/workloads/maps.ts';

describe.each(Object.entries({ ...SUITES, units: unitsSuite }))('the %s benchmarks', (_, suite) => {
  const rows = suite.rows({ quick: true, maps: generatedMaps(true) });
  beforeAll(() => suite.load?.());

  it.each(rows)('have implementations that agree on $name', (row) => {
    for (const benchCase of row.cases) {
      const roles = withCheckedCase(row, benchCase, (entries) =>
        entries.map(({ implementation }) => implementation.role),
      );
      expect(roles).toContain('ours');
    }
  });

  it('have a row and an implementation for every target', () => {
    const results = rows.map(
      ({ name, detail, cases }): RowResult => ({
        name,
        detail,
        unit: 'ms',
        cases: cases.map(({ label, implementations }) => ({
          label,
          scores: implementations().map((implementation) => ({ ...implementation, value: 1 })),
        })),
      }),
    );
    expect(evaluate(suite.targets, results).filter(({ status }) => status === 'not run')).toEqual([]);
  });
});
