// Installs Colyseus from the registry, as a user does.

import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { type Project, useProject } from '../project.ts';

const TOO_OLD = 'hostZone: @colyseus/core must be 0.18.17 or later, and the installed version is older';
const VIEWS = [
  ['hero', 'near'],
  ['far', 'hero'],
];

const npm = (project: Project, ...args: string[]) => project.run('npm', ...args, '--no-audit', '--no-fund');

/** Makes the project one that had these packages first, and then installed wayfield. */
function installBeside(project: Project, ...commands: string[][]) {
  npm(project, 'uninstall', 'wayfield');
  npm(project, 'pkg', 'delete', 'overrides');
  for (const command of commands) npm(project, ...command);
  npm(project, 'install', project.tarball());
}

const lastLine = (project: Project, ...args: string[]) =>
  JSON.parse(
    project
      .run(process.execPath, ...args)
      .stdout.trim()
      .split('\n')
      .pop(),
  );

describe('the install lines of the manual', () => {
  const project = useProject();

  it('give one version of Colyseus, on which views and zones work', () => {
    const lines = readFileSync('docs/colyseus.md', 'utf8').match(/(?<=^npm )install [^#\n]*/gm);
    expect(lines).toHaveLength(3);
    installBeside(project, ...lines.map((line) => line.trim().split(' ')));
    const cores = JSON.parse(project.run('npm', 'query', '[name="@colyseus/core"]').stdout);
    expect(cores).toMatchObject([{ version: '0.18.17' }]);
    expect(lastLine(project, 'use-colyseus.mjs', '@colyseus/sdk')).toEqual({ views: VIEWS, zone: 'open' });
    project.run(process.execPath, '-e', "import('@colyseus/redis-presence'); import('@colyseus/redis-driver')");
  });
});

describe.each([
  { core: '0.16.26', schema: '3.0.76', transport: '0.16.5', sdk: 'colyseus.js', sdkVersion: '0.16.22' },
  { core: '0.17.51', schema: '4.0.31', transport: '0.17.13', sdk: '@colyseus/sdk', sdkVersion: '0.17.43' },
])('beside Colyseus $core', ({ core, schema, transport, sdk, sdkVersion }) => {
  const project = useProject();

  it('wayfield installs, views work, and hostZone names the version that it needs', () => {
    const server = [`@colyseus/core@${core}`, `@colyseus/schema@${schema}`, `@colyseus/ws-transport@${transport}`];
    installBeside(project, ['install', ...server, `${sdk}@${sdkVersion}`, 'express@4.21.2']);
    expect(lastLine(project, 'use-colyseus.mjs', sdk)).toEqual({ views: VIEWS, zone: TOO_OLD });
  });
});

describe('beside Colyseus 0.15', () => {
  const project = useProject();

  it.each(['import', 'require'])(
    'wayfield installs, and by %s both exports name the version that they need',
    (load) => {
      installBeside(project, ['install', '@colyseus/core@0.15.57', '@colyseus/schema@2.0.37']);
      const script = `(async () => {
      const { AoiViews, hostZone } = await ${load}('wayfield/server/colyseus');
      const results = await Promise.allSettled([(async () => new AoiViews({ range: 1 }))(), hostZone()]);
      console.log(JSON.stringify(results.map(({ reason }) => reason.message)));
    })()`;
      expect(lastLine(project, '-e', script)).toEqual([
        'new AoiViews: @colyseus/core must be 0.16 or later, and the installed version is older',
        TOO_OLD,
      ]);
    },
  );
});
