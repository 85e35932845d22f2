// What a branch and a leaf's groups have in common, so that a query tests both in the same way.

import { LANES } from '../common/lanes';
import { Box, Boxes } from './box';

/** Four boxes in columns, each with the address of what it bounds. */
@unmanaged
export class Quad {
  minX: v128;
  minY: v128;
  maxX: v128;
  maxY: v128;
  contents: v128;

  @inline protected laneAddress(lane: i32): usize {
    assert(u32(lane) < u32(LANES), 'no such lane');
    return changetype<usize>(this) + lane * sizeof<f32>();
  }

  @inline content(lane: i32): usize {
    return load<usize>(this.laneAddress(lane), offsetof<Quad>('contents'));
  }

  @inline setContent(lane: i32, content: usize): void {
    store<usize>(this.laneAddress(lane), content, offsetof<Quad>('contents'));
  }

  @inline box(lane: i32): Box {
    const address = this.laneAddress(lane);
    let box = v128.load_zero<f32>(address, offsetof<Quad>('minX'));
    box = v128.load_lane<f32>(address, box, 1, offsetof<Quad>('minY'));
    box = v128.load_lane<f32>(address, box, 2, offsetof<Quad>('maxX'));
    return v128.load_lane<f32>(address, box, 3, offsetof<Quad>('maxY'));
  }

  @inline setBox(lane: i32, box: Box): void {
    const address = this.laneAddress(lane);
    v128.store_lane<f32>(address, box, 0, offsetof<Quad>('minX'));
    v128.store_lane<f32>(address, box, 1, offsetof<Quad>('minY'));
    v128.store_lane<f32>(address, box, 2, offsetof<Quad>('maxX'));
    v128.store_lane<f32>(address, box, 3, offsetof<Quad>('maxY'));
  }

  @inline get bounds(): Box {
    return Boxes.ofColumns(this.minX, this.minY, this.maxX, this.maxY);
  }

  @inline protected emptyAll(content: usize): void {
    this.minX = this.minY = f32x4.splat(Infinity);
    this.maxX = this.maxY = f32x4.splat(-Infinity);
    this.contents = i32x4.splat(i32(content));
  }
}
