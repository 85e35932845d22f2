// The build of wayfield that a server and its clients run on.

import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type * as kernels from 'wayfield';
import type * as client from 'wayfield/client';
import type * as server from 'wayfield/server';

export type Library = typeof kernels & typeof client & typeof server;

/** `folder` is another checkout, which has been built. Without it, this one is loaded. */
export function loadLibrary(folder?: string): Library {
  // A package can name itself, so each checkout resolves these to its own `dist/`.
  const require = createRequire(folder ? resolve(folder, 'package.json') : import.meta.url);
  try {
    return { ...require('wayfield'), ...require('wayfield/client'), ...require('wayfield/server') };
  } catch (cause) {
    throw new Error(`${folder} holds no build of wayfield; run "npm run build" there`, { cause });
  }
}
