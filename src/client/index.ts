export { Route } from '../../bindings/path/route.ts';
export type { Pose } from '../../bindings/path/track.ts';
export type { ChatDropReason } from '../protocol/world/batch.ts';
export { type ChatScope, PROTOCOL_VERSION } from '../protocol/world/commands.ts';
export {
  type ColyseusClient,
  type ColyseusRoom,
  type ZoneTransport,
  type ZoneTransportOptions,
  zoneTransport,
} from './colyseus.ts';
export type { RetryOptions } from './dialer.ts';
export type { RemoteEntity } from './remote-entity.ts';
export {
  type ClientLink,
  type LinkListener,
  type Transport,
  type WebSocketOptions,
  webSocketTransport,
} from './transport.ts';
export type { Chat, ClientEvents, ClientOptions, ClientStatus, DroppedChat, PredictionOptions } from './types.ts';
export { WorldClient } from './world-client.ts';
