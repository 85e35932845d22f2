// The `Entity` that the game holds, around an `EntityCore`. It checks every argument before anything changes.

import { type MovementProfile, type Point, Route, type RouteOptions } from '../../../bindings/index.ts';
import { readPoint } from '../../../bindings/runtime/points.ts';
import { checkBoolean, checkDistance, checkOptions, checkText, MAX_COORDINATE } from '../../../common/check.ts';
import { toJsonText } from '../../protocol/world/json.ts';
import {
  checkPosition,
  checkProfile,
  checkRoute,
  copyRouteOptions,
  readDirection,
  readOther,
  readSight,
} from './arguments.ts';
import { readBody } from './bodies/collider.ts';
import type { BodyOptions } from './bodies/types.ts';
import { EntityCore } from './entity-core.ts';
import { readChase, readFollowing, readWandering } from './monsters/options.ts';
import type { ChaseOptions, FollowLeaderOptions, WanderOptions } from './monsters/types.ts';
import { changeProfile, giveOrder } from './orders.ts';
import { SharedState } from './shared-state.ts';
import type { Simulation } from './simulation.ts';
import type { Entity, Player, SightOptions, SpawnOptions } from './types.ts';

const DEFAULT_SPEED = 4;

class WorldEntity<State> implements Entity<State> {
  readonly #core: EntityCore<State>;
  readonly #simulation: Simulation<State>;

  constructor(core: EntityCore<State>, simulation: Simulation<State>) {
    this.#core = core;
    this.#simulation = simulation;
  }

  get id(): number {
    return this.#core.id;
  }

  get x(): number {
    return this.#core.x;
  }

  get y(): number {
    return this.#core.y;
  }

  get speed(): number {
    return this.#core.speed;
  }

  set speed(speed: number) {
    checkDistance('Entity.speed', 'speed', speed, MAX_COORDINATE);
    this.#simulation.movement.setSpeed(this.#live('Entity.speed'), speed);
  }

  get profile(): MovementProfile | undefined {
    return this.#core.profile;
  }

  set profile(profile: MovementProfile | undefined) {
    const method = 'Entity.profile';
    checkProfile(method, this.#simulation.settings.grid, profile);
    changeProfile(method, this.#simulation, this.#live(method), profile);
  }

  get hidesRoute(): boolean {
    return this.#core.hidesRoute;
  }

  set hidesRoute(hidesRoute: boolean) {
    checkBoolean('Entity.hidesRoute', 'hidesRoute', hidesRoute);
    this.#simulation.movement.setHidesRoute(this.#live('Entity.hidesRoute'), hidesRoute);
  }

  get body(): Readonly<Required<BodyOptions>> | undefined {
    return this.#core.collider?.body;
  }

  set body(options: BodyOptions | undefined) {
    const body = readBody('Entity.body', options, this.#core.isPlayer);
    this.#simulation.setBody(this.#live('Entity.body'), body);
  }

  get instance(): number {
    return this.#core.instance;
  }

  get target(): Entity<State> | undefined {
    const target = this.#core.ai?.pursuit.target;
    return target?.isRemoved ? undefined : target?.entity;
  }

  get isInReach(): boolean {
    return this.#core.ai?.isInReach === true && this.target?.instance === this.instance;
  }

  get facing(): Readonly<Point> | undefined {
    return this.#core.facing;
  }

  get state(): Readonly<State> {
    return this.#core.state.value;
  }

  get route(): Route | undefined {
    return this.#core.walk?.route;
  }

  get isMoving(): boolean {
    const { walk, order, heading, collider } = this.#core;
    return walk !== undefined || order !== undefined || heading !== undefined || collider?.isClosingIn === true;
  }

  get isRemoved(): boolean {
    return this.#core.isRemoved;
  }

  get player(): Player<State> | undefined {
    return this.#core.player;
  }

  setState(changes: Partial<State>): void {
    const core = this.#live('Entity.setState');
    if (!core.state.update('Entity.setState', 'changes', changes)) return;
    core.hasNewState = true;
    this.#simulation.replicator.noteChange(core);
  }

  emit(name: string, data?: unknown): void {
    checkText('Entity.emit', 'name', name);
    const json = toJsonText('Entity.emit', 'data', data);
    this.#simulation.replicator.noteEvent(this.#live('Entity.emit'), name, json);
  }

  face(direction: Point): void {
    const facing = readDirection('Entity.face', direction);
    const core = this.#live('Entity.face');
    if (facing) this.#simulation.movement.face(core, facing);
  }

  setSight(sight: SightOptions): void {
    const method = 'Entity.setSight';
    const options = readSight(method, sight);
    this.#simulation.space.setSight(method, this.#live(method), options);
    const { collider, instance } = this.#core;
    if (collider && collider.instance !== instance) this.#simulation.setBody(this.#core, collider.body);
  }

  goTo(to: Point, options?: RouteOptions): void {
    const method = 'Entity.goTo';
    const own = options === undefined ? undefined : copyRouteOptions(method, this.#simulation.settings.grid, options);
    const goal = readPoint(method, 'to', to);
    giveOrder(method, this.#simulation, this.#live(method), goal, own);
  }

  steer(direction: Point): void {
    const checked = readPoint('Entity.steer', 'direction', direction);
    this.#simulation.steering.hold(this.#live('Entity.steer'), checked);
  }

  follow(route: Route | Entity<State>, options: FollowLeaderOptions = {}): void {
    const method = 'Entity.follow';
    const simulation = this.#simulation;
    if (route instanceof Route) {
      checkRoute(method, route);
      simulation.movement.follow(this.#redirect(method), route);
      return;
    }
    const core = this.#live(method);
    const leader = readOther(
      method,
      'route',
      simulation.space,
      core,
      route,
      'a Route, or another entity in this world',
    );
    const following = readFollowing(method, leader, options);
    simulation.monsters.follow(core, following);
  }

  chase(options: ChaseOptions<Entity<State>> = {}): void {
    const core = this.#live('Entity.chase');
    const chase = readChase('Entity.chase', this.#simulation.space, core, options);
    this.#simulation.monsters.chase(core, chase);
  }

  wander(options: WanderOptions = {}): void {
    const wandering = readWandering('Entity.wander', this, options, this.#simulation.settings.random);
    const core = this.#live('Entity.wander');
    this.#simulation.monsters.wander(core, wandering);
  }

  stop(): void {
    this.#simulation.movement.halt(this.#redirect('Entity.stop'));
  }

  moveTo(x: number, y: number): void {
    checkPosition('Entity.moveTo', 'x', x);
    checkPosition('Entity.moveTo', 'y', y);
    this.#simulation.movement.put(this.#displace('Entity.moveTo'), Math.fround(x), Math.fround(y), 'move');
  }

  teleport(x: number, y: number): void {
    checkPosition('Entity.teleport', 'x', x);
    checkPosition('Entity.teleport', 'y', y);
    this.#simulation.movement.put(this.#displace('Entity.teleport'), x, y, 'teleport');
  }

  remove(): void {
    const core = this.#core;
    if (core.isRemoved) return;
    if (core.player) core.player.kick('removed from the world');
    else this.#simulation.remove(core);
  }

  #live(method: string): EntityCore<State> {
    if (this.#core.isRemoved) throw new Error(`${method}: entity ${this.#core.id} has been removed`);
    return this.#core;
  }

  /** The game takes the entity over, so its move order, its steering and its behaviours end. */
  #redirect(method: string): EntityCore<State> {
    this.#simulation.steering.end(this.#displace(method));
    this.#core.ai?.end();
    return this.#core;
  }

  /** The same, but one that is pushed or teleported keeps its behaviours, and a player still holds its keys. */
  #displace(method: string): EntityCore<State> {
    this.#simulation.planner.cancel(this.#live(method));
    if (!this.#core.heading?.isFromClient) this.#simulation.steering.end(this.#core);
    return this.#core;
  }
}

export function spawnEntity<State>(
  method: string,
  simulation: Simulation<State>,
  options: SpawnOptions<State>,
  watches: boolean,
  id = simulation.space.nextId(),
): EntityCore<State> {
  checkOptions(method, options);
  const { x, y, speed = DEFAULT_SPEED, profile, state = {}, sight = {} } = options;
  const { facing, hidesRoute = simulation.settings.hideRoutes } = options;
  checkPosition(method, 'x', x);
  checkPosition(method, 'y', y);
  checkDistance(method, 'speed', speed, MAX_COORDINATE);
  checkProfile(method, simulation.settings.grid, profile);
  const ownSight = readSight(method, sight);
  const shared = SharedState.from(method, 'state', state as Partial<State>);
  const direction = facing === undefined ? undefined : readDirection(method, facing, 'facing');
  checkBoolean(method, 'hidesRoute', hidesRoute);
  const body = readBody(method, options.body, watches);
  const { space } = simulation;
  const core = new EntityCore(
    id,
    space.slots.next,
    x,
    y,
    space.walkers,
    speed,
    shared,
    (self) => new WorldEntity(self, simulation),
  );
  core.profile = profile;
  core.hidesRoute = hidesRoute;
  core.facing = direction;
  space.add(method, core, { ...ownSight, watches });
  core.noteSight(ownSight);
  simulation.setBody(core, body);
  simulation.movement.areas?.jump(core, core);
  return core;
}
