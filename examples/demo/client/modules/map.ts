// Builds a scene from the land that the player is in, and fills it with whoever the server says is in view.

import { Assets, cameraControls, type Module, Scene } from 'wayfield/engine';
import { centreOf, LAND_PATHS, type Land, type Plot, type Prop, type ZoneName } from '../../shared.ts';
import { PROJECTION } from '../art/canvas.ts';
import { floorOf } from '../art/ground.ts';
import { houseOf } from '../art/houses.ts';
import { treeAt } from '../art/trees.ts';
import { wallTile } from '../art/walls.ts';
import type { Context, Messages } from '../context.ts';
import { showEntities } from './entities.ts';
import { showDoor, showGates } from './gates.ts';
import { takeMoves } from './moves.ts';
import { showShade } from './shade.ts';

type Lands = { town: Land } & Partial<Record<ZoneName, Land>>;

/** The screen's size, in the scene's pixels, that the first zoom aims for. */
const FIRST_VIEW_PIXELS = 1100;

function addProp(scene: Scene, prop: Prop): void {
  const { kind, x, y, width, depth, height } = prop;
  if (kind !== 'wall') {
    const look = kind === 'tree' ? treeAt(x, y) : houseOf(prop);
    scene.add({ name: kind, ...centreOf(prop), solid: { width, depth, height }, look });
    return;
  }
  // Tile by tile, so that walls of any length share three small sprites.
  for (let row = y; row < y + depth; row++) {
    for (let column = x; column < x + width; column++) {
      const look = wallTile(height, (column + row) % 3);
      scene.add({ name: kind, x: column + 0.5, y: row + 0.5, solid: { width: 1, depth: 1, height }, look });
    }
  }
}

/** Waits for a turn of the event loop, in which the bar can be painted. */
function report(map: Module<Messages>, ratio: number, label: string): Promise<void> {
  map.broadcast('progress', { ratio, label });
  return new Promise((resolve) => setTimeout(resolve, 20));
}

async function fetchLands(): Promise<Lands> {
  const fetchLand = (zone: ZoneName) => new Assets().load('json', LAND_PATHS[zone]) as Promise<Land>;
  const town = await fetchLand('town');
  return town.door ? { town, [town.door.to]: await fetchLand(town.door.to) } : { town };
}

/** A server may come back with another map, or be gone again before it is asked. */
async function reloadIfChanged(lands: Lands): Promise<void> {
  const latest = await fetchLands().catch(() => lands);
  if (JSON.stringify(latest) !== JSON.stringify(lands)) location.reload();
}

function showLand(context: Context, map: Module<Messages>, land: Land, openGates: Set<Plot>): void {
  const { game } = context;
  const scene = new Scene({ projection: PROJECTION });
  scene.add({ name: 'floor', x: -0.5, y: -0.5, layer: -2, look: floorOf(land) });
  for (const prop of land.props) addProp(scene, prop);
  scene.add({ name: 'zoom', behaviours: [cameraControls(game.input, { pan: false, minZoom: 0.4, maxZoom: 2.5 })] });
  const firstZoom = Math.min(Math.max(Math.max(innerWidth, innerHeight) / FIRST_VIEW_PIXELS, 0.6), 1);
  scene.camera.zoom = game.scene?.camera.zoom ?? firstZoom;
  // This disposes of the old scene, and all that listened on its behalf.
  game.scene = scene;

  showEntities(context, map, scene);
  if (land.wallsBlockSight) showShade(context, scene, land);
  const goTo = takeMoves(context, scene);
  showGates(context, map, scene, { gates: land.gates, openGates, goTo });
  if (land.door) showDoor(context, scene, land.door, goTo);
  map.broadcast('landBuilt', land);
}

export function startMap(context: Context): void {
  const { bus, client, game } = context;
  const map = bus.module('map');
  /** As last seen. It outlasts a scene, so a gate is still open after a visit to the ruins. */
  const openGates = new Set<Plot>();

  map.answer('load', async () => {
    await report(map, 0.1, 'Fetching the land');
    const lands = await fetchLands();

    await report(map, 0.4, 'Building the town');
    let shown = lands.town;
    showLand(context, map, shown, openGates);
    game.start();

    client.on('zone', (zone) => {
      const land = lands[zone as ZoneName];
      if (!land || land === shown) return;
      shown = land;
      showLand(context, map, land, openGates);
    });
    let joins = 0;
    map.on('joined', () => joins++ > 0 && reloadIfChanged(lands));
  });
}
