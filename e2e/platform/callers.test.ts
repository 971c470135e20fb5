import { type Session, textOf } from '../support/endpoint.ts';
import { newIssuer } from '../support/issuer.ts';
import { notesServer } from '../support/notes-server.ts';
import { OAuthClient, SHOP, whoami } from '../support/oauth.ts';
import { newMember } from '../support/people.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { deployed, newTenant } from '../support/tenant.ts';

const note = async (session: Session, text?: string) =>
  textOf(await session.send('tools/call', { name: 'note', arguments: { text } }));

test("one token does not read another's notes, directly or in a task", async () => {
  const { tenant, server } = await deployed(notesServer(), { long_running: ['slow_note'] });
  const other = server.as((await tenant.newToken(['mcp'])).token);
  await server.text('note', { text: 'mine' });
  expect(await other.text('note')).toBe('');
  expect(await other.text('slow_note')).toBe('');
  expect(await server.text('slow_note')).toBe('mine');
});

test('a person is one caller across clients, token refreshes and the CLI', async () => {
  const { tenant, server } = await deployed(notesServer());
  const person = await newMember(tenant, 'developer');
  const [first, second] = [await OAuthClient.register(tenant.site), await OAuthClient.register(tenant.site)];
  const { access_token, refresh_token } = await first.connect(person, server);
  await server.as(access_token).text('note', { text: 'a' });
  await server.as((await first.refresh(refresh_token)).body.access_token).text('note', { text: 'b' });
  await server.as((await second.connect(person, server)).access_token).text('note', { text: 'c' });
  expect(await server.as(await person.cliToken()).text('note')).toBe('a,b,c');
});

test('the same subject of two issuers is two callers, to state, tasks, keys and tool code', async () => {
  await using a = await newIssuer();
  await using b = await newIssuer();
  const tenant = await newTenant();
  const notes = await tenant.deploy(notesServer(), {
    slug: 'notes',
    long_running: ['slow_note'],
    ...a.settings,
  });
  const shop = await tenant.deploy(SHOP, { slug: 'shop', ...a.settings });
  const compose = { servers: ['notes', 'shop'].map((slug) => ({ slug, prefix: '' })) };
  const composed = await tenant.deploy(undefined as never, { slug: 'all', compose, ...b.settings });
  const [ofA, ofB] = [notes.as(await a.tokenOf('42')), composed.as(await b.tokenOf('42'))];

  await ofA.text('note', { text: 'private' });
  expect(await ofB.text('note')).toBe('');
  expect(await notes.as(await a.tokenOf('42')).text('note')).toBe('private');

  const key = { 'berth/idempotency-key': 'k' };
  const task = await ExtensionTask.start(ofA, 'slow_note', {}, key);
  expect(await task.text()).toBe('private');
  expect((await new ExtensionTask(ofB, task.id).send('get')).result).toBeUndefined();
  expect(await (await ExtensionTask.start(ofB, 'slow_note', {}, key)).text()).toBe('');

  expect((await whoami(shop, ofA.token!)).id).toBe('external-42');
  expect((await whoami(composed, ofB.token!)).id).toBe(`external-42 ${b.url}`);
});

describe('anonymous callers at one address', () => {
  test('have the state of their own session, and none without a session', async () => {
    const server = (await deployed(notesServer(), { auth: 'none' })).server.as(undefined);
    const [one, two] = [await server.initialize(), await server.initialize()];
    await note(one, 'first');
    expect(await note(two, 'second')).toBe('second');
    expect(await note(one)).toBe('first');
    expect(await server.text('note', { text: 'third' })).toBe('third');
    expect(await server.text('note')).toBe('');
  });

  test("share no idempotency key, and no id in the server's code", async () => {
    const files = serverWith({ 'who @LongRunning()': 'return text(ctx.caller.id);' });
    const server = (await deployed(files, { auth: 'none' })).server.as(undefined);
    const options = { headers: { 'idempotency-key': 'k' } };
    const [one, two] = [await server.initialize(), await server.initialize()];
    const inSession = (session: Session) => session.send('tools/call', { name: 'who' }, options);
    const answers = [
      await server.call('who', {}, options),
      await server.call('who', {}, options),
      await inSession(one),
      await inSession(two),
    ];
    expect(new Set(answers.map(textOf)).size).toBe(4);
    expect(textOf(await inSession(one))).toBe(textOf(answers[2]!));
  });

  test('share one rate limit, which a new session does not renew', async () => {
    const settings = { auth: 'none', rate_limit: { per_caller_per_minute: 2 } };
    const server = (await deployed(SHOP, settings)).server.as(undefined);
    const statuses = [];
    // A window may end in the middle.
    for (let count = 0; count < 5; count++) statuses.push((await server.call('whoami')).status);
    expect(statuses).toContain(429);
  });
});

test("a server's next issuer does not inherit the ids of its first", async () => {
  await using a = await newIssuer();
  await using b = await newIssuer();
  const { tenant, server } = await deployed(SHOP, a.settings);
  await tenant.deploy(SHOP, b.settings);
  expect((await whoami(server, await b.tokenOf('42'))).id).toBe(`external-42 ${b.url}`);
  await tenant.deploy(SHOP, a.settings);
  expect((await whoami(server, await a.tokenOf('42'))).id).toBe('external-42');
});
