// Who hears a line of chat, and whether a client's line is passed on.

import { checkText } from '../../../common/check.ts';
import {
  type ChatDropReason,
  NOBODY,
  writeChat,
  writeChatDropped,
  writePrivateChat,
} from '../../protocol/world/batch.ts';
import { Writer } from '../../protocol/world/bytes.ts';
import type { ChatScope } from '../../protocol/world/commands.ts';
import { ChatLimits, type ChatUsage } from './chat-limits.ts';
import type { EntityCore } from './entity-core.ts';
import type { Settings } from './settings.ts';
import type { Space } from './space.ts';
import type { Player } from './types.ts';
import type { Viewer } from './viewer.ts';
import type { Watchers } from './watchers.ts';

/** A player, as one who chats. */
export interface Speaker<State> {
  readonly player: Player<State>;
  readonly core: EntityCore<State>;
  readonly viewer: Viewer;
  readonly usage: ChatUsage;
}

interface Hearers {
  readonly size: number;
  values(): Iterable<Viewer>;
}

export class Chat<State> {
  readonly #space: Space<State>;
  readonly #settings: Settings<State>;
  readonly #viewers: ReadonlyMap<number, Viewer>;
  readonly #watchers: Watchers;
  readonly #limits: ChatLimits;
  readonly #record = new Writer();

  constructor(
    space: Space<State>,
    settings: Settings<State>,
    viewers: ReadonlyMap<number, Viewer>,
    watchers: Watchers,
  ) {
    this.#space = space;
    this.#settings = settings;
    this.#viewers = viewers;
    this.#watchers = watchers;
    this.#limits = new ChatLimits(settings);
  }

  /** The game's own line, which no limit applies to. */
  say(core: EntityCore<State> | undefined, scope: ChatScope, text: string): void {
    this.#broadcast(this.#encode(core, scope, text), this.#hearersOf(core, scope));
  }

  /** The game's own line to some players. */
  sayTo(core: EntityCore<State> | undefined, players: readonly Player<State>[], text: string): void {
    this.#record.clear();
    writePrivateChat(this.#record, core?.id ?? NOBODY, text);
    for (const { entity } of new Set(players)) {
      if (!entity.isRemoved) this.#viewers.get(entity.id)?.mailbox.postWhisper(this.#record);
    }
  }

  /** Passes on a client's line, or tells the client why not. */
  relay(speaker: Speaker<State>, tick: number, scope: ChatScope, text: string): void {
    // A filter that throws has dropped the line too.
    let reason: ChatDropReason | undefined = 'filtered';
    try {
      reason = this.#tryRelay(speaker, tick, scope, text);
    } finally {
      if (reason && speaker.viewer.revision >= 1) writeChatDropped(speaker.viewer.notices, reason, scope, text);
    }
  }

  #tryRelay(speaker: Speaker<State>, tick: number, scope: ChatScope, text: string): ChatDropReason | undefined {
    const { player, core, usage } = speaker;
    const { maxChatLength, filterChat } = this.#settings;
    if (text.length > maxChatLength) return 'too-long';
    if (!this.#limits.spendLine(usage, tick)) return 'too-fast';
    const passed = filterChat ? filterChat(player, text, scope) : text;
    if (passed === undefined || core.isRemoved) return 'filtered';
    checkText('World', 'the result of filterChat', passed);
    const record = this.#encode(core, scope, passed);
    const hearers = this.#hearersOf(core, scope);
    if (!this.#limits.spendBytes(usage, tick, record.length, hearers.size, this.#viewers.size)) return 'busy';
    this.#broadcast(record, hearers);
    return undefined;
  }

  #encode(core: EntityCore<State> | undefined, scope: ChatScope, text: string): Writer {
    this.#record.clear();
    writeChat(this.#record, core?.id ?? NOBODY, scope, text);
    return this.#record;
  }

  #broadcast(record: Writer, hearers: Hearers): void {
    for (const { mailbox } of hearers.values()) mailbox.postLine(record);
  }

  /** Those nearby saw the speaker at the last tick, and not from afar. */
  #hearersOf(core: EntityCore<State> | undefined, scope: ChatScope): Hearers {
    if (!core || scope === 'all') return this.#viewers;
    const near = this.#watchers.of(core.slot).filter(({ id }) => {
      const hearer = this.#space.cores.get(id) as EntityCore<State>;
      const range = this.#chatRangeOf(hearer, core);
      return range === Infinity || (hearer.x - core.x) ** 2 + (hearer.y - core.y) ** 2 <= range ** 2;
    });
    return { size: near.length, values: () => near };
  }

  /** Seeing the speaker shows that it is near, unless it is global, revealed, or seen through a team. */
  #chatRangeOf(hearer: EntityCore<State>, speaker: EntityCore<State>): number {
    const { range: usual, leaveRange: usualLeave } = this.#settings;
    const range = hearer.sight?.range ?? usual;
    if (speaker.sight?.global) return range;
    if (!hearer.sight?.team && !this.#space.reveals.has(hearer.id, speaker.id)) return Infinity;
    const leaveRange =
      hearer.sight?.leaveRange ?? (usual > 0 ? (range * usualLeave) / usual : Math.max(range, usualLeave));
    return leaveRange + (speaker.sight?.radius ?? 0);
  }
}
