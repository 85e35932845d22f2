import { describe, expect, it, onTestFinished } from 'vitest';
import { type Transport, WorldClient } from 'wayfield/client';
import type { Connection, World } from 'wayfield/server';
import { Random } from '../../../bench/workloads/random.ts';
import { decodeBatch } from '../../../src/protocol/world/batch.ts';
import { decodeCommand, encodeCommand } from '../../../src/protocol/world/commands.ts';
import { takeReleased } from '../../../src/server/world/pending-transfer.ts';
import { hostWorld, waitFor } from './host.ts';
import { at, Stage, settle } from './stage.ts';

function lifeOf(world: World) {
  const log = [];
  for (const name of ['join', 'abandon', 'disconnect', 'reconnect', 'leave'] as const) {
    world.on(name, () => log.push(name));
  }
  return log;
}

function messagesOf(client: WorldClient) {
  const heard = [];
  client.on('message', (_, data) => heard.push(data));
  client.on('messagesLost', (count) => heard.push(`${count} lost`));
  client.on('chat', ({ text, isPrivate }) => heard.push(isPrivate ? `(${text})` : text));
  return heard;
}

/** A client whose link can die without either end knowing. */
async function joinFrail(stage: Stage) {
  const wire = { stage, isDead: false, hidesRevision: false, tellServer() {}, tellClient() {}, records: [] };
  let greeted = () => {};
  const transport: Transport = async (listener) => {
    const send = (bytes: Uint8Array) => {
      if (wire.isDead) return;
      wire.records.push(...decodeBatch(bytes).records);
      listener.receive(bytes);
    };
    const session = wire.stage.world.connect({ send, close() {} });
    Object.assign(wire, { isDead: false, tellServer: session.close, tellClient: listener.closed });
    return {
      send(bytes) {
        const isHello = decodeCommand(bytes).type === 'hello';
        if (!wire.isDead) session.receive(isHello && wire.hidesRevision ? bytes.subarray(0, -1) : bytes);
        if (isHello) greeted();
      },
      close() {},
    };
  };
  const client = new WorldClient({ transport, join: at(0, 0), reconnect: { minDelayMs: 0, maxDelayMs: 0 } });
  onTestFinished(() => client.close());
  const untilHello = (action: () => void) =>
    new Promise<void>((resolve) => {
      greeted = resolve;
      action();
    });
  const heard = messagesOf(client);
  await untilHello(() => client.connect());
  stage.step();
  return { client, wire, heard, player: stage.world.players()[0], redial: () => untilHello(() => wire.tellClient()) };
}

describe.each(['tcp', 'ws'] as const)('on %s', (kind) => {
  it('a client that leaves during its join hook is abandoned, so a one-login check lets it in again', async () => {
    const requests = [];
    let [isOnline, answer] = [false, () => {}];
    const { world, stops, makeClient, join } = await hostWorld(kind, {
      async join(request) {
        if (isOnline) return { refuse: 'already online' };
        isOnline = true;
        if (requests.push(request) === 1) await new Promise<void>((resolve) => (answer = resolve));
        return at(1, 1);
      },
    });
    const log = lifeOf(world);
    world.on('abandon', (request) => (isOnline = request !== requests[0]));
    const client = makeClient();
    client.connect().catch(() => {});
    await waitFor(() => expect(isOnline).toBe(true));
    client.close();
    await waitFor(() => expect(stops.length).toBe(1));
    answer();
    await join(1);
    expect(log).toEqual(['abandon', 'join']);
  });

  it('a drop and a resumption are events, and what was sent meanwhile arrives', async () => {
    const { world, join, stepUntil } = await hostWorld(kind);
    const log = lifeOf(world);
    world.on('disconnect', (player) => player.send('n', 'while lost'));
    world.on('reconnect', (player) => player.send('n', 'when back'));
    const [client] = await join(1);
    const [heard, [player]] = [messagesOf(client), world.players()];
    player.send('n', 'before');
    world.step();
    (player.context as Connection).close();
    player.send('n', 'to a closed socket');
    world.step();
    await stepUntil(() => expect(heard).toEqual(['before', 'to a closed socket', 'while lost', 'when back']));
    expect(log).toEqual(['join', 'disconnect', 'reconnect']);
  });

  it('chat that was said during a drop arrives', async () => {
    const { world, join, stepUntil } = await hostWorld(kind);
    const [client] = await join(1);
    const [heard, [player]] = [messagesOf(client), world.players()];
    world.on('disconnect', () => world.say('while lost', { to: [player] }));
    world.on('reconnect', () => world.say('when back'));
    world.say('before');
    world.step();
    (player.context as Connection).close();
    world.say('to a closed socket');
    world.step();
    await stepUntil(() => expect(heard).toEqual(['before', 'to a closed socket', '(while lost)', 'when back']));
  });
});

describe('a join', () => {
  it.each([
    ['times out', at(1, 1), (stage: Stage) => stage.step(3), ['abandon']],
    ['outlives its world', at(1, 1), (stage: Stage) => stage.world.dispose(), ['abandon']],
    ['has a bad answer', at(NaN, 1), () => {}, ['abandon']],
    ['is refused too late', { refuse: 'no' }, (stage: Stage) => stage.step(3), []],
  ])('that %s is abandoned only if it was accepted', async (_, answer, meanwhile, expected) => {
    const stage = new Stage({ join: async () => answer, joinTimeoutMs: 50 });
    const log = lifeOf(stage.world);
    const hello = encodeCommand({ type: 'hello', version: 1, token: '', data: '' });
    stage.world.connect({ send() {}, close() {} }).receive(hello);
    meanwhile(stage);
    await settle();
    expect(log).toEqual(expected);
    stage.errors.length = 0;
  });
});

describe("a player's life", () => {
  it('has a disconnect before each reconnect, also if only the client noticed, and none when the world closes', async () => {
    const stage = new Stage();
    const log = lifeOf(stage.world);
    const { wire, redial } = await joinFrail(stage);
    wire.isDead = true;
    await redial();
    stage.world.dispose();
    expect(log).toEqual(['join', 'disconnect', 'reconnect', 'leave']);
  });

  it('may be ended by a disconnect listener', async () => {
    const stage = new Stage();
    stage.world.on('disconnect', (player) => player.kick('no second chance'));
    const { wire, player, redial } = await joinFrail(stage);
    wire.isDead = true;
    await redial();
    expect([player.entity.isRemoved, stage.world.players().map(({ entity }) => entity.id)]).toEqual([true, [2]]);
  });
});

describe('messages', () => {
  it.each([1, 2, 3])(
    'arrive once and in order, whichever end notices a dead link, and when (seed %i)',
    async (seed) => {
      const stage = new Stage({ reconnectGraceMs: Infinity });
      const { wire, heard, player, redial } = await joinFrail(stage);
      const random = new Random(seed);
      const sent = [];
      const send = () => player.send('n', sent[sent.push(sent.length) - 1]);
      const die = () => Object.assign(wire, { isDead: true });
      const comeBack = () => die() && redial();
      const actions = [send, send, () => stage.step(), () => stage.step(25), die, () => die().tellServer(), comeBack];
      for (let count = 0; count < 600; count++) await actions[random.below(actions.length)]();
      await comeBack();
      stage.step();
      expect(heard).toEqual(sent);
    },
  );

  it('are not sent again once acknowledged', async () => {
    const stage = new Stage();
    const { wire, player, redial } = await joinFrail(stage);
    player.send('n', 1);
    stage.step(45);
    wire.isDead = true;
    await redial();
    stage.step();
    expect(wire.records.filter(({ type }) => type === 'message').length).toBe(1);
  });

  it.each([
    [10, [0, '3 lost', 4, 5]],
    [0, [0, '5 lost']],
  ])('past a bound of %i bytes lose the oldest, and the client is told', async (maxResendBytes, expected) => {
    const stage = new Stage({ maxResendBytes });
    const { wire, heard, player, redial } = await joinFrail(stage);
    player.send('n', 0);
    stage.step();
    wire.isDead = true;
    for (let number = 1; number <= 5; number++) player.send('n', number);
    stage.step();
    await redial();
    stage.step();
    expect(heard).toEqual(expected);
  });

  it('start a new count in a world of another process', async () => {
    const [here, there] = [new Stage(), new Stage({ maxResendBytes: 0 })];
    const { wire, heard, player, redial } = await joinFrail(here);
    player.send('n', 'here');
    player.release();
    takeReleased(player.token);
    const log = lifeOf(there.world);
    there.world.admit({ ...at(0, 0), token: player.token }).send('n', 'there');
    there.step(2);
    wire.stage = there;
    await redial();
    there.step();
    expect([heard, log]).toEqual([
      ['here', 'there'],
      ['join', 'reconnect'],
    ]);
  });

  it('wait for a client of revision 0 too, which gets none twice and no new record', async () => {
    const stage = new Stage();
    const { wire, heard, player, redial } = await joinFrail(stage);
    wire.hidesRevision = true;
    for (const number of [1, 3]) {
      player.send('n', number);
      wire.tellServer();
      player.send('n', number + 1);
      stage.step(5);
      await redial();
      stage.step();
    }
    expect([heard, wire.records.some(({ type }) => type === 'sequence')]).toEqual([[1, 2, 3, 4], false]);
  });
});

describe('chat', () => {
  it.each([1, 2, 3])('arrives once, and in order with the messages, however links die (seed %i)', async (seed) => {
    const stage = new Stage({ reconnectGraceMs: Infinity });
    const { world } = stage;
    const { wire, heard, player, redial } = await joinFrail(stage);
    const random = new Random(seed);
    const sent = [];
    const die = () => Object.assign(wire, { isDead: true });
    const comeBack = () => die() && redial();
    const actions = [
      () => player.send('n', sent.push(sent.length) - 1),
      () => world.say(`${sent.push(`${sent.length}`) - 1}`),
      () => world.say(`${sent.push(`(${sent.length})`) - 1}`, { to: [player] }),
      () => stage.step(),
      () => stage.step(25),
      die,
      () => die().tellServer(),
      comeBack,
    ];
    for (let count = 0; count < 600; count++) await actions[random.below(actions.length)]();
    await comeBack();
    stage.step();
    expect(heard).toEqual(sent);
  });

  it("of another player nearby keeps its speaker, and the answer to an old click isn't kept", async () => {
    const stage = new Stage();
    const { client, wire, player, redial } = await joinFrail(stage);
    const bob = await stage.join(at(1, 0));
    const heard = [];
    client.on('chat', ({ from, scope, text }) => heard.push([from.id, scope, text]));
    client.on('noRoute', (status) => heard.push(status));
    stage.world.on('noRoute', () => heard.push('the game hears of it'));
    wire.tellServer();
    bob.client.say('hi');
    player.entity.goTo(at(-5, -5));
    stage.step(3);
    await redial();
    stage.step();
    expect(heard).toEqual(['the game hears of it', [bob.entity.id, 'nearby', 'hi']]);
  });

  it('is not sent again once acknowledged', async () => {
    const stage = new Stage();
    const { wire, player, redial } = await joinFrail(stage);
    stage.world.say('a');
    stage.world.say('b', { to: [player] });
    stage.step(45);
    wire.isDead = true;
    await redial();
    stage.step();
    expect(wire.records.flatMap(({ text }) => text ?? [])).toEqual(['a', 'b']);
  });

  // A message here takes 5 bytes, a whisper 4 and a public line 5.
  it.each([
    [28, [1, '(a)', 'b', '(c)', 'd', 2]],
    [27, [1, '(a)', '(c)', 'd', 2]],
    [18, [1, '(a)', '(c)', 2]],
    [17, [1, '(c)', 2]],
    [9, ['1 lost', '(c)', 2]],
    [0, ['2 lost']],
  ])('past a bound of %i bytes gives way to whispers, and those to messages', async (maxResendBytes, expected) => {
    const stage = new Stage({ maxResendBytes });
    const { world } = stage;
    const { wire, heard, player, redial } = await joinFrail(stage);
    wire.isDead = true;
    player.send('n', 1);
    world.say('a', { to: [player] });
    world.say('b');
    world.say('c', { to: [player] });
    world.say('d');
    player.send('n', 2);
    stage.step();
    for (let count = 0; count < 2; count++) {
      await redial();
      stage.step();
    }
    world.say('e');
    stage.step();
    expect(heard).toEqual([...expected, 'e']);
  });

  it('is bounded for a player whose client has not come yet', () => {
    const stage = new Stage({ maxResendBytes: 10 });
    stage.world.admit({ ...at(0, 0), token: 'ada' });
    for (const text of 'abcd') stage.world.say(text);
    stage.step();
    const records = [];
    const session = stage.world.connect({ send: (bytes) => records.push(...decodeBatch(bytes).records), close() {} });
    session.receive(encodeCommand({ type: 'hello', version: 1, token: 'ada', data: '', revision: 3 }));
    stage.step();
    expect(records.flatMap(({ text }) => text ?? [])).toEqual(['c', 'd']);
  });

  it("stays behind in a transfer, where its speaker's id would be another's", async () => {
    const [here, there] = [new Stage(), new Stage()];
    const { wire, heard, player, redial } = await joinFrail(here);
    wire.tellServer();
    here.world.say('here', { from: here.world.spawn(at(1, 1)), to: [player] });
    player.release();
    there.world.admit({ ...at(0, 0), token: player.token });
    there.world.say('there');
    await redial();
    there.step();
    expect(heard).toEqual(['there']);
  });

  it('waits for a client of revision 0 too, which gets no line twice and no new record', async () => {
    const stage = new Stage();
    const { wire, heard, player, redial } = await joinFrail(stage);
    wire.hidesRevision = true;
    for (const [line, whisper] of ['ab', 'cd']) {
      wire.tellServer();
      stage.world.say(line);
      stage.world.say(whisper, { to: [player] });
      stage.step(5);
      await redial();
      stage.step();
    }
    expect([heard, wire.records.some(({ type }) => type === 'chatSequence')]).toEqual([[...'abcd'], false]);
  });
});
