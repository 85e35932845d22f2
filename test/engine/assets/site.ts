// A real HTTP server on loopback, whose answers a test can hold back.

import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { Assets, type AssetsOptions } from 'wayfield/engine';

type File = string | Uint8Array | ((response: ServerResponse) => unknown);

export const settle = () => new Promise((resolve) => setImmediate(resolve));

export function deferred<Value = void>() {
  let resolve!: (value: Value) => void;
  const promise = new Promise<Value>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

/** A file that is answered by the test, once it has been asked for. */
export function held() {
  const { promise, resolve } = deferred<ServerResponse>();
  return Object.assign(resolve, { asked: promise });
}

/** Answers with each status in turn, where 0 cuts the connection, and then with the body. */
export function flaky(statuses: number[], body: string): File {
  return (response) => {
    const status = statuses.shift() ?? 200;
    return status === 0 ? response.destroy() : response.writeHead(status).end(body);
  };
}

export const atlasOf = (image: string) =>
  JSON.stringify({ frames: { idle: { frame: { x: 0, y: 0, w: 4, h: 4 } } }, meta: { image } });

/** An image file is its size as text, such as `8x4`. */
export async function serve(files: Record<string, File>, options: AssetsOptions = {}) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.slice(1));
    const file = files[path];
    requests.push(path);
    if (typeof file === 'function') file(response);
    else response.writeHead(file === undefined ? 404 : 200).end(file);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const closed: string[] = [];
  const decodeImage = (bytes: Uint8Array, url: string) => {
    const [width, height] = new TextDecoder().decode(bytes).split('x').map(Number);
    if (!height) throw new Error('not an image');
    return { width, height, close: () => closed.push(url.slice(baseUrl.length)) } as ImageBitmap;
  };
  const assets = new Assets({ baseUrl, decodeImage, retryDelayMs: 0, ...options });
  onTestFinished(() => {
    assets.clear();
    server.close();
    server.closeAllConnections();
  });
  return { assets, baseUrl, requests, closed };
}
