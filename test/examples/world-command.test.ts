import { spawnSync } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DATA } from '../support/data.ts';
import { folder, mapOf, save, tmxWithCosts } from './map-files.ts';

const SMALL = ['--npcs', '300', '--ticks', '20'];

const world = (...args: string[]) =>
  spawnSync(process.execPath, [resolve('build/tools/start.js'), '--headless', ...args], {
    cwd: folder,
    encoding: 'utf8',
  });

const ROOM = mapOf('.....', '.@@..', '.....');

/** Checks that a run reported work and two times for every stage, and returns the amounts of work. */
function workOf({ status, stdout, stderr }: ReturnType<typeof world>): number[] {
  expect(status, stderr).toBe(0);
  return ['path', 'quadtree', 'aoi', 'depth'].map((stage) => {
    const row = new RegExp(`^ +${stage} +([1-9][\\d,]*) .+ [\\d.,]+ [mµn]s +[\\d.,]+ [mµn]s `, 'm');
    expect(stdout).toMatch(row);
    return Number(stdout.match(row)[1].replaceAll(',', ''));
  });
}

describe('the world', () => {
  it('runs 10,000 agents on a generated map, with plain lines of progress in a pipe', () => {
    const run = world('--ticks', '8');
    const [paths] = workOf(run);
    expect(paths).toBeGreaterThanOrEqual(10_000);
    expect(run.stdout).toContain('10,000 agents walk a generated map');
    expect(run.stdout).toMatch(/Doors swung [1-9]/);
    expect(run.stderr).toBe('tick 2 of 8\ntick 4 of 8\ntick 6 of 8\ntick 8 of 8\n');
  });

  it.each([
    ['two tiles', mapOf('..')],
    ['a corridor', mapOf(...'.'.repeat(200))],
    ['islands', mapOf('..@...', '@@@.@.', '.@@...')],
    ['two tiles at the far end of the widest map', mapOf(`.${'@'.repeat(32_765)}..`)],
  ])('runs on %s', (_, text) => {
    workOf(world('--map', save(text), ...SMALL));
  });

  it.each([
    ['generated costs on a map of one cost', () => save(ROOM), 'Roads cost 1'],
    ['the costs of a map that has them', () => save(tmxWithCosts(1, 3), 'costs.tmx'), 'keep their own costs'],
  ])('uses %s', (_, file, message) => {
    const run = world('--map', file(), ...SMALL);
    workOf(run);
    expect(run.stdout).toContain(message);
  });

  it('runs on one tile, where nobody can move', () => {
    const { status, stdout } = world('--map', save(mapOf('.')), ...SMALL);
    expect(status).toBe(0);
    expect(stdout).toMatch(/aoi +0 events/);
  });

  it.skipIf(!DATA)('runs on brc202d', () => {
    workOf(world('--map', resolve(DATA, 'movingai/brc202d.map'), '--ticks', '40'));
  });

  it('finds a map from the folder where npm was run', () => {
    // Without its hooks, `npm start` leaves the build alone.
    const command = `npm start --ignore-scripts --prefix "${resolve()}" -- --headless --map ${basename(save(ROOM, 'room.map'))} ${SMALL.join(' ')}`;
    workOf(spawnSync(command, { shell: true, cwd: folder, encoding: 'utf8' }));
  });

  it.each(['--headless', '--help', '-h'])('generates no API reference for %s', (flag) => {
    // In this folder there are no sources, so an attempt would fail.
    const args = [resolve('scripts/start.mjs'), flag, ...(flag === '--headless' ? SMALL : [])];
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
    expect(stderr).not.toContain('reference');
    expect(status).toBe(0);
  });

  it('explains itself', () => {
    expect(world('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--map <file>'), stderr: '' });
  });

  it.each([
    ['a missing file', () => ['--map', 'missing.map'], 'missing.map: no such file'],
    ['a folder', () => ['--map', '.'], 'cannot read'],
    ['an empty file', () => ['--map', save('')], 'line 1: expected "type octile"'],
    ['a short row', () => ['--map', save(ROOM.replace('@@', '@'))], 'my level.map: line 6: the row has 4 tiles'],
    ['a picture', () => ['--map', save(Buffer.from('89504e470d0a1a0a0000', 'hex'))], 'line 1: expected "type octile"'],
    ['a map of walls', () => ['--map', save(mapOf('@@', '@@'))], 'the map is all walls'],
    ['a map that is too wide', () => ['--map', save(mapOf('.'.repeat(32_769)))], '32768'],
    ['a flag with no value', () => ['--map'], '--map'],
    ['a flag in place of a value', () => ['--map', '--ticks', '5'], '--map'],
    ['an unknown flag', () => ['--fast'], "Unknown option '--fast'"],
    ['a file with no flag', () => ['room.map'], 'Options go after "--"'],
    ['a bad count', () => ['--npcs', '1.5'], '--npcs must be a whole number'],
  ])('refuses %s in one line', (_, args, message) => {
    const { status, stderr } = world(...args());
    expect(stderr).toMatch(/^world: .+\n$/);
    expect(stderr).toContain(message);
    expect(status).toBe(1);
  });
});
