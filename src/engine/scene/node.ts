import type { Point } from '../../../bindings/types.ts';
import { checkFinite, checkObject, checkOptions, checkText, outOfRange, wrongType } from '../../../common/check.ts';
import { checkAlive, checkAmount, checkList, checkRaisedPoint } from '../check.ts';
import { Owner, TEAR_DOWN } from '../owner.ts';
import { type Attachment, type Behaviours, checkBehaviour } from './behaviour.ts';
import { instanceOf } from './instance-of.ts';
import type { Layout } from './layout.ts';
import { Placement } from './placement.ts';
import { PROPERTY_NAMES, READERS, readProperties } from './properties.ts';
import { identity, type Transform } from './transform.ts';
import type * as types from './types.ts';

/** What the nodes of one tree share. */
export interface Tree {
  readonly scene: types.Scene;
  readonly layout: Layout;
  readonly behaviours: Behaviours;
  nextId(): number;
}

const NO_ATTACHMENTS: readonly Attachment[] = [];

/** What the layout knows of a node. Only the engine may read it. */
export let placementOf: (node: types.SceneNode) => Placement;
export let createRoot: (tree: Tree, name: string) => types.SceneNode;

export class SceneNode<Data extends object = object> extends Owner implements types.SceneNode<Data> {
  // These are accessors on the prototype, which check the value and tell the layout.

  declare x: types.NodeProperties['x'];
  declare y: types.NodeProperties['y'];
  declare z: types.NodeProperties['z'];
  declare scale: types.NodeProperties['scale'];
  declare rotation: types.NodeProperties['rotation'];
  declare alpha: types.NodeProperties['alpha'];
  declare visible: types.NodeProperties['visible'];
  declare look: types.NodeProperties['look'];
  declare layer: types.NodeProperties['layer'];
  declare solid: types.NodeProperties['solid'];
  declare tag: types.NodeProperties['tag'];
  declare interactive: types.NodeProperties['interactive'];
  declare hitTest: types.NodeProperties['hitTest'];
  declare cached: types.NodeProperties['cached'];
  declare anchor: types.NodeProperties['anchor'];

  readonly #tree: Tree;
  readonly #placement: Placement;
  #name: string;
  #data: Data;
  #heading = Math.PI / 4;
  #attachments = NO_ATTACHMENTS;
  #lookSetAt: number;

  static {
    placementOf = (node) => instanceOf(SceneNode, node).#placement;
    createRoot = (tree, name) => {
      const root = new SceneNode(tree, name, {});
      tree.layout.attach(root.#placement, undefined);
      return root;
    };
    for (const name of PROPERTY_NAMES) {
      const method = `SceneNode.${name}`;
      const read = READERS[name] as (method: string, name: string, value: unknown) => never;
      Object.defineProperty(SceneNode.prototype, name, {
        get(this: SceneNode) {
          return this.#placement.properties[name];
        },
        set(this: SceneNode, value: unknown) {
          this.#change(name, read(method, name, value));
        },
      });
    }
  }

  constructor(tree: Tree, name: string, data: Data) {
    super();
    this.#name = name;
    this.#data = data;
    this.#tree = tree;
    this.#placement = new Placement(tree.nextId(), this as SceneNode);
    this.#lookSetAt = tree.scene.time;
  }

  get name(): string {
    return this.#name;
  }

  set name(name: string) {
    checkText('SceneNode.name', 'name', name);
    this.#name = name;
  }

  get data(): Data {
    return this.#data;
  }

  set data(data: Data) {
    checkObject('SceneNode.data', 'data', data);
    this.#data = data;
  }

  get heading(): number {
    return this.#heading;
  }

  set heading(heading: number) {
    checkAmount('SceneNode.heading', 'heading', heading);
    this.#heading = heading;
  }

  get scene(): types.Scene {
    return this.#tree.scene;
  }

  get parent(): types.SceneNode | undefined {
    return this.#placement.parent?.node;
  }

  get children(): types.SceneNode[] {
    return Array.from(this.#placement.children ?? [], ({ node }) => node);
  }

  get behaviours(): types.Behaviour<Data>[] {
    return this.#attachments.map(({ behaviour }) => behaviour);
  }

  get isFixed(): boolean {
    return this.#tree.layout.isHud;
  }

  get lookTime(): number {
    return this.#tree.scene.time - this.#lookSetAt;
  }

  add<ChildData extends object = object>(options: types.NodeOptions<ChildData> = {}): SceneNode<ChildData> {
    const method = 'SceneNode.add';
    this.#checkAlive(method);
    checkOptions(method, options);
    const { name = '', data = {} as ChildData, behaviours = [] } = options;
    checkText(method, 'name', name);
    checkObject(method, 'data', data);
    checkList(method, 'behaviours', behaviours);
    for (const [index, behaviour] of behaviours.entries()) checkBehaviour(method, `behaviours[${index}]`, behaviour);
    const properties = readProperties(method, options);

    const child = new SceneNode(this.#tree, name, data);
    Object.assign(child.#placement.properties, properties);
    this.#tree.layout.attach(child.#placement, this.#placement);
    for (const behaviour of behaviours) if (!child.#placement.isRemoved) child.addBehaviour(behaviour);
    return child;
  }

  set(properties: Partial<types.NodeProperties>): void {
    checkOptions('SceneNode.set', properties, 'properties');
    for (const [name, value] of Object.entries(readProperties('SceneNode.set', properties))) {
      this.#change(name as keyof types.NodeProperties, value as never);
    }
  }

  teleport(point: Point & { z?: number }): void {
    checkRaisedPoint('SceneNode.teleport', 'point', point);
    const { x, y, z } = point;
    this.set({ x, y, z });
    this.#placement.snaps = true;
    this.refresh();
  }

  face(dx: number, dy: number): void {
    checkFinite('SceneNode.face', 'dx', dx);
    checkFinite('SceneNode.face', 'dy', dy);
    if (dx !== 0 || dy !== 0) this.#heading = Math.atan2(dy, dx);
  }

  refresh(): void {
    if (!this.#placement.isRemoved) this.#tree.layout.markDirty(this.#placement, false);
  }

  worldTransform(out: Transform = identity()): Transform {
    checkObject('SceneNode.worldTransform', 'out', out);
    return this.#tree.layout.resolve(this.#placement, out);
  }

  moveInto(parent: types.SceneNode): void {
    const method = 'SceneNode.moveInto';
    this.#checkAlive(method);
    checkLiveNode(method, 'parent', parent);
    let top: types.SceneNode | undefined = parent;
    while (top && top !== this) top = top.parent;
    if (top || parent.#tree !== this.#tree)
      throw outOfRange(method, 'parent', 'in the same tree, and not inside this node', parent.name);
    this.#placement.snaps = true;
    this.#tree.layout.attach(this.#placement, parent.#placement);
  }

  find(name: string): types.SceneNode | undefined {
    checkText('SceneNode.find', 'name', name);
    return this.#placement.subtree().find(({ node }) => node.name === name)?.node;
  }

  addBehaviour<Added extends types.Behaviour<Data>>(behaviour: Added): Added {
    this.#checkAlive('SceneNode.addBehaviour');
    checkBehaviour('SceneNode.addBehaviour', 'behaviour', behaviour as types.Behaviour<never>);
    const { behaviours } = this.#tree;
    this.#attachments = [...this.#attachments, behaviours.add(this as SceneNode, behaviour as types.Behaviour)];
    behaviours.guard(() => behaviour.attach?.(this));
    return behaviour;
  }

  removeBehaviour(behaviour: types.Behaviour<Data>): boolean {
    checkObject('SceneNode.removeBehaviour', 'behaviour', behaviour);
    const attachment = this.#attachments.find((each) => each.behaviour === behaviour);
    if (!attachment) return false;
    this.#attachments = this.#attachments.filter((each) => each !== attachment);
    this.#tree.behaviours.remove(attachment);
    this.#tree.behaviours.guard(() => behaviour.detach?.(this));
    return true;
  }

  protected override [TEAR_DOWN](): void {
    if (this.#placement.isRemoved) return;
    const nodes = this.#placement.subtree().map(({ node }) => instanceOf(SceneNode, node));
    // A hook may dispose of more, even the scene, so every node leaves the tree before the first hook runs.
    for (const node of nodes) this.#tree.layout.remove(node.#placement);
    for (const node of nodes.reverse()) node.#release();
  }

  #release(): void {
    for (const { behaviour } of this.#attachments) this.removeBehaviour(behaviour);
    this.#tree.behaviours.guard(() => super[TEAR_DOWN]());
  }

  #checkAlive(method: string): void {
    checkAlive(method, 'node', this.#placement.isRemoved);
  }

  #change<Name extends keyof types.NodeProperties>(name: Name, value: types.NodeProperties[Name]): void {
    const { properties } = this.#placement;
    if (properties[name] === value || this.#placement.isRemoved) return;
    properties[name] = value;
    if (name === 'look') this.#lookSetAt = this.#tree.scene.time;
    this.#tree.layout.markDirty(this.#placement, name === 'x' || name === 'y' || name === 'z');
  }
}

export function isNode(value: unknown): value is types.SceneNode {
  return value instanceof SceneNode;
}

export function checkNode(method: string, name: string, node: types.SceneNode): asserts node is SceneNode {
  if (!isNode(node)) throw wrongType(method, name, 'a node', node);
}

export function checkLiveNode(method: string, name: string, node: types.SceneNode): asserts node is SceneNode {
  checkNode(method, name, node);
  checkAlive(method, name, placementOf(node).isRemoved);
}
