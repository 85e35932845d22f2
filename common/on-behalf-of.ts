/**
 * Runs a call that hands the caller's arguments on to another public method, so that its refusal names `method` instead.
 * The call must run none of the caller's callbacks, whose errors are theirs.
 */
export function onBehalfOf<Result>(method: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const message = error.message.replace(/^(new \w+|\w+\.\w+): /, `${method}: `);
    // An uncaught error is printed by its stack, which repeats the message.
    error.stack = error.stack?.replace(error.message, () => message);
    error.message = message;
    throw error;
  }
}
