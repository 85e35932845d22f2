// The demo's page: four modules that know each other only by name, and the server as a fifth.

import { PathGrid } from 'wayfield';
import { WorldClient } from 'wayfield/client';
import { Actions, bridge, Game, MessageBus } from 'wayfield/engine';
import { type Look, SOCKET_PATH } from '../shared.ts';
import { GROUND_COLOURS } from './art/ground.ts';
import type { Context, Messages } from './context.ts';
import { element } from './dom.ts';
import { startChat } from './modules/chat.ts';
import { startHud } from './modules/hud.ts';
import { startLogin } from './modules/login.ts';
import { startMap } from './modules/map.ts';

declare global {
  /** For the browser's console, and for scripts that drive the page. */
  var demo: Context;
}

const game = new Game({ canvas: element<HTMLCanvasElement>('world'), background: `rgb(${GROUND_COLOURS.w.join()})` });
const context: Context = {
  bus: new MessageBus<Messages>(),
  game,
  actions: new Actions(game.input),
  client: new WorldClient<Look>({
    url: location.origin.replace(/^http/, 'ws') + SOCKET_PATH,
    join: { name: new URLSearchParams(location.search).get('name') },
    prediction: { PathGrid },
    reconnect: { maxDelayMs: 2000 },
  }),
};
globalThis.demo = context;

bridge(context.bus, context.client, { expose: { hud: ['stats'] } });
startMap(context);
startChat(context);
startHud(context);
startLogin(context);
