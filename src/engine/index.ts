export type { LinkCrossing } from '../movement/crossing.ts';
export type { Walkable } from '../movement/obstruction.ts';
export { Assets } from './assets/assets.ts';
export { type Atlas, cutSheet, type Frame, type ImageSource, type SheetOptions } from './assets/atlas.ts';
export { parseAtlas } from './assets/atlas-json.ts';
export type {
  AssetEvents,
  AssetKinds,
  AssetLoader,
  AssetsOptions,
  LoadContext,
  LoadOptions,
  LoadProgress,
} from './assets/types.ts';
export { Mixer, type MixerOptions } from './audio/mixer.ts';
export type { Playback, PlayOptions } from './audio/playback.ts';
export { type CameraBoundsOptions, cameraBounds } from './behaviours/camera-bounds.ts';
export { HexWalker, type HexWalkerOptions } from './behaviours/hex-walker.ts';
export { holdToMove } from './behaviours/hold-to-move.ts';
export { Mirror, type MirrorOptions } from './behaviours/mirror.ts';
export {
  type CameraControlOptions,
  cameraControls,
  clickToMove,
  type DraggableOptions,
  draggable,
} from './behaviours/pointer.ts';
export { type ChaseOptions, chase, type FollowNodeOptions, follow } from './behaviours/pursuit.ts';
export { type StepRoundOptions, stepRound } from './behaviours/step-round.ts';
export type { WalkLooks } from './behaviours/walk-looks.ts';
export { Walker } from './behaviours/walker.ts';
export type { WalkerOptions } from './behaviours/walker-options.ts';
export { type WanderOptions, wander } from './behaviours/wander.ts';
export { type AnimationLook, type AnimationOptions, animation, type Compass } from './draw/looks/animation.ts';
export { type FogLayerOptions, fogLayer } from './draw/looks/fog.ts';
export {
  type CircleOptions,
  circle,
  type PolygonOptions,
  polygon,
  type RectangleOptions,
  rectangle,
  type ShapeStyle,
} from './draw/looks/shapes.ts';
export { type BoxOptions, box, type GroundTileOptions, groundTile } from './draw/looks/solids.ts';
export { type SpriteOptions, sprite } from './draw/looks/sprite.ts';
export { type TextOptions, text } from './draw/looks/text.ts';
export type { PictureOptions } from './draw/picture.ts';
export { type Overlay, Renderer, type RendererOptions } from './draw/renderer.ts';
export type { Tile, TileOptions } from './draw/tiles/tile.ts';
export type { CellLayout, TileOrder } from './draw/tiles/tile-grid.ts';
export { TileLayer, type TileLayerOptions } from './draw/tiles/tile-layer.ts';
export { type PlayOnceOptions, playOnce } from './effects/play-once.ts';
export { type FlashOptions, flash, tint } from './effects/tint.ts';
export { type Easing, type TweenOptions, type TweenValues, tween } from './effects/tween.ts';
export { Events } from './events.ts';
export { type FrameStats, Game, type GameEvents, type GameOptions } from './game.ts';
export { type ActionEvents, Actions, type ActionsOptions, type WalkAction } from './input/actions.ts';
export type { GamepadList, GamepadState } from './input/gamepads.ts';
export { Input } from './input/input.ts';
export type { RawInput } from './input/raw.ts';
export type { InputEvents } from './input/types.ts';
export { type BridgeOptions, bridge } from './modules/bridge.ts';
export { MessageBus } from './modules/bus.ts';
export type { Module } from './modules/module.ts';
export { Store, type WatchOptions } from './modules/store.ts';
export type { Message, MessageHead, MessageMap, MessageOf, RequestOptions } from './modules/types.ts';
export { type Holding, type Owned, Owner } from './owner.ts';
export { Camera, Scene, SceneNode } from './scene/classes.ts';
export { isometric, type Projection, type TileSize, topDown } from './scene/projection.ts';
export type { SceneOptions } from './scene/scene.ts';
export type { DrawnPose, Transform } from './scene/transform.ts';
export type {
  Behaviour,
  CachedParts,
  // A program that emits declarations must be able to name the type of `scene.camera`, `node.scene` and `scene.add()`.
  Camera as CameraInterface,
  DrawInfo,
  FollowOptions,
  Look,
  NearestNodeOptions,
  NodeOptions,
  NodeProperties,
  PointerInfo,
  Scene as SceneInterface,
  SceneEvents,
  SceneNode as SceneNodeInterface,
  SceneView,
  Solid,
} from './scene/types.ts';
export { sceneFromTiled, type TiledSceneOptions } from './tiled/scene.ts';
export { Loop, type LoopOptions } from './time/loop.ts';
export { type Action, type CommandOptions, type RepeatOptions, Scheduler } from './time/scheduler.ts';
export { type ButtonOptions, button, label, type PanelOptions, panel, type WidgetOptions } from './ui/hud.ts';
export {
  type Bar,
  type BarOptions,
  bar,
  namePlate,
  type OverheadOptions,
  type SayOptions,
  say,
} from './ui/overhead.ts';
export type { Caption, CaptionStyle } from './ui/text-box.ts';
