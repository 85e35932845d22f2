// The game's face of a body. It checks every argument before anything changes.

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
import { readCircle } from './bodies/collider.ts';
import type { BodyOptions } from './bodies/types.ts';
import { Body } from './body.ts';
import { readChase, readFollowing, readWandering } from './monsters/options.ts';
import type { ChaseOptions, FollowLeaderOptions, WanderOptions } from './monsters/types.ts';
import { changeProfile, giveOrder } from './orders.ts';
import { SharedState } from './shared-state.ts';
import type { Simulation } from './simulation.ts';
import type { Entity, Player, SightOptions, SpawnOptions } from './types.ts';

const DEFAULT_SPEED = 4;

class WorldEntity<State> implements Entity<State> {
  readonly #body: Body<State>;
  readonly #simulation: Simulation<State>;

  constructor(body: Body<State>, simulation: Simulation<State>) {
    this.#body = body;
    this.#simulation = simulation;
  }

  get id(): number {
    return this.#body.id;
  }

  get x(): number {
    return this.#body.x;
  }

  get y(): number {
    return this.#body.y;
  }

  get speed(): number {
    return this.#body.speed;
  }

  set speed(speed: number) {
    checkDistance('Entity.speed', 'speed', speed, MAX_COORDINATE);
    this.#simulation.movement.setSpeed(this.#live('Entity.speed'), speed);
  }

  get profile(): MovementProfile | undefined {
    return this.#body.profile;
  }

  set profile(profile: MovementProfile | undefined) {
    const method = 'Entity.profile';
    checkProfile(method, this.#simulation.settings.grid, profile);
    changeProfile(method, this.#simulation, this.#live(method), profile);
  }

  get hidesRoute(): boolean {
    return this.#body.hidesRoute;
  }

  set hidesRoute(hidesRoute: boolean) {
    checkBoolean('Entity.hidesRoute', 'hidesRoute', hidesRoute);
    this.#simulation.movement.setHidesRoute(this.#live('Entity.hidesRoute'), hidesRoute);
  }

  get body(): Readonly<Required<BodyOptions>> | undefined {
    return this.#body.collider?.circle;
  }

  set body(options: BodyOptions | undefined) {
    const circle = readCircle('Entity.body', options, this.#body.isPlayer);
    this.#simulation.setCircle(this.#live('Entity.body'), circle);
  }

  get instance(): number {
    return this.#body.instance;
  }

  get target(): Entity<State> | undefined {
    const target = this.#body.ai?.pursuit.target;
    return target?.isRemoved ? undefined : target?.entity;
  }

  get isInReach(): boolean {
    return this.#body.ai?.isInReach === true && this.target?.instance === this.instance;
  }

  get facing(): Readonly<Point> | undefined {
    return this.#body.facing;
  }

  get state(): Readonly<State> {
    return this.#body.state.value;
  }

  get route(): Route | undefined {
    return this.#body.walk?.route;
  }

  get isMoving(): boolean {
    const { walk, order, heading, collider } = this.#body;
    return walk !== undefined || order !== undefined || heading !== undefined || collider?.isClosingIn === true;
  }

  get isRemoved(): boolean {
    return this.#body.isRemoved;
  }

  get player(): Player<State> | undefined {
    return this.#body.player;
  }

  setState(changes: Partial<State>): void {
    const body = this.#live('Entity.setState');
    if (!body.state.update('Entity.setState', 'changes', changes)) return;
    body.hasNewState = true;
    this.#simulation.replicator.noteChange(body);
  }

  emit(name: string, data?: unknown): void {
    checkText('Entity.emit', 'name', name);
    const json = toJsonText('Entity.emit', 'data', data);
    this.#simulation.replicator.noteEvent(this.#live('Entity.emit'), name, json);
  }

  face(direction: Point): void {
    const facing = readDirection('Entity.face', direction);
    const body = this.#live('Entity.face');
    if (facing) this.#simulation.movement.face(body, facing);
  }

  setSight(sight: SightOptions): void {
    const method = 'Entity.setSight';
    const options = readSight(method, sight);
    this.#simulation.space.setSight(method, this.#live(method), options);
    const { collider, instance } = this.#body;
    if (collider && collider.instance !== instance) this.#simulation.setCircle(this.#body, collider.circle);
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
    const body = this.#live(method);
    const leader = readOther(
      method,
      'route',
      simulation.space,
      body,
      route,
      'a Route, or another entity in this world',
    );
    const following = readFollowing(method, leader, options);
    simulation.monsters.follow(body, following);
  }

  chase(options: ChaseOptions<Entity<State>> = {}): void {
    const body = this.#live('Entity.chase');
    const chase = readChase('Entity.chase', this.#simulation.space, body, options);
    this.#simulation.monsters.chase(body, chase);
  }

  wander(options: WanderOptions = {}): void {
    const wandering = readWandering('Entity.wander', this, options, this.#simulation.settings.random);
    const body = this.#live('Entity.wander');
    this.#simulation.monsters.wander(body, wandering);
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
    const body = this.#body;
    if (body.isRemoved) return;
    if (body.player) body.player.kick('removed from the world');
    else this.#simulation.remove(body);
  }

  #live(method: string): Body<State> {
    if (this.#body.isRemoved) throw new Error(`${method}: entity ${this.#body.id} has been removed`);
    return this.#body;
  }

  /** The game takes the body over, so its move order, its steering and its behaviours end. */
  #redirect(method: string): Body<State> {
    this.#simulation.steering.end(this.#displace(method));
    this.#body.ai?.end();
    return this.#body;
  }

  /** The same, but one that is pushed or teleported keeps its behaviours, and a player still holds its keys. */
  #displace(method: string): Body<State> {
    this.#simulation.planner.cancel(this.#live(method));
    if (!this.#body.heading?.isFromClient) this.#simulation.steering.end(this.#body);
    return this.#body;
  }
}

export function spawnBody<State>(
  method: string,
  simulation: Simulation<State>,
  options: SpawnOptions<State>,
  watches: boolean,
  id = simulation.space.nextId(),
): Body<State> {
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
  const circle = readCircle(method, options.body, watches);
  const { space } = simulation;
  const body = new Body(
    id,
    space.nextSlot(),
    x,
    y,
    space.walkers,
    speed,
    shared,
    (self) => new WorldEntity(self, simulation),
  );
  body.profile = profile;
  body.hidesRoute = hidesRoute;
  body.facing = direction;
  space.add(method, body, { ...ownSight, watches });
  body.noteSight(ownSight);
  simulation.setCircle(body, circle);
  simulation.movement.areas?.jump(body, body);
  return body;
}
