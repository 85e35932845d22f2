import { parseArgs } from 'node:util';
import { KERNELS } from '../suites.ts';

/** The server comes first, so that its memory is measured in a fresh process. */
const PARTS = ['server', ...KERNELS, 'units', 'small', 'world', 'browser', 'engine'] as const;

export type Part = (typeof PARTS)[number];

export const USAGE = `Usage: npm run bench -- [part ...] [options]

Parts: ${PARTS.join(', ')}. All of them, unless some are named.
If kernels are named beside browser, it runs only their rows.

  --only <text>       run only the rows whose name contains the text
  --release <folder>  also run the full server beside that of the first release, which is checked out and built there
  --json              print JSON instead of tables
  --quick             use tiny sizes, as a smoke test; the figures mean nothing
  --help              print this

Set WAYFIELD_DATA to a folder that holds movingai/ to search real maps instead of generated ones.`;

export interface Options {
  parts: Part[];
  only: string;
  release?: string;
  json: boolean;
  quick: boolean;
  help: boolean;
}

export function parseOptions(args: string[]): Options {
  const flag = { type: 'boolean', default: false } as const;
  const options = {
    only: { type: 'string', default: '' },
    release: { type: 'string' },
    json: flag,
    quick: flag,
    help: flag,
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  return { ...values, parts: positionals.length > 0 ? [...new Set(positionals.map(parsePart))] : [...PARTS] };
}

function parsePart(arg: string): Part {
  const part = PARTS.find((name) => name === arg);
  if (part) return part;
  throw new Error(`unknown part "${arg}"; choose from ${PARTS.join(', ')}`);
}
