import type { Box, Point } from '../../../bindings/types.ts';
import { checkFunction, checkOptions, outOfRange } from '../../../common/check.ts';
import { checkAmount, checkPixel, checkPoint, checkRaisedPoint } from '../check.ts';
import { instanceOf } from './instance-of.ts';
import { checkLiveNode, placementOf } from './node.ts';
import { checkProjection, type Projection } from './projection.ts';
import type * as types from './types.ts';

/** Takes the centre that a camera is about to have, and returns the one that it may have. */
type Constraint = (centre: Point) => Point;

interface Following {
  readonly node: types.SceneNode;
  readonly lag: number;
  /** The node's pixel and its velocity in the last frame. Undefined until the camera has jumped to it. */
  last?: { pixel: Point; velocity: Point };
}

const MIN_ZOOM = 1 / 64;
const MAX_ZOOM = 64;

/** Puts a constraint on a camera, over any earlier one, and returns a function that takes it off. */
export let constrain: (camera: types.Camera, constraint: Constraint) => () => void;

/** What two frames agree on. A jump shows in only one of them, so it counts as no motion. */
function steadyPart(before: number, now: number): number {
  return before * now > 0 ? Math.sign(now) * Math.min(Math.abs(before), Math.abs(now)) : 0;
}

export class Camera implements types.Camera {
  readonly #projection: Projection;
  readonly #onResize: () => void;
  #centre: Point = { x: 0, y: 0 };
  #zoom = 1;
  #width = 0;
  #height = 0;
  #following: Following | undefined;
  #constraints: Constraint[] = [];

  static {
    constrain = (given, constraint) => {
      const camera = instanceOf(Camera, given);
      camera.#constraints.push(constraint);
      camera.#moveTo(camera.#centre);
      return () => {
        camera.#constraints = camera.#constraints.filter((each) => each !== constraint);
        camera.#moveTo(camera.#centre);
      };
    };
  }

  constructor(projection: Projection, onResize: () => void = () => {}) {
    checkProjection('new Camera', projection);
    checkFunction('new Camera', 'onResize', onResize);
    this.#projection = projection;
    this.#onResize = onResize;
  }

  get centre(): Readonly<Point> {
    return this.#centre;
  }

  get zoom(): number {
    return this.#zoom;
  }

  set zoom(zoom: number) {
    checkAmount('Camera.zoom', 'zoom', zoom, MIN_ZOOM, MAX_ZOOM);
    this.#zoom = zoom;
    this.#moveTo(this.#centre);
  }

  get width(): number {
    return this.#width;
  }

  get height(): number {
    return this.#height;
  }

  get view(): Box {
    const { x: minX, y: minY } = this.screenToPixel({ x: 0, y: 0 });
    return { minX, minY, maxX: minX + this.#width / this.#zoom, maxY: minY + this.#height / this.#zoom };
  }

  get target(): types.SceneNode | undefined {
    return this.#following?.node;
  }

  resize(width: number, height: number): void {
    checkAmount('Camera.resize', 'width', width, 0);
    checkAmount('Camera.resize', 'height', height, 0);
    if (width === this.#width && height === this.#height) return;
    this.#width = width;
    this.#height = height;
    this.#moveTo(this.#centre);
    this.#onResize();
  }

  lookAt(point: Point & { z?: number }): void {
    checkRaisedPoint('Camera.lookAt', 'point', point);
    this.#following = undefined;
    this.#moveTo(this.#projection.toPixel(point.x, point.y, point.z));
  }

  pan(dx: number, dy: number): void {
    checkAmount('Camera.pan', 'dx', dx);
    checkAmount('Camera.pan', 'dy', dy);
    this.#following = undefined;
    this.#moveTo({ x: this.#centre.x + dx / this.#zoom, y: this.#centre.y + dy / this.#zoom });
  }

  zoomBy(factor: number, screen: Point = { x: this.#width / 2, y: this.#height / 2 }): void {
    checkAmount('Camera.zoomBy', 'factor', factor, 0);
    checkPoint('Camera.zoomBy', 'screen', screen);
    const before = this.screenToPixel(screen);
    this.#zoom = Math.min(Math.max(this.#zoom * factor, MIN_ZOOM), MAX_ZOOM);
    const after = this.screenToPixel(screen);
    const { x, y } = this.#centre;
    this.#moveTo(this.#following ? { x, y } : { x: x + before.x - after.x, y: y + before.y - after.y });
  }

  follow(node: types.SceneNode | undefined, options: types.FollowOptions = {}): void {
    if (node !== undefined) checkLiveNode('Camera.follow', 'node', node);
    if (node?.isFixed) throw outOfRange('Camera.follow', 'node', 'in the world, and not on the HUD', node.name);
    checkOptions('Camera.follow', options);
    const { lag = 0 } = options;
    checkAmount('Camera.follow', 'lag', lag, 0);
    this.#following = node && { node, lag };
    this.update(0);
  }

  update(seconds: number): void {
    checkAmount('Camera.update', 'seconds', seconds, 0);
    if (this.#following && placementOf(this.#following.node).isRemoved) this.#following = undefined;
    if (!this.#following) return;
    const { node, lag, last } = this.#following;
    const { x, y } = node.scene.view.poseOf(node);
    if (!last || lag === 0) {
      this.#following.last = { pixel: { x, y }, velocity: { x: 0, y: 0 } };
      this.#moveTo({ x, y });
    } else if (seconds > 0) {
      // The gap decays exponentially. The node moved during the frame and not before it, and `correction` makes up for that,
      // so at a steady speed the gap is velocity × lag however uneven the frames are.
      const decay = Math.exp(-seconds / lag);
      const correction = lag * (1 - decay) - seconds * decay;
      const velocity = { x: (x - last.pixel.x) / seconds, y: (y - last.pixel.y) / seconds };
      this.#following.last = { pixel: { x, y }, velocity };
      this.#moveTo({
        x: x - decay * (x - this.#centre.x) - correction * steadyPart(last.velocity.x, velocity.x),
        y: y - decay * (y - this.#centre.y) - correction * steadyPart(last.velocity.y, velocity.y),
      });
    }
  }

  screenToPixel(screen: Point): Point {
    checkPixel('Camera.screenToPixel', 'screen', screen);
    const { x, y } = screen;
    return {
      x: this.#centre.x + (x - this.#width / 2) / this.#zoom,
      y: this.#centre.y + (y - this.#height / 2) / this.#zoom,
    };
  }

  pixelToScreen(pixel: Point): Point {
    checkPixel('Camera.pixelToScreen', 'pixel', pixel);
    const { x, y } = pixel;
    return {
      x: (x - this.#centre.x) * this.#zoom + this.#width / 2,
      y: (y - this.#centre.y) * this.#zoom + this.#height / 2,
    };
  }

  screenToTile(screen: Point): Point {
    checkPoint('Camera.screenToTile', 'screen', screen);
    const { x, y } = this.screenToPixel(screen);
    return this.#projection.toTile(x, y);
  }

  tileToScreen(point: Point & { z?: number }): Point {
    checkRaisedPoint('Camera.tileToScreen', 'point', point);
    return this.pixelToScreen(this.#projection.toPixel(point.x, point.y, point.z));
  }

  #moveTo(centre: Point): void {
    this.#centre = this.#constraints.at(-1)?.(centre) ?? centre;
  }
}
