// The other zones of a namespace, as one zone reaches them: by Colyseus's remote room calls.

import { addressOf, roomIdOf } from '../../protocol/zones.ts';
import { colyseus } from './core.ts';
import { isLeased } from './lease.ts';

/** What a sender knows of a handover: the receiver has the player, the sender took it back, or another host sent it. */
export type Verdict = 'moved' | 'recalled' | 'unknown';

/**
 * What one zone asks of another. The names are on the wire. Game data goes as JSON text, so that it is known to be
 * sendable beforehand.
 */
export interface ZoneCalls {
  /** Prepares a transfer: whether the zone would take an `Arrival`, or else why not. */
  knock(arrival: string): true | string;
  /** Hands over a copy of a `Payload`. Returns false if the zone is closing. */
  expect(payload: string): boolean;
  /** Says that the receiver has taken the player. A zone of release 0.1.0 gives no verdict. */
  decided(token: string, id: string): Promise<Verdict | undefined>;
  /** Asks the receiver to drop its copy. True means that it has not taken the player, and never will. */
  revoke(token: string, id: string): Promise<boolean>;
}

export function callZone<Name extends keyof ZoneCalls>(
  address: string,
  name: Name,
  ...values: Parameters<ZoneCalls[Name]>
): Promise<Awaited<ReturnType<ZoneCalls[Name]>>> {
  return colyseus.matchMaker.remoteRoomCall<ZoneCalls>(roomIdOf(address), name, values);
}

/** Colyseus times a call out only once it is sent, and while Redis is away it is not. */
const DEADLINE_MS = 5000;

export class Peers {
  readonly #namespace: string | undefined;

  constructor(namespace: string | undefined) {
    this.#namespace = namespace;
  }

  /** Rejects if nobody hosts the zone, or if the zone or Redis does not answer. The call may still have been made. */
  call<Name extends keyof ZoneCalls>(
    zone: string,
    name: Name,
    ...values: Parameters<ZoneCalls[Name]>
  ): Promise<Awaited<ReturnType<ZoneCalls[Name]>>> {
    return this.#reach(zone, (address) => callZone(address, name, ...values));
  }

  /** A zone of release 0.1.0 has no `revoke`, and Colyseus reports a missing method as it does a timeout. */
  async canRevoke(zone: string): Promise<boolean> {
    const read = (address: string) =>
      colyseus.matchMaker.remoteRoomCall<{ canRevoke: true }>(roomIdOf(address), 'canRevoke');
    return (await this.#reach(zone, read)) === true;
  }

  async #reach<Result>(zone: string, send: (address: string) => Promise<Result>): Promise<Result> {
    const address = addressOf(zone, this.#namespace);
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`zone ${zone} did not answer`)), DEADLINE_MS);
    });
    try {
      const isHosted = await Promise.race([isLeased(colyseus.matchMaker.presence, address), deadline]);
      if (!isHosted) throw new Error(`nobody hosts zone ${zone}`);
      return await Promise.race([send(address), deadline]);
    } finally {
      clearTimeout(timer);
    }
  }
}
