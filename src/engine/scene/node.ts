import type { Point } from '../../../bindings/types.ts';
import { checkFinite, checkObject, checkOptions, checkText, outOfRange, wrongType } from '../../../common/check.ts';
import { checkAlive, checkAmount, checkList, checkRaisedPoint } from '../check.ts';
import { Owner } from '../owner.ts';
import { type Attachment, type Behaviour, type Behaviours, checkBehaviour } from './behaviour.ts';
import type { Layout } from './layout.ts';
import { Placement } from './placement.ts';
import { type NodeProperties, PROPERTY_NAMES, READERS, readProperties } from './properties.ts';
import type { Scene } from './scene.ts';
import { identity, type Transform } from './transform.ts';

/** A new node. */
export interface NodeOptions<Data extends object = object> extends Partial<NodeProperties> {
  /** For `find` and the inspector. */
  name?: string;
  /** The game's own plain object. The engine never looks into it. */
  data?: Data;
  /** They are attached, and their hooks run, in this order. */
  behaviours?: readonly Behaviour<NoInfer<Data>>[];
}

/** What the nodes of one tree share. */
export interface Tree {
  readonly scene: Scene;
  readonly layout: Layout;
  readonly behaviours: Behaviours;
  nextId(): number;
}

const NO_ATTACHMENTS: readonly Attachment[] = [];

/** The way from a node to what its layout knows of it. */
export let placementOf: (node: SceneNode) => Placement;
export let createRoot: (tree: Tree, name: string) => SceneNode;

/**
 * A thing in a scene, made by `add`. Pausing it stops its behaviours and what it owns, but not its children. Once it is
 * destroyed it can still be read, and setting a property has no effect on the scene.
 */
export class SceneNode<Data extends object = object> extends Owner implements NodeProperties {
  // These are accessors on the prototype, which check the value and tell the layout.

  declare x: NodeProperties['x'];
  declare y: NodeProperties['y'];
  declare z: NodeProperties['z'];
  declare scale: NodeProperties['scale'];
  declare rotation: NodeProperties['rotation'];
  declare alpha: NodeProperties['alpha'];
  declare visible: NodeProperties['visible'];
  declare look: NodeProperties['look'];
  declare layer: NodeProperties['layer'];
  declare solid: NodeProperties['solid'];
  declare tag: NodeProperties['tag'];
  declare interactive: NodeProperties['interactive'];
  declare hitTest: NodeProperties['hitTest'];
  declare cached: NodeProperties['cached'];
  declare anchor: NodeProperties['anchor'];

  readonly #tree: Tree;
  readonly #placement: Placement;
  #name: string;
  #data: Data;
  #heading = Math.PI / 4;
  #attachments = NO_ATTACHMENTS;
  #lookSetAt: number;

  static {
    placementOf = (node) => node.#placement;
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
          return this.#placement.own[name];
        },
        set(this: SceneNode, value: unknown) {
          this.#change(name, read(method, name, value));
        },
      });
    }
  }

  private constructor(tree: Tree, name: string, data: Data) {
    super();
    this.#name = name;
    this.#data = data;
    this.#tree = tree;
    this.#placement = new Placement(tree.nextId(), this as SceneNode);
    this.#lookSetAt = tree.scene.time;
  }

  /** For `find` and the inspector. */
  get name(): string {
    return this.#name;
  }

  set name(name: string) {
    checkText('SceneNode.name', 'name', name);
    this.#name = name;
  }

  /** The game's own plain object. */
  get data(): Data {
    return this.#data;
  }

  set data(data: Data) {
    checkObject('SceneNode.data', 'data', data);
    this.#data = data;
  }

  /** The way that it faces, in radians from x toward y on the ground. An animation picks its direction by it. */
  get heading(): number {
    return this.#heading;
  }

  set heading(heading: number) {
    checkAmount('SceneNode.heading', 'heading', heading);
    this.#heading = heading;
  }

  /** The scene that it is in, or was. */
  get scene(): Scene {
    return this.#tree.scene;
  }

  /** Undefined for a root. */
  get parent(): SceneNode | undefined {
    return this.#placement.parent?.node;
  }

  /** A copy, oldest first. */
  get children(): SceneNode[] {
    return Array.from(this.#placement.children ?? [], ({ node }) => node);
  }

  /** A copy, in the order in which they were added. */
  get behaviours(): Behaviour<Data>[] {
    return this.#attachments.map(({ behaviour }) => behaviour);
  }

  /** Whether it is on the HUD, and so measured in the screen's pixels. */
  get isFixed(): boolean {
    return this.#tree.layout.isHud;
  }

  /** The seconds of the scene's time since it was given its look. An animation plays by it. */
  get lookTime(): number {
    return this.#tree.scene.time - this.#lookSetAt;
  }

  /** Adds a child. One that is added during a step has its first hooks in the next. */
  add<ChildData extends object = object>(options: NodeOptions<ChildData> = {}): SceneNode<ChildData> {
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
    Object.assign(child.#placement.own, properties);
    this.#tree.layout.attach(child.#placement, this.#placement);
    for (const behaviour of behaviours) if (!child.#placement.isRemoved) child.addBehaviour(behaviour);
    return child;
  }

  /** Sets several properties: all of them or, if one is bad, none. */
  set(properties: Partial<NodeProperties>): void {
    checkOptions('SceneNode.set', properties, 'properties');
    for (const [name, value] of Object.entries(readProperties('SceneNode.set', properties))) {
      this.#change(name as keyof NodeProperties, value as never);
    }
  }

  /** Moves it without being drawn in between. */
  teleport(point: Point & { z?: number }): void {
    checkRaisedPoint('SceneNode.teleport', 'point', point);
    const { x, y, z } = point;
    this.set({ x, y, z });
    this.#placement.snaps = true;
    this.refresh();
  }

  /** Turns its heading along an offset on the ground. An offset of nothing leaves it as it is. */
  face(dx: number, dy: number): void {
    checkFinite('SceneNode.face', 'dx', dx);
    checkFinite('SceneNode.face', 'dy', dy);
    if (dx !== 0 || dy !== 0) this.#heading = Math.atan2(dy, dx);
  }

  /** Says that its look has changed in size, or inside a cached node in any way. */
  refresh(): void {
    if (!this.#placement.isRemoved) this.#tree.layout.touch(this.#placement, false);
  }

  /** Where it is in the scene, or on the screen if it is fixed. Once it is destroyed, where it was last. */
  worldTransform(out: Transform = identity()): Transform {
    checkObject('SceneNode.worldTransform', 'out', out);
    return this.#tree.layout.resolve(this.#placement, out);
  }

  /** Makes it the last child of another node of its tree. It keeps its own properties, and so may move. */
  moveInto(parent: SceneNode): void {
    const method = 'SceneNode.moveInto';
    this.#checkAlive(method);
    checkLiveNode(method, 'parent', parent);
    let top: SceneNode | undefined = parent;
    while (top && top !== this) top = top.parent;
    if (top || parent.#tree !== this.#tree)
      throw outOfRange(method, 'parent', 'in the same tree, and not inside this node', parent.name);
    this.#placement.snaps = true;
    this.#tree.layout.attach(this.#placement, parent.#placement);
  }

  /** The first node with a name, among it and those below it. */
  find(name: string): SceneNode | undefined {
    checkText('SceneNode.find', 'name', name);
    return this.#placement.subtree().find(({ node }) => node.name === name)?.node;
  }

  /** Returns the behaviour. Its hooks for a step are looked up now. */
  addBehaviour<Added extends Behaviour<Data>>(behaviour: Added): Added {
    this.#checkAlive('SceneNode.addBehaviour');
    checkBehaviour('SceneNode.addBehaviour', 'behaviour', behaviour as Behaviour<never>);
    const { behaviours } = this.#tree;
    this.#attachments = [...this.#attachments, behaviours.add(this as SceneNode, behaviour as Behaviour)];
    behaviours.guard(() => behaviour.attach?.(this));
    return behaviour;
  }

  /** Returns false if it did not have the behaviour. */
  removeBehaviour(behaviour: Behaviour<Data>): boolean {
    checkObject('SceneNode.removeBehaviour', 'behaviour', behaviour);
    const attachment = this.#attachments.find((each) => each.behaviour === behaviour);
    if (!attachment) return false;
    this.#attachments = this.#attachments.filter((each) => each !== attachment);
    this.#tree.behaviours.remove(attachment);
    this.#tree.behaviours.guard(() => behaviour.detach?.(this));
    return true;
  }

  /** Removes it and its children, with their behaviours, commands, listeners and assets. A second call does nothing. */
  override destroy(): void {
    if (this.#placement.isRemoved) return;
    const nodes = this.#placement.subtree().map(({ node }) => node);
    // A hook may destroy more, even the scene, so every node leaves the tree before the first hook runs.
    for (const node of nodes) this.#tree.layout.remove(node.#placement);
    for (const node of nodes.reverse()) node.#release();
  }

  #release(): void {
    for (const { behaviour } of this.#attachments) this.removeBehaviour(behaviour);
    this.#tree.behaviours.guard(() => super.destroy());
  }

  #checkAlive(method: string): void {
    checkAlive(method, 'node', this.#placement.isRemoved);
  }

  #change<Name extends keyof NodeProperties>(name: Name, value: NodeProperties[Name]): void {
    const { own } = this.#placement;
    if (own[name] === value || this.#placement.isRemoved) return;
    own[name] = value;
    if (name === 'look') this.#lookSetAt = this.#tree.scene.time;
    this.#tree.layout.touch(this.#placement, name === 'x' || name === 'y' || name === 'z');
  }
}

export function checkNode(method: string, name: string, node: SceneNode): void {
  if (!(node instanceof SceneNode)) throw wrongType(method, name, 'a node', node);
}

export function checkLiveNode(method: string, name: string, node: SceneNode): void {
  checkNode(method, name, node);
  checkAlive(method, name, placementOf(node).isRemoved);
}
