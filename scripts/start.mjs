// `npm start`. Only the served site needs the API reference, and npm does not show `prestart` the options.

import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';

const PROGRAM = new URL('../build/tools/start.js', import.meta.url);

const { values } = parseArgs({ options: { help: { type: 'boolean', short: 'h' } }, strict: false });
// In a process of its own, so that the server does not keep the compiler's memory.
if (!values.headless && !values.help) execFileSync(process.execPath, ['scripts/reference.mjs'], { stdio: 'inherit' });
await import(PROGRAM.href);
