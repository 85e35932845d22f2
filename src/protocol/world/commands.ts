// What a client sends: one command per message.

import { Reader, Writer } from './bytes.ts';
import { type Input, readInput, writeInput } from './prediction.ts';

/** The version of the wire format. A server refuses a client of a version that it does not speak, and says so. */
export const PROTOCOL_VERSION = 1;

/**
 * The additions to this version that a client reads. It follows the hello, where a server without them ignores it.
 * Revision 1 has the records `sequence` and `chatDropped`, and the command `ack`. Revision 2 is format 2.
 * Revision 3 has the record `chatSequence` and the command `chatAck`.
 */
export const PROTOCOL_REVISION = 3;

/** The id of the frames that carry the world's messages. The game is free to use any other. */
export const WORLD_FRAME_ID = 0x5746;

/** Who hears a chat: those who see the speaker, or every player. */
export type ChatScope = 'nearby' | 'all';
export const CHAT_SCOPES: readonly ChatScope[] = ['nearby', 'all'];

/** `Data` is JSON text on the way in, and its value on the way out. */
export type Command<Data = unknown> =
  | { type: 'hello'; version: number; token: string; data: Data; revision?: number }
  | { type: 'go' | 'steer'; x: number; y: number }
  | ({ type: 'input' } & Input)
  | { type: 'chat'; scope: ChatScope; text: string }
  | { type: 'message'; name: string; data: Data }
  | { type: 'ack' | 'chatAck'; count: number }
  | { type: 'stop' | 'ping' | 'bye' | 'arrived' | 'predict' };

/** By their code on the wire. */
export const COMMAND_TYPES = [
  'hello',
  'go',
  'stop',
  'chat',
  'message',
  'ping',
  'bye',
  'ack',
  'arrived',
  'steer',
  'predict',
  'input',
  'chatAck',
] as const;

export function encodeCommand(command: Command<string>): Uint8Array {
  const writer = new Writer().uint(COMMAND_TYPES.indexOf(command.type));
  if (command.type === 'hello') {
    writer.uint(command.version).text(command.token).text(command.data);
    if (command.revision !== undefined) writer.uint(command.revision);
  } else if (command.type === 'go' || command.type === 'steer') writer.number(command.x).number(command.y);
  else if (command.type === 'input') writeInput(writer, command);
  else if (command.type === 'chat') writer.uint(CHAT_SCOPES.indexOf(command.scope)).text(command.text);
  else if (command.type === 'message') writer.text(command.name).text(command.data);
  else if (command.type === 'ack' || command.type === 'chatAck') writer.uint(command.count);
  return writer.take();
}

/** Throws MalformedMessage. Bytes after the command are ignored. */
export function decodeCommand(bytes: Uint8Array): Command {
  const reader = new Reader(bytes);
  const type = reader.choice(COMMAND_TYPES);
  switch (type) {
    case 'hello': {
      // Only this much is the same in every version.
      const version = reader.uint();
      if (version !== PROTOCOL_VERSION) return { type, version, token: '', data: undefined };
      return {
        type,
        version,
        token: reader.text(),
        data: reader.json(),
        revision: reader.isDone ? undefined : reader.uint(),
      };
    }
    case 'input':
      return { type, ...readInput(reader) };
    case 'go':
    case 'steer':
      return { type, x: reader.number(), y: reader.number() };
    case 'chat':
      return { type, scope: reader.choice(CHAT_SCOPES), text: reader.text() };
    case 'message':
      return { type, name: reader.text(), data: reader.json() };
    case 'ack':
    case 'chatAck':
      return { type, count: reader.uint() };
    default:
      return { type };
  }
}
