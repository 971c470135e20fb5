import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { Mask } from '../src/egress/mask.ts';
import { placeholderFor, type Seal, Seals } from '../src/egress/seals.ts';

const placeholder = placeholderFor('KEY', 'project');
const SEAL = {
  name: 'KEY',
  placeholder,
  value: 'value',
  hosts: ['api.example.com'],
  header: 'authorization',
  parameter: null,
};

test.each([
  ['https://api.example.com/', false, ''],
  ['http://api.example.com/', false, 'only over https'],
  ['https://api.example.com.evil.example/', false, 'only to api.example.com'],
  ['https://api.example.com/', true, 'WebSocket'],
])('on the way to %s (a WebSocket: %s) the obstacle is: %s', (url, isSocket, obstacle) => {
  const { headers, notes } = new Seals([SEAL]).prepare(
    new URL(url),
    { authorization: placeholder },
    isSocket,
  );
  expect([headers.authorization, notes.size]).toEqual(obstacle ? [placeholder, 1] : ['value', 0]);
  expect([...notes].join()).toContain(obstacle);
});

test.each([
  ['as it is', placeholder, 'a+b'],
  ['escaped', placeholder.replaceAll('-', '%2D'), 'a%2Bb'],
])('a placeholder that is %s in Basic credentials is filled in the same way', (_how, given, sent) => {
  const { headers } = new Seals([{ ...SEAL, value: 'a+b' }]).prepare(new URL('https://api.example.com/'), {
    authorization: `Basic ${btoa(`id:${given}`)}`,
  });
  expect(headers.authorization).toBe(`Basic ${btoa(`id:${sent}`)}`);
});

describe('a form', () => {
  const CLIENT = { ...SEAL, name: 'SHOP_CLIENT_SECRET', value: 'a+b&c' };
  const FORM = `grant_type=client_credentials&client_secret=${placeholder}`;
  const sent = (seal: Seal, body: string, url = 'https://api.example.com/token') => {
    const headers = {
      'content-type': 'application/x-www-form-urlencoded',
      'content-length': `${body.length}`,
    };
    return new Seals([seal]).prepare(new URL(url), headers).fillForm?.(Buffer.from(body)).toString() ?? body;
  };

  test.each([
    ['name', CLIENT],
    ['parameter', { ...CLIENT, name: 'KEY', header: null, parameter: 'client_secret' }],
  ])('that asks for a token gets a secret whose %s says that it is the client secret', (_how, seal) => {
    expect(sent(seal, FORM)).toBe('grant_type=client_credentials&client_secret=a%2Bb%26c');
  });

  test.each<[string, Seal, string, string?]>([
    ['with any other key', SEAL, FORM],
    ['with a key that is sealed for another header', { ...CLIENT, header: 'x-key' }, FORM],
    ["with a caller's credential", { ...CLIENT, isConnection: true }, FORM],
    ['with the secret as the id', CLIENT, FORM.replace('client_secret', 'client_id')],
    ['with the secret in another field', CLIENT, FORM.replace('client_secret', 'note')],
    ['that asks for no token', CLIENT, FORM.replace('grant_type', 'type')],
    ['that is too long for a token request', CLIENT, `${FORM}&a=${'a'.repeat(20_000)}`],
    ['to another host', CLIENT, FORM, 'https://other.example/token'],
    ['over plain HTTP', CLIENT, FORM, 'http://api.example.com/token'],
  ])('%s is sent as it is', (...[, seal, body, url]) => {
    expect(sent(seal, body, url)).toBe(body);
  });

  test('that is filled cannot also be read as JSON', () => {
    expect(sent(CLIENT, `{"note":"&${FORM}&"}`)).not.toMatch(/[{"]/);
  });
});

test('two redirects at once from elsewhere to one URL are both left unfilled', () => {
  const seals = new Seals([SEAL]);
  const send = (url: string) => seals.prepare(new URL(url), { authorization: placeholder });
  const target = 'https://api.example.com/pay';
  for (const prepared of [send('https://other.example/'), send('https://other.example/')])
    prepared.redirect(target);
  const sent = [send(target), send(target), send(target)].map(({ headers }) => headers.authorization);
  expect(sent).toEqual([placeholder, placeholder, 'value']);
});

test('a body is masked alike wherever it is split, and nothing else of it changes', async () => {
  const value = fc.string({ unit: fc.constantFrom('a', 'b', 'é'), minLength: 4, maxLength: 50, size: 'max' });
  await fc.assert(
    fc.asyncProperty(
      value,
      fc.array(fc.option(fc.nat(49))),
      fc.integer({ min: 1, max: 20 }),
      async (secret, parts, size) => {
        // Whole values, and beginnings of it that come to nothing.
        const body = parts
          .map((length) => (length === null ? secret : secret.slice(0, length % secret.length)))
          .join(' ');
        const bytes = Buffer.from(body);
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
          bytes.subarray(at * size, (at + 1) * size),
        );
        expect(await text(Readable.from(chunks).pipe(new Mask([[secret, '#']]).body()))).toBe(
          body.replaceAll(secret, '#'),
        );
      },
    ),
    { seed: 2 },
  );
});

test('an event that holds no part of a value is passed on at once', () => {
  const stream = new Mask([['value', '#']]).body();
  stream.write('data: 1\n\n');
  expect(String(stream.read())).toBe('data: 1\n\n');
});
