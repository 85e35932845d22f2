// The public types of the scene graph. They refer to each other: a scene has nodes, a node has a scene and a look, and a
// look draws a node. So they are declared together here, apart from the classes that implement them, and the files of
// those classes need not import each other in a circle. `classes.ts` gives the classes these types.

import type { Box, Point } from '../../../bindings/types.ts';
import type { Listener } from '../../../common/listeners.ts';
import type { Owned, Owner } from '../owner.ts';
import type { Scheduler } from '../time/scheduler.ts';
import type { Projection } from './projection.ts';
import type { DrawnPose, Transform } from './transform.ts';

/** One level: a tree of nodes, a HUD, a camera and a scheduler. It runs headless, and needs no game. */
export interface Scene extends Owner {
  /** It cannot be changed. */
  readonly projection: Projection;
  /** The parent of all that is in the world. */
  readonly root: SceneNode;
  /** The parent of all that is fixed to the screen. It is drawn over the world, in CSS pixels. */
  readonly hud: SceneNode;
  /** It starts on the corner of tile (0, 0), at zoom 1. */
  readonly camera: Camera;
  /** It runs on the scene's time, and its commands end with the scene. */
  readonly scheduler: Scheduler;
  /** The world as it is drawn. */
  readonly view: SceneView;
  /** The HUD as it is drawn. */
  readonly hudView: SceneView;
  /** The seconds that it has been stepped by. */
  get time(): number;
  /** The number of nodes, the two roots apart. */
  get size(): number;
  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof SceneEvents>(event: Name, listener: Listener<SceneEvents[Name]>, options?: Owned): () => void;
  /** Adds a node to the root. */
  add<Data extends object = object>(options?: NodeOptions<Data>): SceneNode<Data>;
  /** The first node with a name, in the world or else on the HUD. */
  find(name: string): SceneNode | undefined;
  /** The top interactive node at a point of the screen, on the HUD or else in the world. */
  pick(screen: Point): SceneNode | undefined;
  /** The nodes with a tag, or with any, within a distance of a point or of a node. That node is left out. */
  within(centre: Point | SceneNode, radius: number, tag?: string): SceneNode[];
  /** The nearest nodes with a tag, nearest first. A node that is the centre is left out. */
  nearest(centre: Point | SceneNode, options?: NearestNodeOptions): SceneNode[];
  /** Runs the commands that fall due, and then the three hooks of every behaviour. A paused scene stands still. */
  step(seconds: number): void;
  /** Gets a frame ready to draw, `blend` of the way through the last step: runs per-frame commands, and moves the camera. */
  prepareFrame(blend: number, seconds: number): void;
  /** Passes an error to the `error` listeners, or to the console if there are none. */
  report(error: unknown): void;
  /** Disposes of every node, ends every command, releases what the scene owns, and frees its indexes. */
  dispose(): void;
}

/** A scene's events, with their arguments. */
export interface SceneEvents {
  /** A behaviour, a command or a listener threw. A game passes it on; with no listener, it goes to the console. */
  error: [error: unknown];
}

/** Options of `Scene.nearest`. */
export interface NearestNodeOptions {
  /** Only nodes with this tag. By default, with any. */
  tag?: string;
  /** Default 1. */
  count?: number;
  /** In tiles. By default there is no limit. */
  maxDistance?: number;
  /** Is asked of the nearest first, until enough have passed. */
  filter?(node: SceneNode): boolean;
}

/**
 * A thing in a scene, made by `add`. Pausing it stops its behaviours and what it owns, but not its children. Once it is
 * disposed it can still be read, and setting a property has no effect on the scene.
 */
export interface SceneNode<Data extends object = object> extends Owner, NodeProperties {
  /** For `find` and the inspector. */
  get name(): string;
  set name(name: string);
  /** The game's own plain object. */
  get data(): Data;
  set data(data: Data);
  /** The direction that it faces, in radians from x toward y on the ground. An animation picks its direction by it. */
  get heading(): number;
  set heading(heading: number);
  /** The scene that it is in, or was. */
  get scene(): Scene;
  /** Undefined for a root. */
  get parent(): SceneNode | undefined;
  /** A copy, oldest first. */
  get children(): SceneNode[];
  /** A copy, in the order in which they were added. */
  get behaviours(): Behaviour<Data>[];
  /** Whether it is on the HUD, and so measured in the screen's pixels. */
  get isFixed(): boolean;
  /** The seconds of the scene's time since it was given its look. An animation plays by it. */
  get lookTime(): number;
  /** Adds a child. One that is added during a step has its first hooks in the next. */
  add<ChildData extends object = object>(options?: NodeOptions<ChildData>): SceneNode<ChildData>;
  /** Sets several properties: all of them or, if one is bad, none. */
  set(properties: Partial<NodeProperties>): void;
  /** Moves it without being drawn in between. */
  teleport(point: Point & { z?: number }): void;
  /** Turns its heading along an offset on the ground. An offset of nothing leaves it as it is. */
  face(dx: number, dy: number): void;
  /** Says that its look has changed in size, or inside a cached node in any way. */
  refresh(): void;
  /** Where it is in the scene, or on the screen if it is fixed. Once it is disposed, where it was last. */
  worldTransform(out?: Transform): Transform;
  /** Makes it the last child of another node of its tree. It keeps its own properties, and so may move. */
  moveInto(parent: SceneNode): void;
  /** The first node with a name, among it and those below it. */
  find(name: string): SceneNode | undefined;
  /** Returns the behaviour. Its hooks for a step are looked up now. */
  addBehaviour<Added extends Behaviour<Data>>(behaviour: Added): Added;
  /** Returns false if it did not have the behaviour. */
  removeBehaviour(behaviour: Behaviour<Data>): boolean;
  /** Removes it and its children, with their behaviours, commands, listeners and assets. A second call does nothing. */
  dispose(): void;
}

/** A node's properties. Each can also be read and set on the node itself. */
export interface NodeProperties {
  /** From its parent, within ±1e9: in tiles, or on the HUD in CSS pixels. */
  x: number;
  /** From its parent, as x is. */
  y: number;
  /** Its height above its parent. */
  z: number;
  /** From 0 to 1,000. It scales its look and its children. */
  scale: number;
  /** In radians, from x toward y. It turns its children about it, and in a top-down view or on the HUD its look too. */
  rotation: number;
  /** From 0 to 1. It multiplies that of its children. */
  alpha: number;
  /** False hides its children too, and none of them can be clicked. */
  visible: boolean;
  /** How it is drawn. Without one it cannot be clicked. Setting another restarts `lookTime`. */
  look: Look | undefined;
  /** Lower layers are drawn first, and depth orders each layer. By default it is its parent's, and at the root 0. */
  layer: number | undefined;
  /** Give one to a wall or a building. Without, a node is ordered as an actor is, or with a parent that has a look. */
  solid: Solid | undefined;
  /** A node with a tag is found by the scene's `within` and `nearest`. */
  tag: string | undefined;
  /** Whether pointers stop at it. By default they do if one of its behaviours has a pointer hook. */
  interactive: boolean | undefined;
  /** `'pixel'` lets pointers through where its look is transparent. */
  hitTest: 'bounds' | 'pixel';
  /** Draws it and its children once, into a bitmap that is kept until one of them changes. They are ordered as one. */
  cached: boolean;
  /** For a child of the HUD: the point of the screen that its position is measured from, from (0, 0) to (1, 1). */
  anchor: Point | undefined;
}

/** The space that a node fills, in tiles: centred on its position, and up from it. It does not turn with the node. */
export interface Solid {
  /** Along x. */
  width: number;
  /** Along y. */
  depth: number;
  /** Up from the node. */
  height: number;
}

/** A new node. */
export interface NodeOptions<Data extends object = object> extends Partial<NodeProperties> {
  /** For `find` and the inspector. */
  name?: string;
  /** The game's own plain object. The engine never looks into it. */
  data?: Data;
  /** They are attached, and their hooks run, in this order. */
  behaviours?: readonly Behaviour<NoInfer<Data>>[];
}

/**
 * How a node is drawn. A look measures in pixels at zoom 1, from the node's position. Many nodes may share one, so it
 * keeps nothing about a node. If one changes its size, call `refresh` on its nodes.
 */
export interface Look {
  /** Encloses all that it can draw. It decides what is culled and what is clicked. */
  boundsIn(projection: Projection): Box;
  /** The context is already moved, scaled and faded for the node. */
  draw(context: CanvasRenderingContext2D, node: SceneNode, info: DrawInfo): void;
  /** Whether it covers a pixel now, for a node whose `hitTest` is `'pixel'`. Without it, the bounds count. */
  covers?(x: number, y: number, node: SceneNode): boolean;
}

/** What a look is told when it draws. */
export interface DrawInfo {
  /** The scene's. On the HUD it is top-down, with tiles of one pixel. */
  readonly projection: Projection;
  /** Device pixels per pixel of the look. */
  readonly scale: number;
  /** The part of the look's own pixels that is on screen. */
  readonly view: Box;
}

/** What a node does: a plain object with any of these hooks. What one throws goes to the scene's `error` event. */
export interface Behaviour<Data extends object = object> {
  /** When it is added to a node. */
  attach?(node: SceneNode<Data>): void;
  /** When it is removed, or its node is disposed. */
  detach?(node: SceneNode<Data>): void;
  /** In each step every `preUpdate` runs, then every `update`, then every `postUpdate`. */
  preUpdate?(node: SceneNode<Data>, seconds: number): void;
  /** Like the other two, it is skipped while its node or its scene is paused. */
  update?(node: SceneNode<Data>, seconds: number): void;
  /** For what depends on where other nodes have moved in this step. */
  postUpdate?(node: SceneNode<Data>, seconds: number): void;
  /** A pointer was pressed on the node. Any of the four pointer hooks makes a node interactive. */
  onDown?(node: SceneNode<Data>, pointer: PointerInfo): void;
  /** That pointer has moved, farther than a click allows. */
  onDrag?(node: SceneNode<Data>, pointer: PointerInfo): void;
  /** That pointer was released, wherever it is, or was cancelled. */
  onUp?(node: SceneNode<Data>, pointer: PointerInfo): void;
  /** It was released without a drag. */
  onClick?(node: SceneNode<Data>, pointer: PointerInfo): void;
}

/** A mouse, a finger or a pen. */
export interface PointerInfo {
  /** Tells several fingers apart. */
  readonly id: number;
  /** `'mouse'`, `'touch'` or `'pen'`. */
  readonly device: string;
  /** The button that began the press; 0 is the main one. A second button begins a press of its own. */
  readonly button: number;
  /** In CSS pixels from the canvas's top-left corner. A drag may go outside it. */
  readonly screen: Point;
  /** The point of the ground under it, with its fractions. */
  readonly tile: Point;
  /** How far it has moved on the screen since the last event of the press. */
  readonly delta: Point;
  /** The node on which the press began, if any. */
  readonly target: SceneNode | undefined;
  /** Set when it is released because the browser took it, or focus was lost. */
  readonly isCancelled: boolean;
}

/** Pans and zooms a scene. The screen is measured in CSS pixels from the canvas's top-left corner. */
export interface Camera {
  /** The scene's pixel that is in the middle of the screen. */
  get centre(): Readonly<Point>;
  /** Screen pixels per pixel of the scene, from 1/64 to 64. */
  get zoom(): number;
  set zoom(zoom: number);
  /** Of the screen. */
  get width(): number;
  /** Of the screen. */
  get height(): number;
  /** The scene's pixels that are on screen. */
  get view(): Box;
  /** The node that it follows. */
  get target(): SceneNode | undefined;
  /** Sets the size of the screen. A renderer does this; headless, it is yours to do. */
  resize(width: number, height: number): void;
  /** Centres a point of the ground, and stops following. */
  lookAt(point: Point & { z?: number }): void;
  /** Moves the view by so many pixels of the screen, and stops following. */
  pan(dx: number, dy: number): void;
  /** Multiplies the zoom, within its limits. What is under `screen` stays there, unless the camera is following. */
  zoomBy(factor: number, screen?: Point): void;
  /** Jumps to a node and keeps it in the centre, until that is disposed. Undefined stops following. */
  follow(node: SceneNode | undefined, options?: FollowOptions): void;
  /** Catches up with where its node is drawn. A scene calls it once per frame. */
  update(seconds: number): void;
  /** The scene's pixel under a point of the screen. */
  screenToPixel(screen: Point): Point;
  /** Where on the screen one of the scene's pixels is. */
  pixelToScreen(pixel: Point): Point;
  /** The point of the ground under a point of the screen, with its fractions. Floor it for the tile. */
  screenToTile(screen: Point): Point;
  /** Where on the screen a point of the world is. */
  tileToScreen(point: Point & { z?: number }): Point;
}

/** Options of `Camera.follow`. */
export interface FollowOptions {
  /** The seconds in which it makes up about two thirds of the way. Default 0, which keeps the node in the centre. */
  lag?: number;
}

/** The nodes of a scene, or of its HUD, as they are drawn. Its pixels are the scene's, before the camera. */
export interface SceneView {
  /** On the HUD a tile is one pixel. */
  get projection(): Projection;
  /** The nodes to draw for a box of pixels, far to near. A cached node stands for those inside it. */
  visibleIn(box: Box): SceneNode[];
  /** The top interactive node at a pixel. Nodes that are not interactive never block it. */
  pick(pixel: Point): SceneNode | undefined;
  /** Where a node is drawn in this frame. With `isSettled`, where it is after the last step. */
  poseOf(node: SceneNode, out?: DrawnPose, isSettled?: boolean): DrawnPose;
  /** The pixels that a node's look covers in this frame, unless it shows nothing. */
  boundsOf(node: SceneNode): Box | undefined;
  /** The box by which a node is ordered among solids: minX, minY, minZ, maxX, maxY, maxZ, in tiles. */
  depthBoxOf(node: SceneNode): Float64Array;
  /** For a node from `visibleIn` that is cached, what its bitmap holds. */
  cacheOf(node: SceneNode): CachedParts | undefined;
  /** The cells of the quadtree that culls and picks. */
  cells(): Box[];
}

/** What a cached node's bitmap holds. */
export interface CachedParts {
  /** The bitmap is good for as long as this stays the same. */
  readonly revision: number;
  /** In the scene's pixels, from the node's position. */
  readonly extent: Box;
  /** The node and those below it that have a look, in drawing order. */
  parts(): SceneNode[];
}
