// A plain ws server. In place of a broadcast, a KeyedAoiGrid decides who is told about whom.

import { KeyedAoiGrid } from 'wayfield';
import { WebSocketServer } from 'ws';

/** @typedef {{ id: number, x: number, y: number, socket: import('ws').WebSocket }} Player */

const TICK_MS = 50;
const WORLD_EDGE = 1e6;

/** @param {unknown} value @returns {value is number} */
const isCoordinate = (value) => typeof value === 'number' && Math.abs(value) <= WORLD_EDGE;

/** A client may send anything, and the grid throws on what is not a position. @param {string} text */
function parsePosition(text) {
  try {
    const { x, y } = JSON.parse(text);
    return isCoordinate(x) && isCoordinate(y) ? { x, y } : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} type @returns {(watcher: Player, target: Player) => void} */
function tell(type) {
  // A leave has no position, or it would give away where a player has gone.
  return ({ socket }, { id, x, y }) =>
    socket.send(JSON.stringify(type === 'leave' ? { type, id } : { type, id, x, y }));
}

/** Clients send `{ x, y }`, and are in the world from the first one on. @param {number} port */
export function startServer(port) {
  const server = new WebSocketServer({ host: '127.0.0.1', port, maxPayload: 1024 });
  // The gap between the two ranges keeps a player on the edge of a view from flickering.
  /** @type {KeyedAoiGrid<Player>} */
  const aoi = new KeyedAoiGrid({ range: 100, leaveRange: 120 });
  let lastId = 0;

  server.on('connection', (socket) => {
    const player = { id: ++lastId, x: 0, y: 0, socket };
    socket.on('message', (data) => {
      const position = parsePosition(String(data));
      if (!position) return;
      Object.assign(player, position);
      if (aoi.has(player)) aoi.move(player, player.x, player.y);
      else aoi.add(player, player.x, player.y);
    });
    socket.on('close', () => aoi.delete(player));
    socket.on('error', (error) => console.error(`Player ${player.id}: ${error.message}`));
  });

  const listener = { enter: tell('enter'), move: tell('move'), leave: tell('leave') };
  const timer = setInterval(() => aoi.tick(listener), TICK_MS);
  return server.on('close', () => clearInterval(timer));
}
