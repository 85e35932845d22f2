import { badNumber, checkOptions, isUint32, outOfRange } from '../../common/check.ts';
import { type Argument, checkArray, checkOut, checkRecords, numberAt, throwForBox } from '../runtime/arrays.ts';
import { MAX_RESULT_LENGTH, NO_FAULT } from '../runtime/kernel.ts';
import { Staging } from '../runtime/staging.ts';
import { depthKernel } from './kernel.ts';

/** Options of both depth sorts. */
export interface SortOptions {
  /** Sort only these, such as the ids that a viewport query found. Their order does not matter, nor do repeats. */
  indices?: ArrayLike<number>;
  /** Where to put the result, which is then the leading part of it. */
  out?: Uint32Array;
}

/** What tells the two sorts apart. */
interface Sort {
  readonly method: 'sortByDepth' | 'sortBoxes';
  readonly name: string;
  /** Numbers per record. */
  readonly stride: number;
  throwFor(values: ArrayLike<number>, index: number): never;
}

const BY_DEPTH: Sort = {
  method: 'sortByDepth',
  name: 'keys',
  stride: 1,
  throwFor(keys, index) {
    throw outOfRange('sortByDepth', `keys[${index}]`, 'a number', keys[index]);
  },
};

const BOXES: Sort = {
  method: 'sortBoxes',
  name: 'boxes',
  stride: 6,
  throwFor: (boxes, index) => throwForBox('sortBoxes', 'boxes', boxes, 6 * index, 3),
};

/** Copies numbers to the kernel's input. From here until the result is read, none of the caller's code may run. */
function send(method: string, numbers: Float64Array): void {
  const { exports, memory } = depthKernel.get();
  depthKernel.caller = method;
  const input = exports.reserveInput(numbers.length);
  memory.f64.set(numbers, input >>> 3);
}

/** The indices, ascending and without repeats. */
function select(method: string, indices: ArrayLike<number>, total: number, staging: Staging): Float64Array {
  const count = checkArray(method, 'indices', indices, MAX_RESULT_LENGTH);
  const given = staging.take(count);
  for (let position = 0; position < count; position++) {
    const index = indices[position];
    if (!isUint32(index) || index >= total) {
      throw badNumber(method, `indices[${position}]`, `an index below ${total}`, index);
    }
    given[position] = index;
  }

  send(method, given);
  const { exports, memory } = depthKernel.get();
  const list = exports.selectIndices(count);
  const start = memory.addressOf(list) >>> 2;
  const selection = given.subarray(0, memory.lengthOf(list));
  selection.set(memory.u32.subarray(start, start + selection.length));
  return selection;
}

/** Reads only the selected records, so that the cost follows what is visible and not the world. */
function gather(argument: Argument, stride: number, selection: Float64Array, staging: Staging): Float64Array {
  const records = staging.take(stride * selection.length);
  for (let position = 0, at = 0; position < selection.length; position++) {
    const start = stride * (selection[position] >>> 0);
    for (let offset = 0; offset < stride; offset++) records[at++] = numberAt(argument, start + offset);
  }
  return records;
}

function run(sort: Sort, values: ArrayLike<number>, options: SortOptions): Uint32Array {
  const { method, name, stride } = sort;
  const total = checkRecords(method, name, values, stride, MAX_RESULT_LENGTH);
  checkOptions(method, options);
  const { indices, out } = options;
  if (out !== undefined) checkOut(method, out);

  const staging = Staging.borrow();
  const selection = indices === undefined ? undefined : select(method, indices, total, staging);
  const count = selection?.length ?? total;
  if (out && out.length < count) throw outOfRange(method, 'out.length', `at least ${count}`, out.length);
  const argument = { method, name, values };
  send(method, selection ? gather(argument, stride, selection, staging) : staging.numbers(argument, stride * count));

  const { exports, memory } = depthKernel.get();
  const fault = exports[method](count);
  if (fault !== NO_FAULT) sort.throwFor(values, selection ? selection[fault] : fault);
  const order = exports.drawingOrder();
  if (out) memory.copyInto(out, order);
  const result = out ?? memory.toUint32Array(order);
  if (selection) for (let place = 0; place < count; place++) result[place] = selection[result[place]];
  staging.giveBack();
  return result.length === count ? result : result.subarray(0, count);
}

/**
 * The indices of `keys` in ascending order, which is far to near. It is exact on doubles, and ties go to the smaller
 * index. A key may be infinite, but not NaN.
 *
 * @example
 * ```js
 * import { sortByDepth } from 'wayfield';
 *
 * const names = ['hero', 'tree', 'wall'];
 * const order = sortByDepth([30, 10, 20]); // such as the y of each one's feet
 * console.log(Array.from(order, (index) => names[index])); // [ 'tree', 'wall', 'hero' ]
 * ```
 */
export function sortByDepth(keys: ArrayLike<number>, options: SortOptions = {}): Uint32Array {
  return run(BY_DEPTH, keys, options);
}

/**
 * The indices of isometric boxes in drawing order. A box is minX, minY, minZ, maxX, maxY, maxZ, and larger x, y and z
 * are nearer the camera. Where boxes hide each other in a cycle no order is right, and the same one is chosen each time.
 *
 * @example
 * ```js
 * import { sortBoxes } from 'wayfield';
 *
 * const wall = [0, 2, 0, 6, 3, 2]; // minX, minY, minZ, maxX, maxY, maxZ
 * const heroBehindIt = [5, 1, 0, 6, 2, 2];
 * console.log([...sortBoxes([...wall, ...heroBehindIt])]); // [ 1, 0 ]
 * ```
 */
export function sortBoxes(boxes: ArrayLike<number>, options: SortOptions = {}): Uint32Array {
  return run(BOXES, boxes, options);
}
