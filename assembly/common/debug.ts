/**
 * True in the debug build, where assertions, bounds checks and the invariant checkers run. A bare `assert` leaves its
 * loads in the release build, in case they trap, so one in a hot loop stands behind this.
 */
export const DEBUG: bool = !ASC_NO_ASSERT;

/** The invariant checkers walk a whole structure after every change, so they pass over larger ones. */
export const MAX_CHECKED_SIZE: i32 = 600;
