// One good call of everything public, with every argument and option given. mutate.ts makes the bad calls from these.

import { FogOfWar, HexGrid, PathGrid, Route, SightGrid } from 'wayfield';
import { WorldClient } from 'wayfield/client';
import * as engine from 'wayfield/engine';
import { Inspector } from 'wayfield/engine/inspector';
import { loadTiledMap } from 'wayfield/maps';

const TMX = '<map orientation="isometric" width="1" height="1" tilewidth="8" tileheight="4"/>';
const map = loadTiledMap('map.tmx', { read: async () => new TextEncoder().encode(TMX) });

export async function createWorld() {
  const canvas = () => document.body.appendChild(document.createElement('canvas'));
  const scene = new engine.Scene();
  const game = new engine.Game({ canvas: canvas(), scene });
  const grid = new PathGrid(8, 8);
  const walker = new engine.Walker({ grid });
  const client = new WorldClient({ url: 'ws://127.0.0.1:1' }); // it never connects
  const node = scene.add({ x: 1.5, y: 1.5, tag: 'actor', look: engine.box(), behaviours: [walker] });
  const hexes = new HexGrid(8, 8);
  const hexWalker = new engine.HexWalker({ grid: hexes });
  scene.add({ x: 1.5, y: 1.5, behaviours: [hexWalker] });
  const bus = new engine.MessageBus();
  const image = new OffscreenCanvas(8, 8);
  const layer = new engine.TileLayer({ width: 2, height: 2 });
  game.on('error', () => {});
  layer.fill(image);
  walker.goTo({ x: 6.5, y: 6.5 });
  game.input.push({ type: 'keydown', code: 'KeyW' });
  return {
    // What has methods, by the name that its errors give.
    Actions: new engine.Actions(game.input, { jump: ['Space'] }),
    Assets: new engine.Assets({ baseUrl: 'https://game.test/', fetch: async () => new Response('1') }),
    Bar: engine.bar(node),
    Camera: scene.camera,
    Caption: engine.label(scene.hud, 'Gold'),
    Events: new engine.Events(['ping', 'error']),
    Game: game,
    HexWalker: hexWalker,
    Input: game.input,
    Inspector: new Inspector(game),
    Loop: game.loop,
    MessageBus: bus,
    Mirror: new engine.Mirror(client),
    Mixer: new engine.Mixer(),
    Module: bus.module('shop'),
    Owner: new engine.Owner(),
    Projection: scene.projection,
    Renderer: game.renderer,
    Scene: scene,
    SceneNode: node,
    SceneView: scene.view,
    Scheduler: scene.scheduler,
    Store: new engine.Store({ gold: 1 }),
    TileLayer: layer,
    Walker: walker,
    // What is only passed.
    canvas: canvas(),
    client,
    grid,
    hexes,
    image,
    map: await map,
    spareNode: scene.add(),
    spareScene: new engine.Scene(),
    spareGame: new engine.Game(),
    sparePanel: engine.panel(scene.hud, { width: 9, height: 9 }),
  };
}

export type World = Awaited<ReturnType<typeof createWorld>>;

/** A good value, and those of the usual bad values that are good here too. */
export class Lenient {
  constructor(
    readonly value: unknown,
    readonly alsoGood: unknown[] | 'anything',
  ) {}
}
const anything = new Lenient(1, 'anything');
const unlimited = (value: number) => new Lenient(value, [Infinity]);
const readOnly = (node: engine.SceneNode) => new Lenient(node, ['disposed']);
/** An object whose contents are not the call's to check. */
const bag = (value: object) => Object.assign(Object.create(null), value);
const mayBeEmpty = (list: unknown[]) => new Lenient(list, ['[]']);

/** The engine calls these, with values that it has checked. */
export const HOOKS = [
  'TileLayer.boundsIn',
  'TileLayer.draw',
  'TileLayer.covers',
  'Walker.update',
  'Walker.positionFor',
  'HexWalker.update',
];

/** After `dispose` these still work: they only read, take away or report. Other calls throw. */
export const OUTLIVING = [
  /^(SceneNode\.(worldTransform|find|removeBehaviour)|Scene\.(find|report)|Inspector\.(trace|isShown))$/,
  /^Actions\.(isDown|wasPressed|value|direction)$/,
  // Either may go in the middle of a hook that goes on to change it.
  /^(SceneNode\.(\w+=|set|teleport|face)|Renderer\.background=)$/,
];

/** The arguments of each call. A name that ends in `=` is a setter. */
export function callsIn(world: World): Record<string, unknown[]> {
  const { canvas, client, grid, image, map, spareNode: node, sparePanel: hud, Owner: owner, Input: input } = world;
  const call = () => {};
  const calls = (...names: string[]) => Object.fromEntries(names.map((name) => [name, call]));
  const { signal } = new AbortController();
  const point = { x: 1, y: 1 };
  const raised = { ...point, z: 1 };
  const out = bag({});
  const owned = { owner };
  const listening = ['error', call, owned];
  const look = calls('boundsIn', 'draw', 'covers');
  const projection = { kind: 'isometric', tileWidth: 8, tileHeight: 4, toPixel: () => point, toTile: call };
  const behaviour = calls(...'attach detach preUpdate update postUpdate onDown onDrag onUp onClick'.split(' '));
  const solid = { width: 1, depth: 1, height: 1 };
  const properties = {
    ...{ ...raised, scale: 1, rotation: 1, alpha: 1, visible: true, look, layer: 1, solid, tag: 'wall' },
    ...{ interactive: true, hitTest: 'pixel', cached: true, anchor: point },
  };
  const nodeOptions = { ...properties, name: 'wall', data: bag({}), behaviours: mayBeEmpty([behaviour]) };
  const frame = { image, ...point, width: 4, height: 4, anchorX: 1, anchorY: 1, duration: 1, rotated: false };
  const picture = { flipX: true, flipY: true, flipDiagonal: true, width: 4, height: 4 };
  const sprite = { ...picture, anchor: point, angle: 1 };
  const paint = { fill: 'red', stroke: 'red', lineWidth: 1 };
  const writing = { ...paint, size: 9, font: 'serif', weight: 'bold', maxWidth: unlimited(99), align: 'left' };
  const caption = { ...writing, background: 'red', padding: 1 };
  const widget = { ...point, anchor: point, name: 'widget' };
  const overhead = { above: 1, layer: 1 };
  const rendering = { background: 'red', smoothing: true, pixelRatio: 1, maxCacheBytes: unlimited(9) };
  const pace = { stepRate: 30, longestFrameMs: 100, longestFrame: undefined };
  const command = { owner, onDone: call };
  const repeat = { ...command, times: unlimited(2) };
  const routing = { closest: true, radius: 0.25, curve: 'none', heightAt: () => 0, maxCost: unlimited(99) };
  const profile = grid.createProfile();
  const hexProfile = world.hexes.createProfile();
  const pursuit = { distance: 1, onReach: call };
  const inspected = { grid, origin: point };
  const atlas = {
    frames: [{ filename: 'a', frame: { x: 0, y: 0, w: 4, h: 4 }, duration: 100 }],
    animations: bag({}),
    meta: { frameTags: mayBeEmpty([{ name: 'walk', from: 0, to: 0, direction: 'forward' }]), slices: [] },
  };
  return {
    'new Game': [{ canvas, scene: world.spareScene, ...pace, ...rendering }],
    'Game.scene=': [world.spareScene],
    'Game.on': listening,
    'Game.step': [1],
    'Game.start': [],
    'new Loop': [{ ...calls('input', 'step', 'draw'), ...pace }],
    'new Loop (deprecated)': [
      { ...calls('input', 'step', 'draw'), ...pace, longestFrameMs: undefined, longestFrame: 1 },
    ],
    'Loop.timeScale=': [2],
    'Loop.advance': [1],
    'new Scheduler': [calls('onError')],
    'Scheduler.eachFrame': [call, repeat],
    'Scheduler.every': [1, call, repeat],
    'Scheduler.after': [1, call, command],
    'Scheduler.advance': [1],
    'Scheduler.runFrame': [1],
    'new Owner': [],
    'Owner.hold': [calls('release', 'pause', 'resume')],
    'new Events': [['error'], 'Shop'],
    'Events.on': listening,
    'Events.hasListener': ['ping'],
    'Events.emit': ['ping', anything],
    'Events.report': [anything],

    isometric: [{ tileWidth: 8, tileHeight: 4 }],
    topDown: [{ tileWidth: 8, tileHeight: 4 }],
    'Projection.toPixel': [1, 1, 1, out],
    'Projection.toTile': [1, 1],
    'new Scene': [{ projection }],
    'Scene.on': listening,
    'Scene.add': [nodeOptions],
    'Scene.find': ['wall'],
    'Scene.pick': [point],
    'Scene.within': [point, unlimited(1), 'actor'],
    'Scene.nearest': [readOnly(node), { tag: 'actor', count: unlimited(1), maxDistance: unlimited(1), filter: call }],
    'Scene.step': [1],
    'Scene.prepareFrame': [1, 1],
    'Scene.report': [anything],
    ...Object.fromEntries(Object.entries(properties).map(([name, value]) => [`SceneNode.${name}=`, [value]])),
    'SceneNode.name=': ['wall'],
    'SceneNode.data=': [bag({})],
    'SceneNode.heading=': [1],
    'SceneNode.add': [nodeOptions],
    'SceneNode.set': [properties],
    'SceneNode.teleport': [raised],
    'SceneNode.face': [1, 1],
    'SceneNode.worldTransform': [out],
    'SceneNode.moveInto': [node],
    'SceneNode.find': ['wall'],
    'SceneNode.addBehaviour': [behaviour],
    'SceneNode.removeBehaviour': [bag({})],
    'SceneView.visibleIn': [
      { minX: new Lenient(0, [-Infinity]), minY: new Lenient(0, [-Infinity]), maxX: unlimited(1), maxY: unlimited(1) },
    ],
    'SceneView.pick': [point],
    'SceneView.poseOf': [readOnly(node), out, true],
    'SceneView.boundsOf': [readOnly(node)],
    'SceneView.depthBoxOf': [readOnly(node)],
    'SceneView.cacheOf': [readOnly(node)],
    'SceneView.cells': [],
    'new Camera': [projection, call],
    'Camera.zoom=': [2],
    'Camera.resize': [9, 9],
    'Camera.lookAt': [raised],
    'Camera.pan': [1, 1],
    'Camera.zoomBy': [2, point],
    'Camera.follow': [node, { lag: 1 }],
    'Camera.update': [1],
    'Camera.screenToPixel': [point],
    'Camera.pixelToScreen': [point],
    'Camera.screenToTile': [point],
    'Camera.tileToScreen': [raised],

    'new Input': [],
    'Input.on': listening,
    'Input.isDown': ['KeyW'],
    'Input.wasPressed': ['KeyW'],
    'Input.attach': [canvas],
    'Input.push': [{ type: 'down', ...point, pointerId: 1, button: 0, device: 'pen' }],
    'Input.push (wheel)': [{ type: 'wheel', ...point, delta: 1 }],
    'Input.push (key)': [{ type: 'keydown', code: 'KeyW', key: 'w' }],
    'Input.deliver': [call],
    'new Actions': [input, { jump: mayBeEmpty(['Space']) }, { deadZone: 0.5, gamepads: () => [] }],
    'Actions.on': listening,
    'Actions.bind': ['jump', mayBeEmpty(['KeyJ'])],
    'Actions.isDown': ['jump'],
    'Actions.wasPressed': ['jump'],
    'Actions.value': ['jump'],
    'Actions.direction': [{ ...projection, toTile: () => point }],

    'new Renderer': [canvas, rendering],
    'Renderer.background=': ['red'],
    'Renderer.addOverlay': [call],
    'Renderer.fit': [world.spareScene],
    'Renderer.draw': [world.spareScene],
    sprite: [frame, sprite],
    'sprite (image)': [image],
    animation: [[[frame]], { ...sprite, frameRate: 9, loop: true, directions: ['e'], mirror: true }],
    rectangle: [{ ...paint, width: 1, height: 1, radius: 1, anchor: point }],
    circle: [{ ...paint, radius: 1, anchor: point }],
    polygon: [{ ...paint, points: [point, point, point] }],
    groundTile: [{ ...paint, width: 1, depth: 1 }],
    box: [{ ...paint, ...solid }],
    text: ['Hello', { ...writing, anchor: point }],
    playOnce: [node, { ...look, duration: 1, once: look }, { hold: true, onDone: call }],
    tween: [node, bag({ x: 1 }), { seconds: 1, easing: 'ease-in', delay: 1, yoyo: true, ...repeat, owner: node }],
    tint: [node, 'red'],
    flash: [node, { color: 'red', seconds: 1 }],
    fogLayer: [new FogOfWar(new SightGrid(2, 2)), { team: 1, color: 'red', exploredAlpha: 1, smooth: true }],
    'new TileLayer': [
      {
        ...point,
        width: 1,
        height: 1,
        order: 'left-up',
        layout: { footOf: () => point, cellNear: () => point },
        maxCacheBytes: unlimited(2e6),
      },
    ],
    'TileLayer.get': [1, 1],
    'TileLayer.set': [1, 1, { frames: [frame], ...picture, loop: false, offset: point }],
    'TileLayer.fill': [image],

    label: [hud, 'Gold', { ...widget, ...caption }],
    button: [hud, 'Buy', { ...widget, ...caption, onClick: call }],
    panel: [hud, { ...widget, width: 1, height: 1, background: 'red' }],
    namePlate: [node, 'Ada', { ...overhead, ...caption }],
    say: [node, 'Hello', { ...overhead, ...caption, seconds: 1 }],
    bar: [node, { ...overhead, value: 1, width: 1, height: 1, fill: 'red', background: 'red' }],
    'Bar.value=': [0.5],
    'Caption.text=': ['Silver'],

    'new Walker': [
      {
        ...{ speed: 1, grid, origin: point, routing: { ...routing, size: 1 }, looks: { idle: look, walking: look } },
        profile,
        ...calls('onCross', 'onArrive', 'onBlocked'),
      },
    ],
    'Walker.speed=': [1],
    'Walker.profile=': [profile],
    'Walker.focus=': [readOnly(node)],
    'Walker.sidestep=': [point],
    'Walker.poseAhead': [1],
    'Walker.goTo': [point, { ...routing, profile }],
    'Walker.walk': [Route.through([point, { x: 2, y: 2 }])],
    'Walker.walk (own route)': [{ length: 1, pointAt: () => point }],
    'Walker.canStep': [point, point],
    'Walker.canSee': [point, point],
    'new HexWalker': [
      {
        ...{ speed: 1, grid: world.hexes, routing: { closest: true }, looks: { idle: look, walking: look } },
        profile: hexProfile,
        ...calls('onCross', 'onArrive', 'onBlocked'),
      },
    ],
    'HexWalker.profile=': [hexProfile],
    'HexWalker.goTo': [point, { closest: true, profile: hexProfile }],
    'HexWalker.canStep': [point, point],
    'HexWalker.canSee': [point, point],
    clickToMove: [input, calls('goTo')],
    holdToMove: [input, calls('goTo')],
    cameraBounds: [{ minX: 0, minY: 0, maxX: 1, maxY: 1 }, { margin: 1 }],
    cameraControls: [input, { pan: true, minZoom: 1, maxZoom: 2 }],
    draggable: [calls('onDrop')],
    follow: [node, pursuit],
    chase: [{ ...pursuit, tag: 'actor', range: 1, giveUpRange: unlimited(2), filter: call }],
    wander: [{ home: point, radius: 1, rest: 1, random: call }],
    stepRound: [{ tag: 'actor', spacing: 1 }],
    'new Mirror': [client, { origin: point, ...calls('looks', 'onEnter', 'onState', 'onEvent', 'onLeave') }],
    'Mirror.nodeOf': [1],
    'Mirror.entityOf': [readOnly(node)],
    'Mirror.goTo': [point],

    'new Assets': [
      {
        ...{
          baseUrl: 'art/',
          concurrency: unlimited(1),
          retries: unlimited(1),
          retryDelayMs: 1,
          retryDelay: undefined,
        },
        ...calls('fetch', 'decodeImage', 'loadTiledMap'),
      },
    ],
    'Assets.on': listening,
    'Assets.define': ['quest', calls('load', 'free')],
    'Assets.get': ['json', 'a.json'],
    'Assets.load': ['json', 'a.json', { owner, priority: 1, signal }],
    cutSheet: [image, { width: 4, height: 4, margin: 0, spacing: 0, anchor: point }],
    parseAtlas: [{ ...atlas, textures: anything }, image],
    'new Mixer': [{ volume: 1 }],
    'Mixer.volume=': [0.5],
    'Mixer.play': [new AudioBuffer({ length: 1, sampleRate: 8000 }), { volume: 1, loop: true, rate: 1, ...command }],
    sceneFromTiled: [bag(map), { assets: world.Assets, priority: 1, signal, standing: new Lenient([], ['text']) }],

    'new MessageBus': [],
    'MessageBus.module': ['chat', owned],
    'MessageBus.has': ['chat'],
    'MessageBus.on': listening,
    'MessageBus.report': [anything],
    'Module.submodule': [owned],
    'Module.on': ['buy', call, owned],
    'Module.answer': ['buy', call, owned],
    'Module.answerRest': [call, owned],
    'Module.send': ['shop', 'buy', anything],
    'Module.broadcast': ['buy', anything],
    'Module.request': ['shop', 'buy', anything, { owner, signal: AbortSignal.abort() }],
    bridge: [
      world.MessageBus,
      { send: call, on: () => call },
      { name: 'server', expose: { shop: mayBeEmpty(['buy']) }, timeoutMs: 1, timeout: undefined, owner },
    ],
    'new Store': [bag({ gold: 1 })],
    'Store.get': ['gold'],
    'Store.set': ['gold', anything],
    'Store.watch': ['gold', call, { owner, immediate: true }],
    'Store.on': listening,

    'new Inspector': [world.spareGame, { parent: document.body, map: inspected }],
    'Inspector.map=': [inspected],
    'Inspector.trace': ['cells'],
    'Inspector.isShown': ['cells'],
    'Inspector.show': ['cells', true],
    'Inspector.toggle': ['cells'],
  };
}
