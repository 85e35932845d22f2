// The output of `--json`. Its keys are released, and two of them differ from the names in the code.

const RELEASED_KEYS = new Map([
  ['cases', 'heats'],
  ['comparison', 'duel'],
]);

function withReleasedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [RELEASED_KEYS.get(key) ?? key, member]));
}

export function formatJson(run: object): string {
  return JSON.stringify(run, withReleasedKeys, 2);
}
