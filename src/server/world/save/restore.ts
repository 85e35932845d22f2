// Fills an empty world from a save.
//
// Entities are put back by the code that `spawn` and the orders use, so a save passes the very checks that the game's own
// calls do. That code tells nobody anything, so after a fault the entities are taken out again and no trace is left.
// Only once all are in do the players get their tokens back, and the game hears of them.

import { checkInteger, checkObject, checkText, MAX_UINT32, outOfRange, wrongType } from '../../../../common/check.ts';
import { spawnEntity } from '../entity.ts';
import type { EntityCore } from '../entity-core.ts';
import type { Lobby } from '../lobby.ts';
import { SharedState } from '../shared-state.ts';
import type { Simulation } from '../simulation.ts';
import type { SpawnOptions } from '../types.ts';
import { giveSavedBehaviours, revealSaved } from './behaviours.ts';
import { FIELD_NAMES, readEntityFields } from './fields.ts';
import { giveSavedOrder } from './orders.ts';
import { copyJson, FORMAT, VERSION } from './save.ts';
import type { WorldSave } from './types.ts';
import { type Context, type Json, readRecord } from './values.ts';

/** The wire has room for twice as many. */
const MAX_TICK = 2 ** 48;
const ENTITY_KEYS = ['id', ...FIELD_NAMES, 'order', 'behaviours', 'revealed', 'player'];

interface SavedPlayer {
  token: string;
  data: unknown;
  privateState: SharedState<Json>;
  carried: unknown;
}

/** Some Windows tools save text as UTF-16, which starts with its own byte order mark. */
function decode(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

function parse(method: string, stored: unknown): unknown {
  if (typeof stored !== 'string' && !(stored instanceof Uint8Array)) return stored;
  try {
    return JSON.parse(typeof stored === 'string' ? stored.replace(/^\uFEFF/, '') : decode(stored));
  } catch (cause) {
    // The parser's own message may quote a token, so it stays out of ours.
    throw new RangeError(`${method}: save is not JSON; it may be damaged or cut short`, { cause });
  }
}

/** Other keys pass here, since a database may add its own to a document. */
function readHead(method: string, stored: unknown): WorldSave {
  const save = parse(method, stored);
  if (typeof save !== 'object' || save === null || (save as Json).format !== FORMAT) {
    throw wrongType(method, 'save', 'what World.save returned, or its JSON', save);
  }
  const { format, version, tick, lastId, entities } = save as WorldSave;
  if (version !== VERSION) {
    throw outOfRange(method, 'save.version', `${VERSION}, the latest that this release reads`, version);
  }
  checkInteger(method, 'save.tick', tick, 0, MAX_TICK);
  checkInteger(method, 'save.lastId', lastId, 0, MAX_UINT32);
  if (!Array.isArray(entities)) throw wrongType(method, 'save.entities', 'an array', entities);
  return { format, version, tick, lastId, entities };
}

function readPlayer(method: string, saved: unknown, others: ReadonlyMap<string, unknown>): SavedPlayer {
  const player = readRecord(method, 'player', saved, ['token', 'data', 'privateState', 'carried']);
  const token = player.token as string;
  checkText(method, 'player.token', token);
  if (token === '' || others.has(token)) throw new RangeError(`${method}: player.token is empty, or another player's`);
  checkObject(method, 'player.privateState', player.privateState);
  return {
    token,
    data: copyJson(method, 'player.data', player.data),
    privateState: SharedState.from(method, 'player.privateState', player.privateState as Json),
    carried: copyJson(method, 'player.carried', player.carried),
  };
}

/** Returns the players with the cores of their entities. */
function spawnAll<State>(
  method: string,
  simulation: Simulation<State>,
  entities: unknown[],
): [EntityCore<State>, SavedPlayer][] {
  const players = new Map<string, [EntityCore<State>, SavedPlayer]>();
  const spawned: [EntityCore<State>, Json, Context<State>][] = [];
  for (const [index, entry] of entities.entries()) {
    const context = { method: `${method}: save.entities[${index}]`, simulation };
    const saved = readRecord(context.method, 'the entity', entry, ENTITY_KEYS);
    const id = saved.id as number;
    checkInteger(context.method, 'id', id, 1, MAX_UINT32);
    if (simulation.space.cores.has(id)) throw outOfRange(context.method, 'id', 'one that no other entity has', id);
    const player = saved.player === undefined ? undefined : readPlayer(context.method, saved.player, players);
    const options = readEntityFields(saved, context) as Json & SpawnOptions<State>;
    const core = spawnEntity(context.method, simulation, options, player !== undefined, id);
    if (player) players.set(player.token, [core, player]);
    spawned.push([core, saved, context]);
  }
  for (const [core, { order, behaviours, revealed }, context] of spawned) {
    // An order would end the behaviours, so it comes first.
    if (order !== undefined) giveSavedOrder(core, order, context);
    if (behaviours !== undefined) giveSavedBehaviours(core, behaviours, context);
    if (revealed !== undefined) revealSaved(core, revealed, context);
  }
  return [...players.values()];
}

export function restoreWorld<State>(
  method: string,
  simulation: Simulation<State>,
  lobby: Lobby<State>,
  stored: unknown,
): void {
  const { tick, lastId, entities } = readHead(method, stored);
  const { space, events } = simulation;
  if (space.cores.size > 0) throw new Error(`${method}: the world must be empty, but it has entities`);
  const before = { tick: space.walkers.tick, lastId: space.lastId };
  let players: [EntityCore<State>, SavedPlayer][];
  space.walkers.tick = tick;
  try {
    players = spawnAll(method, simulation, entities);
  } catch (error) {
    for (const core of space.cores.values()) simulation.remove(core);
    space.walkers.tick = before.tick;
    space.lastId = before.lastId;
    throw error;
  }
  space.lastId = Math.max(lastId, before.lastId);
  const joins = players.map(([core, saved]) => ({ player: lobby.addPlayer(core, saved), carried: saved.carried }));
  for (const { player, carried } of joins) if (!player.entity.isRemoved) events.emit('join', player, carried);
}
