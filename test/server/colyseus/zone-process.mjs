// A game server on the built package, which does what the test that forked it asks.

import { setTimeout as delay } from 'node:timers/promises';
import { matchMaker } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { startZone } from './game.mjs';
import { startColyseus } from './loopback.mjs';

const { port, db, isImpatient, isQuiet } = JSON.parse(process.argv[2]);
const impatience = { maxRetriesPerRequest: 1, retryStrategy: () => 50 };
// Without `disableClientInfo`, a subscriber stops reconnecting once a proxy has accepted it and hung up often enough.
const redis = { host: '127.0.0.1', port, db, disableClientInfo: true, ...(isImpatient && impatience) };
// Every attempt to reconnect is logged, by the driver straight to the console.
if (isQuiet) console.warn = console.error = () => {};
const { server, url } = await startColyseus({
  presence: new RedisPresence(redis),
  driver: new RedisDriver(redis),
  logger: { ...console, debug() {} },
});
const zones = new Map();
/** By a player's name, the process to kill in the instant that it leaves. */
const victims = new Map();
/** The zones that gave way to another host, with how many players each then had. */
const replaced = [];

const commands = {
  async host(name, { diesAtKnock, ...options } = {}) {
    const accept = () => !diesAtKnock || process.kill(process.pid, 'SIGKILL');
    const carry = ({ data }) => {
      if (victims.has(data)) process.kill(victims.get(data), 'SIGKILL');
      return { secretOf: data };
    };
    const onReplaced = () => replaced.push({ name, players: commands.players(name).length });
    zones.set(name, await startZone({ name, accept, carry, onReplaced, transferTimeoutMs: 60_000, ...options }));
  },
  transfer(from, name, to, victim) {
    const { zone, playerNamed } = zones.get(from);
    const { entity } = playerNamed(name);
    if (victim) victims.set(name, victim);
    entity.setState({ gold: entity.state.gold + 1 });
    return zone.transfer(entity.player, to, { x: 20, y: 21 });
  },
  players: (zone) =>
    zones
      .get(zone)
      .world.players()
      .map((player) => player.data),
  connected: (zone) => commands.players(zone).filter((name) => zones.get(zone).playerNamed(name).isConnected),
  token: (zone, name) => zones.get(zone).playerNamed(name).token,
  admit: (zone, admission) => zones.get(zone).world.admit(admission).token,
  replaced: () => replaced,
  log: () => [...zones.values()].flatMap(({ log }) => log),
  rooms: async (name) => (await matchMaker.query({ name })).length,
  close: (zone) => zones.get(zone).zone.close(),
  isHosting: (roomId) => matchMaker.getLocalRoomById(roomId) !== undefined,
  channels: (pattern) => matchMaker.presence.channels(pattern),
  ping: () => Promise.all([matchMaker.presence.hlen('ping'), matchMaker.driver.has('ping')]),
  /** Makes the calls whose promises Colyseus drops, and returns once the Redis client has rejected them. */
  async failColyseusCalls() {
    matchMaker.stats.persist(true);
    await matchMaker.remoteRoomCall('nowhere', 'roomId', undefined, 1).catch(() => {});
    // Commands fail in order, and the second round outlasts those that the first one's failure brought on.
    for (let round = 0; round < 2; round++) {
      const { presence, driver } = matchMaker;
      await Promise.allSettled([presence.hlen('ping'), presence.unsubscribe('ping'), driver.has('ping')]);
      await delay(0);
    }
  },
  async shutDown() {
    await server.gracefullyShutdown(false);
    for (const { world } of zones.values()) world.dispose();
  },
};

process.on('message', async ({ id, command, values }) => {
  try {
    process.send({ id, result: await commands[command](...values) });
  } catch (error) {
    process.send({ id, error: error.message });
  }
});
process.on('disconnect', () => process.exit());
process.send({ url });
