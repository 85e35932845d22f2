// Each argument of each public call goes wrong in turn. Faults between arguments are in the contract tests.

import { describe, expect, it } from 'vitest';
import * as client from 'wayfield/client';
import * as server from 'wayfield/server';
import * as colyseus from 'wayfield/server/colyseus';
import { errorOf, expectVerdict, goodArguments, probingCalls, unlistedFields } from '../../support/bad-input.ts';
import { FUNCTIONS, SUBJECTS } from './table.ts';

// The kernels' table has Route.
const { Route: _, ...EXPORTS } = { ...server, ...colyseus, ...client };

async function invoke(name: string, values: unknown[]) {
  const made = name.startsWith('new ') ? new EXPORTS[name.slice(4)](...values) : await EXPORTS[name](...values);
  await made?.close?.();
}

/** Calls a method, or else assigns to a property or reads it. */
function use(object: object, member: string, values: unknown[]) {
  if (typeof object[member] === 'function') return object[member](...values);
  return values.length > 0 ? Object.assign(object, { [member]: values[0] }) : object[member];
}

function membersOf(object: object): string[] {
  if (object === Object.prototype) return [];
  return [...Object.getOwnPropertyNames(object), ...membersOf(Object.getPrototypeOf(object))];
}

it('has a row for every export', () => {
  const callables = Object.entries(EXPORTS).filter(([, value]) => typeof value === 'function');
  const classes = callables.filter(([, value]) => /^class\b/.test(String(value))).map(([name]) => name);
  const names = callables.map(([name]) => (classes.includes(name) ? `new ${name}` : name));
  expect(Object.keys(FUNCTIONS).sort()).toEqual(names.sort());
  expect(Object.keys(SUBJECTS)).toEqual(expect.arrayContaining([...classes, ...Object.keys(server.zinxMessages)]));
});

it.each(Object.entries(FUNCTIONS))('%s rejects bad input by name', async (name, makeParameters) => {
  expect(await unlistedFields(makeParameters(), (values) => invoke(name, values))).toEqual([]);
  const parameters = makeParameters();
  for (const probe of probingCalls(parameters)) {
    const error = await errorOf(() => invoke(name, probe.values));
    if ('isDisposed' in probe) expect(error.stack.split('\n')[0]).toBe(`Error: ${name}: the object has been disposed`);
    else expectVerdict(name, probe, error);
  }
  // No refused call has taken a handler's id or a zone's name.
  await invoke(name, goodArguments(parameters));
});

describe.each(Object.entries(SUBJECTS))('%s', (name, make) => {
  it('has a row for every member', async () => {
    const { object, methods, hidden = [] } = await make();
    const members = new Set(membersOf(object).filter((member) => !['constructor', 'dispose'].includes(member)));
    expect([...Object.keys(methods), ...hidden].sort()).toEqual([...members].sort());
  });

  it('rejects bad input by name, and changes nothing', async () => {
    const { object, methods, inspect = () => {} } = await make();
    const before = inspect();
    for (const [method, parameters] of Object.entries(methods)) {
      for (const probe of probingCalls(parameters).filter(({ refusal }) => refusal)) {
        const error = await errorOf(() => use(object, method, probe.values));
        expectVerdict(`${name}.${method}`, probe, error);
        expect(inspect(), `after "${error}"`).toEqual(before);
      }
    }
    const withArguments = Object.entries(methods).filter(([, parameters]) => Object.keys(parameters).length > 0);
    for (const [method, parameters] of withArguments) {
      expect(await unlistedFields(parameters, (values) => use(object, method, values))).toEqual([]);
    }
  });
});

it.each(['World', 'Zones', 'Entity', 'AoiManager', 'AoiViews'])('%s rejects use after its end', async (name) => {
  const { object, methods, ending } = await SUBJECTS[name]();
  ending.end();
  ending.end();
  for (const [method, parameters] of Object.entries(methods)) {
    const error = await errorOf(() => use(object, method, goodArguments(parameters)));
    expect.soft(error?.message).toBe(ending.spares.includes(method) ? undefined : `${name}.${method}: ${ending.error}`);
  }
});
