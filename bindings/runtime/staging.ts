// Reading an array can run the caller's code: a getter or a proxy may throw, or call back into the library and reuse
// the kernel's buffers. So such an array is copied in JavaScript first, and the kernel is touched only afterwards.

import { checkId, isUint32 } from '../../common/check.ts';
import { type Argument, numberAt, typedArrayKind } from './arrays.ts';

/** A longer buffer is left to the garbage collector. */
const MAX_KEPT_LENGTH = 2 ** 20;

let idle: Staging | undefined;

/** The class of a typed array that cannot change during a call, as one shared with another thread can. */
function steadyKind(values: ArrayLike<number>): string | undefined {
  const kind = typedArrayKind(values);
  return kind && (values as Float64Array).buffer instanceof ArrayBuffer ? kind : undefined;
}

/** The buffers of one call. They are reused by the next, but never by a call made from within this one. */
export class Staging {
  readonly #buffers: Float64Array[] = [];
  #used = 0;

  static borrow(): Staging {
    const staging = idle ?? new Staging();
    idle = undefined;
    return staging;
  }

  /** A call that throws need not give back. */
  giveBack(): void {
    this.#used = 0;
    idle = this;
  }

  take(length: number): Float64Array {
    const slot = this.#used++;
    if (length > MAX_KEPT_LENGTH) return new Float64Array(length);
    if (!(this.#buffers[slot]?.length >= length)) this.#buffers[slot] = new Float64Array(length + (length >> 3));
    return this.#buffers[slot].subarray(0, length);
  }

  /** The array itself if it is a typed array of numbers, or else a checked copy. */
  numbers(argument: Argument, length: number): Float64Array {
    if (steadyKind(argument.values)?.startsWith('Big') === false) return argument.values as Float64Array;
    const copy = this.take(length);
    for (let index = 0; index < length; index++) copy[index] = numberAt(argument, index);
    return copy;
  }

  /** The array itself if it can hold only ids, or else a checked copy. */
  ids({ method, name, values }: Argument, length: number): Float64Array {
    if (steadyKind(values)?.startsWith('Uint')) return values as Float64Array;
    const copy = this.take(length);
    for (let index = 0; index < length; index++) {
      const id = values[index];
      if (!isUint32(id)) checkId(method, `${name}[${index}]`, id);
      copy[index] = id;
    }
    return copy;
  }
}
