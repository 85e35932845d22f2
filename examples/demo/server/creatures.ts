// What the NPCs do: villagers and sheep wander, wolves chase sheep, and a pet follows its player.
// Each has a body, so they walk round each other and queue at the gates.

import type { Point } from 'wayfield';
import type { Entity, World } from 'wayfield/server';
import { largestRegion } from '../../../bench/workloads/maps.ts';
import { costsOf, type Look } from '../shared.ts';
import type { Stage } from './stage.ts';

type Creature = Entity<Look>;

const KINDS = [
  { kind: 'wolf', share: 0.06, speed: 3.2 },
  { kind: 'villager', share: 0.3, speed: 1.8 },
  { kind: 'sheep', share: 0.64, speed: 1.2 },
] as const;

export const TILES_PER_NPC = 10;
export const MOST_NPCS = 5000;

const BODY = { radius: 0.4 };
/** Long rests keep a large world cheap, since only walkers cost the server and the network anything. */
const STROLL = { radius: 8, rest: 5 };
const HUNT = { among: 'npcs', range: 7, reach: 1.3 } as const;
const WOLF_REST_SECONDS = 10;
const PET_DISTANCE = 1.5;
/** A pet that is farther than this, or shut out, catches up by magic. */
const PET_LEASH = 20;
const LEASH_CHECK_SECONDS = 0.25;

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

function randomKind(): (typeof KINDS)[number] {
  let lot = Math.random();
  for (const kind of KINDS) {
    lot -= kind.share;
    if (lot < 0) return kind;
  }
  return KINDS[0];
}

/** As many creatures as suit the size of a land. */
export function npcsFor({ land }: Stage): number {
  const isOpen = Uint8Array.from(costsOf(land), (cost) => Number(cost > 0));
  return Math.min(Math.ceil(largestRegion(isOpen, land.width).length / TILES_PER_NPC), MOST_NPCS);
}

/** The world's `allowChase` hook. */
export function isPrey(_wolf: Creature, { state }: Creature): boolean {
  return state.kind === 'sheep';
}

/** Scatters creatures over the tiles that can be reached from a point. */
export function populate(world: World<Look>, from: Point, count: number): void {
  const tiles = count > 0 ? world.grid.reachable(from, Infinity) : [];
  for (let index = 0; index < count; index++) {
    const { x, y } = tiles[Math.floor(Math.random() * tiles.length)];
    const { kind, speed } = randomKind();
    const state = { kind, hue: Math.floor(360 * Math.random()) };
    const creature = world.spawn({ x: x + 0.5, y: y + 0.5, speed, state, body: BODY });
    creature.wander(STROLL);
    if (kind === 'wolf') creature.chase(HUNT);
  }
  // Nobody is eaten: the wolf loses interest for a while.
  world.on('reach', (wolf) => {
    // A pet that catches up is in reach too.
    if (wolf.state.kind !== 'wolf') return;
    wolf.stop();
    wolf.wander(STROLL);
    world.after(WOLF_REST_SECONDS, () => wolf.chase(HUNT));
  });
}

/** Gives every player a pet, for as long as it stays in this world. */
export function keepPets(world: World<Look>): void {
  const pets = new Map<Creature, Creature>();
  world.on('join', ({ entity: owner }) => {
    const { x, y, speed, state } = owner;
    // A player's body is fixed, so creatures step aside for it, and its prediction stays exact.
    owner.body = BODY;
    const pet = world.spawn({ x, y, speed, state: { kind: 'pet', hue: 'hue' in state ? state.hue : 0 }, body: BODY });
    pet.follow(owner, { distance: PET_DISTANCE });
    pets.set(owner, pet);
  });
  world.on('leave', ({ entity: owner }) => {
    pets.get(owner)?.remove();
    pets.delete(owner);
  });
  world.every(LEASH_CHECK_SECONDS, () => {
    for (const [owner, pet] of pets) if (distance(owner, pet) > PET_LEASH) pet.teleport(owner.x, owner.y);
  });
}
