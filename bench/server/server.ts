// A process that holds one full server, and steps it when it is its turn. Its argument is the checkout to run, if another.

import { answerParent } from './child.ts';
import { ClientProcess } from './client-process.ts';
import { type FullServer, startFullServer } from './full-server.ts';
import { loadLibrary } from './library.ts';
import type { ServerRequest } from './requests.ts';
import { STROLL } from './workloads.ts';

const folder = process.argv.at(2);
const clients = new ClientProcess(folder);
let server: FullServer;

answerParent(async (request: ServerRequest): Promise<number[]> => {
  if (request.type === 'run') return (await server.run(request.ticks)).times;
  if (request.type === 'check') await server.check();
  else server = await startFullServer(loadLibrary(folder), clients, request.quick, STROLL);
  return [];
});
