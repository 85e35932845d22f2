import { OURS } from '../harness/row.ts';

// Implementations. Plain OURS follows routes.
export const STATE_VIEW = 'Colyseus StateView';
export const DIRECT = `${OURS}, direct moves`;
export const FIRST_RELEASE = 'the first release';

// Rows.
export const REPLICATION_TIME = 'replication time';
export const REPLICATION_BYTES = 'replication bytes';
export const FULL_SERVER_TIME = 'full server time';
export const FULL_SERVER_BYTES = 'full server bytes';
export const SIDE_BY_SIDE_TIME = 'median tick side by side';
export const PLAY_TIME = 'real play time';
export const PLAY_BYTES = 'real play bytes';
export const PLAY_CLICKS = 'real play clicks';

// Cases.
export const MEDIAN_TICK = 'median tick';
export const SLOW_TICK = '99th percentile';
