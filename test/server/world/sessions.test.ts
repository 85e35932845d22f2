import { describe, expect, it, vi } from 'vitest';
import { decodeBatch } from '../../../src/protocol/world/batch.ts';
import { encodeCommand } from '../../../src/protocol/world/commands.ts';
import { at, expectViewEqual, Stage, settle } from './stage.ts';

/** A link that a test speaks on by hand. */
function rawLink(stage: Stage) {
  const link = { records: [], closes: [] };
  const session = stage.world.connect({
    send: (bytes) => link.records.push(...decodeBatch(bytes).records),
    close: (reason) => link.closes.push(reason),
  });
  const greet = (token = '', version = 1) =>
    session.receive(encodeCommand({ type: 'hello', version, token, data: '{"x":1,"y":1}' }));
  return { ...link, session, greet };
}

describe('joining', () => {
  it('is up to the hook, which may take its time and sees the context', async () => {
    const join = async ({ data, context }) =>
      data === 'friend' ? { ...at(1, 2), state: { context } } : { refuse: 'who goes there?' };
    const stage = new Stage({ join });
    stage.world.on('join', (player) => player.send('motd', player.data));
    await expect(stage.client('foe').client.connect()).rejects.toThrow('WorldClient.connect: who goes there?');
    const { client, batches } = await stage.join('friend' as never);
    expect([client.self.state, batches[0].records.at(-1).data, stage.world.players().length]).toEqual([
      { context: 'context' },
      'friend',
      1,
    ]);
  });

  it.each([
    ['throws', () => JSON.parse('secret')],
    ['rejects', () => Promise.reject(new Error('secret'))],
    ['gives no position', () => ({ x: NaN, y: 0 })],
    ['gives nothing', () => undefined],
  ])('fails without harm, and without telling the client why, if the hook %s', async (_, join) => {
    const stage = new Stage({ join });
    await expect(stage.client(undefined).client.connect()).rejects.toThrow(/: the server could not admit the player$/);
    expect([stage.errors.splice(0).length, stage.world.entities()]).toEqual([1, []]);
  });

  it('makes one player however often a link greets, and none if it closes first', async () => {
    const stage = new Stage({ join: async ({ data }) => data as never });
    const [eager, gone] = [rawLink(stage), rawLink(stage)];
    for (const link of [eager, eager, gone]) link.greet();
    gone.session.close();
    await settle();
    eager.greet();
    expect(stage.world.players().length).toBe(1);
  });

  it('is refused for another version, and ended if it takes too long', () => {
    const stage = new Stage({ joinTimeoutMs: 500 });
    const [future, silent] = [rawLink(stage), rawLink(stage)];
    future.greet('', 2);
    silent.session.receive(encodeCommand({ type: 'go', x: 1, y: 1 }));
    expect(future.records).toEqual([{ type: 'close', reason: 'the server speaks protocol version 1, not 2' }]);
    expect(stage.stepUntil(() => silent.closes.length)).toBe(11);
  });
});

describe('a lost link', () => {
  it('is resumed as the same entity, with the view as it is by then', async () => {
    const stage = new Stage();
    const [stays, goes] = [at(1, 1), at(2, 2)].map((place) => stage.world.spawn(place));
    const { client, link, entity, player, news } = await stage.join(at(0, 0));
    link.isDown = true;
    link.cut();
    expect([client.status, client.goTo(at(1, 1)), player.isConnected]).toEqual(['reconnecting', false, false]);
    goes.remove();
    stays.setState({ hp: 1 });
    stage.step(50);
    link.isDown = false;
    await vi.waitFor(() => expect(player.isConnected).toBe(true), { interval: 1, timeout: 60_000 });
    stage.step();
    expect([client.self.id, client.status]).toEqual([entity.id, 'open']);
    expectViewEqual(stage.world, client);
    expect(news().map(([name]) => name)).toEqual(['status', 'status', 'leave', 'leave', 'leave', 'enter', 'enter']);
  });

  it('ends the player after the grace, and the client then joins afresh', async () => {
    const stage = new Stage({ reconnectGraceMs: 1000 });
    const leaves = [];
    stage.world.on('leave', ({ entity }, reason) => leaves.push([entity.isRemoved, reason]));
    const { client, link, entity } = await stage.join(at(0, 0));
    link.cut();
    expect([stage.stepUntil(() => entity.isRemoved), leaves]).toEqual([21, [[true, 'connection lost']]]);
    await vi.waitFor(() => expect(stage.world.players().length).toBe(1), { interval: 1, timeout: 60_000 });
    stage.step();
    expect(client.self.id).toBe(entity.id + 1);
  });

  it('gives way to a newer link with its token, and to no other', () => {
    const stage = new Stage();
    const [first, second, guesser] = [rawLink(stage), rawLink(stage), rawLink(stage)];
    first.greet();
    stage.step();
    const [{ id, token }] = first.records;
    guesser.greet(token.slice(1));
    second.greet(token);
    first.session.receive(encodeCommand({ type: 'bye' }));
    first.session.close();
    stage.step();
    expect([first.closes, second.records[0].id, guesser.records[0].id]).toEqual([
      ['replaced by a newer connection'],
      id,
      id + 1,
    ]);
    expect(stage.world.entity(id).player.isConnected).toBe(true);
  });

  it('that throws costs the others nothing', async () => {
    const stage = new Stage();
    const close = vi.fn();
    const send = () => {
      throw new Error('broken pipe');
    };
    stage.world
      .connect({ send, close })
      .receive(encodeCommand({ type: 'hello', version: 1, token: '', data: '{"x":1,"y":1}' }));
    const { client } = await stage.join(at(0, 0));
    expect([client.entities.size, close.mock.calls.length, stage.errors.splice(0).length]).toEqual([2, 1, 1]);
  });
});

describe('leaving', () => {
  it('is at once when the client closes', async () => {
    const stage = new Stage();
    const watcher = await stage.join(at(1, 0));
    const { client, entity } = await stage.join(at(0, 0));
    client.close();
    stage.step();
    expect([watcher.news().at(-1), client.entities.size]).toEqual([['leave', entity.id], 0]);
  });

  it('by a kick delivers the last messages and the reason, and the client stays away', async () => {
    const stage = new Stage();
    const { client, player, entity, news } = await stage.join(at(0, 0));
    player.send('warning');
    player.kick('cheating');
    await settle();
    expect(news()).toEqual([
      ['message', 'warning', undefined],
      ['leave', entity.id],
      ['status', 'closed', 'cheating'],
    ]);
    expect([client.status, stage.world.players()]).toEqual(['closed', []]);
  });

  it('by release leaves the link open', () => {
    const stage = new Stage();
    const link = rawLink(stage);
    link.greet();
    stage.world.players()[0].release();
    stage.step(30);
    expect([link.records, link.closes, stage.world.entities()]).toEqual([[], [], []]);
  });

  it('happens to every player when the world is disposed of, also from a listener', async () => {
    const stage = new Stage();
    const { client } = await stage.join(at(0, 0), { reconnect: false });
    const saved = [];
    stage.world.on('leave', ({ entity }, reason) => saved.push([entity.x, reason]));
    stage.world.on('tick', () => stage.world.dispose());
    stage.step();
    expect([saved, client.status, rawLink(stage).closes]).toEqual([
      [[0, 'the world has closed']],
      'closed',
      ['the world has closed'],
    ]);
  });
});

describe('an admitted player', () => {
  const admission = { ...at(3, 4), token: 'secret', data: 'ada', carried: ['lamp'] };

  it('waits for the client with its token, and keeps its messages until then', () => {
    const stage = new Stage({ join: undefined });
    const onJoin = vi.fn();
    stage.world.on('join', onJoin);
    const player = stage.world.admit(admission);
    player.send('greeting', 1);
    stage.step(3);
    const link = rawLink(stage);
    link.greet('secret');
    stage.step();
    expect(onJoin.mock.calls).toEqual([[player, ['lamp']]]);
    expect([player.data, player.token, player.isConnected]).toEqual(['ada', 'secret', true]);
    expect(link.records).toMatchObject([{ type: 'welcome', token: 'secret' }, { type: 'enter' }, { name: 'greeting' }]);
  });

  it('leaves after the grace period if no client comes', () => {
    const stage = new Stage({ reconnectGraceMs: 100 });
    const { entity } = stage.world.admit(admission);
    expect(stage.stepUntil(() => entity.isRemoved)).toBe(3);
  });

  it('needs a token of its own, and an open world', () => {
    const { world } = new Stage();
    world.admit(admission);
    expect(() => world.admit(admission)).toThrow('World.admit: token already belongs to a player');
    expect(() => world.admit({ ...admission, token: '' })).toThrow(
      `World.admit: token must be a player's token, got ""`,
    );
    expect(world.entities().length).toBe(1);
    world.dispose();
    expect(() => world.admit(admission)).toThrow('World.admit: the object has been disposed');
  });
});
