// What the wrapper provides. The two `throw…` functions throw in JavaScript, and never return. An operation must therefore
// take all the memory that it needs before it changes anything.

export declare function throwOutOfMemory(): void;
export declare function throwLargeResult(): void;

/** Growth detaches the wrapper's views of memory. */
export declare function memoryGrew(): void;
