import { type Room, Client as Sdk } from '@colyseus/sdk';
import { WorldClient, zoneTransport } from 'wayfield/client';

/** A real client, whose next join a test can hold up or spoil. */
export async function connectPlayer(
  url: string,
  zone: string,
  name: string,
  transportOptions = {},
  reconnect = { minDelayMs: 5, maxDelayMs: 20 },
) {
  const rooms: Room[] = [];
  let beforeJoin: (() => unknown) | undefined;
  const transport = zoneTransport(
    {
      async joinById(id, options) {
        const interfere = beforeJoin;
        beforeJoin = undefined;
        await interfere?.();
        rooms.unshift(await new Sdk(url).joinById(id, options));
        return rooms[0];
      },
    },
    zone,
    transportOptions,
  );
  const client = new WorldClient({
    transport,
    join: name,
    timeoutMs: Infinity,
    reconnect,
  });
  const messages: unknown[] = [];
  client.on('message', (...message) => messages.push(message));
  await client.connect();

  /** Where the client believes that it is. */
  const place = () => ({ zone: transport.zone, x: client.self?.x, y: client.self?.y, ...client.self?.state });
  const until = (condition: () => boolean) =>
    new Promise<void>((resolve) => {
      const check = () => client.status === 'open' && condition() && resolve();
      client.on('batch', check);
      check();
    });
  return {
    client,
    rooms,
    messages,
    place,
    until,
    reaches: (zone: string) => until(() => transport.zone === zone),
    isTold: () => until(() => messages.length > 0),
    /** Resolves when the client next tries to join a room, to the function that lets it go on. */
    holdNextJoin: () =>
      new Promise<(error?: Error) => void>((held) => {
        beforeJoin = () => new Promise<void>((resolve, reject) => held((error) => (error ? reject(error) : resolve())));
      }),
  };
}

export const START = { x: 2.5, y: 3.5 };
export const told = (zone: string, reason: string) => [['transfer-failed', { zone, reason }]];
