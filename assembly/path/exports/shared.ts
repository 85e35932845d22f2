// The scratch memory that several kinds of export use. All the kernel's own state is in this folder. Everything else is
// handed what it works on.

import { Workspace } from '../queries/workspace';

/** In place of a packed point. */
export const NO_POINT: i32 = -1;

export const workspace = Workspace.create();
