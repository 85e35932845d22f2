import type { Point } from '../../../bindings/types.ts';
import { checkId, checkOptionalFunction, checkOptions } from '../../../common/check.ts';
import { guard } from '../../../common/guard.ts';
import type { RemoteEntity, WorldClient } from '../../client/index.ts';
import { checkMethods, checkPoint } from '../check.ts';
import { checkNode } from '../scene/node.ts';
import type { Behaviour, SceneNode } from '../scene/types.ts';
import { combine, exclusive } from './exclusive.ts';
import { checkLooks, type WalkLooks } from './walk-looks.ts';

/** Options of a mirror. What one of these functions throws goes to the scene's `error` event. */
export interface MirrorOptions<State> {
  /** Where the corner of the server's grid is, from the mirror's node. Default (0, 0). */
  origin?: Point;
  /** Is asked when an entity enters, and when its state changes. */
  looks?(entity: RemoteEntity<State>): WalkLooks | undefined;
  /** Sets up an entity's new node, which is in place. After a reconnection every entity gets a new one. */
  onEnter?(node: SceneNode, entity: RemoteEntity<State>): void;
  /** A key that was deleted is undefined in `changes`. */
  onState?(node: SceneNode, entity: RemoteEntity<State>, changes: Partial<State>): void;
  /** The server's `entity.emit`, at the moment that is being drawn. The node is where the entity then is. */
  onEvent?(node: SceneNode, entity: RemoteEntity<State>, name: string, data: unknown): void;
  /** Its node is about to be disposed. It is not called for a node that the game disposes of, or whose parent it does. */
  onLeave?(node: SceneNode, entity: RemoteEntity<State>): void;
}

interface MirroredEntity {
  readonly node: SceneNode;
  /** The direction that its entity last faced. One that has never moved or turned faces along x. */
  dx: number;
  dy: number;
  looks?: WalkLooks;
  /** Which of them it was last given. */
  shown?: WalkLooks[keyof WalkLooks];
}

/** Keeps one child of its node for each entity in a client's view. It calls the client's `update` once per frame. */
export class Mirror<State extends object = Record<string, unknown>> implements Behaviour {
  readonly #client: WorldClient<State>;
  readonly #options: MirrorOptions<State>;
  readonly #origin: Point;
  /** By the entity and not its id, which comes back after a reconnection. */
  readonly #mirrored = new Map<RemoteEntity<State>, MirroredEntity>();
  readonly #entities = new WeakMap<SceneNode, RemoteEntity<State>>();
  #parent: SceneNode | undefined;

  readonly #hooks = exclusive('Mirror', (node) => this.#start(node));
  /** Starts to show the client's entities under a node. It throws if the mirror is already on a node. */
  readonly attach = this.#hooks.attach;
  /** Stops following the client's entities, so that the mirror can be put on another node. */
  readonly detach = this.#hooks.detach;

  constructor(client: WorldClient<State>, options: MirrorOptions<State> = {}) {
    const method = 'new Mirror';
    checkMethods(method, 'client', client, 'update', 'on');
    checkOptions(method, options);
    const { origin = { x: 0, y: 0 } } = options;
    checkPoint(method, 'origin', origin);
    for (const name of ['looks', 'onEnter', 'onState', 'onEvent', 'onLeave'] as const)
      checkOptionalFunction(method, name, options[name]);
    this.#client = client;
    this.#options = { ...options };
    this.#origin = { x: origin.x, y: origin.y };
  }

  /** The node of the player's own entity. */
  get self(): SceneNode | undefined {
    return this.nodeOf(this.#client.self?.id);
  }

  /** The node of an entity that is in view. */
  nodeOf(id: number | undefined): SceneNode | undefined {
    if (id !== undefined) checkId('Mirror.nodeOf', 'id', id);
    const entity = id === undefined ? undefined : this.#client.entities.get(id);
    const node = entity && this.#mirrored.get(entity)?.node;
    return node?.isDisposed ? undefined : node;
  }

  /** The entity that a node stands for. */
  entityOf(node: SceneNode): RemoteEntity<State> | undefined {
    checkNode('Mirror.entityOf', 'node', node);
    return this.#entities.get(node);
  }

  /** Asks the server to walk the player to a point of the scene. Returns false unless the connection is open. */
  goTo(point: Point): boolean {
    checkPoint('Mirror.goTo', 'point', point);
    const { x = 0, y = 0 } = this.#parent?.worldTransform() ?? {};
    return this.#client.goTo({ x: point.x - x - this.#origin.x, y: point.y - y - this.#origin.y });
  }

  #start(parent: SceneNode): () => void {
    const client = this.#client;
    this.#parent = parent;
    for (const entity of client.entities.values()) if (!parent.isDisposed) this.#enter(parent, entity);
    return combine(
      client.on('enter', (entity) => this.#enter(parent, entity)),
      client.on('leave', (entity) => this.#leave(entity)),
      client.on('state', (entity, changes) =>
        this.#withNode(entity, (mirrored) => {
          this.#chooseLooks(entity, mirrored);
          return this.#options.onState?.(mirrored.node, entity, changes);
        }),
      ),
      client.on('event', (entity, name, data) =>
        this.#withNode(entity, (mirrored) => {
          // Events come from inside the client's update, before this frame's nodes have been moved.
          this.#move(entity, mirrored);
          return this.#options.onEvent?.(mirrored.node, entity, name, data);
        }),
      ),
      client.on('teleport', (entity) => this.#withNode(entity, ({ node }) => node.teleport(this.#pointOf(entity)))),
      // The client interpolates by its own clock, so fixed steps would only add delay.
      parent.scene.scheduler.eachFrame(() => {
        if (parent.isPaused) return;
        client.update();
        for (const [entity, mirrored] of this.#mirrored) this.#move(entity, mirrored);
      }),
      () => {
        for (const entity of this.#mirrored.keys()) this.#leave(entity);
        this.#parent = undefined;
      },
    );
  }

  #enter(parent: SceneNode, entity: RemoteEntity<State>): void {
    // One that is attached in the middle of a batch has already seen the entity in the view.
    if (this.#mirrored.has(entity)) return;
    const node = parent.add({ name: `entity ${entity.id}`, ...this.#pointOf(entity) });
    this.#mirrored.set(entity, { node, dx: 1, dy: 0 });
    this.#entities.set(node, entity);
    this.#withNode(entity, (mirrored) => {
      this.#chooseLooks(entity, mirrored);
      return this.#options.onEnter?.(mirrored.node, entity);
    });
  }

  #leave(entity: RemoteEntity<State>): void {
    const node = this.#mirrored.get(entity)?.node;
    this.#withNode(entity, (mirrored) => {
      this.#mirrored.delete(entity);
      return this.#options.onLeave?.(mirrored.node, entity);
    });
    this.#mirrored.delete(entity);
    node?.dispose();
  }

  /** Does nothing for a node that the game has disposed of. */
  #withNode(entity: RemoteEntity<State>, call: (mirrored: MirroredEntity) => unknown): void {
    const mirrored = this.#mirrored.get(entity);
    if (!mirrored || mirrored.node.isDisposed) return;
    guard(
      (error) => mirrored.node.scene.report(error),
      () => call(mirrored),
    );
  }

  #chooseLooks(entity: RemoteEntity<State>, mirrored: MirroredEntity): void {
    const looks = this.#options.looks?.(entity);
    if (looks !== undefined) checkLooks('Mirror', looks);
    mirrored.looks = looks;
    this.#move(entity, mirrored);
  }

  #move(entity: RemoteEntity<State>, mirrored: MirroredEntity): void {
    const { node, looks } = mirrored;
    node.x = entity.x + this.#origin.x;
    node.y = entity.y + this.#origin.y;
    node.z = entity.z;
    // One that stands may have been turned by the server. Otherwise the game is free to turn its node.
    if (entity.isMoving || entity.dx !== mirrored.dx || entity.dy !== mirrored.dy) node.face(entity.dx, entity.dy);
    mirrored.dx = entity.dx;
    mirrored.dy = entity.dy;
    const look = entity.isMoving ? looks?.walking : looks?.idle;
    if (look && look !== mirrored.shown) node.look = look;
    mirrored.shown = look;
  }

  #pointOf({ x, y, z }: RemoteEntity<State>): Point & { z: number } {
    return { x: x + this.#origin.x, y: y + this.#origin.y, z };
  }
}
