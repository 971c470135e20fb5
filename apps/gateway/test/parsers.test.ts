import * as fc from 'fast-check';
import { digestOf } from '../src/core/digest.ts';
import { isAllowedHost, isAllowedOrigin } from '../src/core/hosts.ts';
import { acceptedTypes } from '../src/edge/mcp/exchange.ts';
import { mintSessionId, readSessionId } from '../src/edge/mcp/legacy/session-id.ts';
import { readEventId, writeEventId, writeResumeState } from '../src/edge/mcp/legacy/streams/event-id.ts';
import { readNegotiated, writeNegotiated } from '../src/edge/mcp/legacy/negotiation.ts';

const KEY = Buffer.alloc(32, 1);
const NAMES = { publicUrl: 'https://berth.example', allowedHosts: ['inside.example'], allowedOrigins: [] };

test('a session id is good for its owner alone, and not once a character has changed', async () => {
  await fc.assert(
    fc.property(fc.string(), fc.nat(), fc.constantFrom('a', 'Z', '0', '.', '-'), (owner, at, character) => {
      const { claims, header } = mintSessionId(KEY, owner, '2025-11-25.7');
      expect(readSessionId(KEY, owner, header)).toEqual(claims);
      expect(readSessionId(KEY, `${owner}x`, header)).toBeUndefined();
      const changed = header
        .split('')
        .with(at % header.length, character)
        .join('');
      expect(readSessionId(KEY, owner, changed) !== undefined).toBe(changed === header);
    }),
    { seed: 8 },
  );
});

test('Accept reads the same in any order, case and spacing', async () => {
  const ranges = fc.shuffledSubarray(['application/json;q=0.5', 'text/event-stream;q=0', 'text/html', '*/*']);
  await fc.assert(
    fc.property(ranges, fc.constantFrom(',', ' , '), (some, comma) => {
      const has = (start: string) => some.some((range) => range.startsWith(start));
      const expected = {
        json: some.length === 0 || has('application') || has('*'),
        stream: some.length === 0 || (has('*') && !has('text/event')),
      };
      expect(acceptedTypes(some.join(comma).toUpperCase())).toEqual(expected);
    }),
    { seed: 9 },
  );
});

test.each([
  ['BERTH.example:443', true],
  ['inside.example:8700', true],
  ['[::1]:8700', true],
  ['berth.example.evil.example', false],
  ['evil.example@berth.example', false],
  ['', false],
])('the host %s is allowed: %s', (host, allowed) => {
  expect(isAllowedHost(host, NAMES)).toBe(allowed);
});

test('local pages may use an installation only while it is known as localhost', () => {
  expect(isAllowedOrigin('http://localhost:6274', NAMES)).toBe(false);
  expect(isAllowedOrigin('http://localhost:6274', { ...NAMES, publicUrl: 'http://localhost:8700' })).toBe(
    true,
  );
  expect(isAllowedOrigin('null', { ...NAMES, publicUrl: 'http://localhost:8700' })).toBe(false);
});

test('an event id gives back what it was made of, and fits on one line of a header', async () => {
  const id = fc.oneof(fc.string({ unit: 'binary', maxLength: 20 }), fc.integer());
  const progress = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0),
    fc.constant(-Infinity),
  );
  await fc.assert(
    fc.property(id, id, fc.nat(999_999_999), progress, (requestId, progressToken, position, reached) => {
      const resumeState = { gateway: 'g', stream: 's', requestId, progressToken, following: { taskId: 't' } };
      const text = writeEventId(writeResumeState(resumeState)!, position, reached, '1');
      expect(text).toMatch(/^[\x21-\x7e]+$/);
      expect(readEventId(text)).toEqual({ resumeState, position, progress: reached });
    }),
    { seed: 10 },
  );
});

test("a session keeps the client's capabilities that matter, and gains none", async () => {
  const some = (...parts: string[]) =>
    fc.subarray(parts).map((chosen) => Object.fromEntries(chosen.map((part) => [part, {}])));
  const declared = fc.record(
    { elicitation: some('form', 'url'), sampling: some('tools', 'context'), roots: some() },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.property(declared, (capabilities) => {
      expect(
        readNegotiated(writeNegotiated('2025-06-18', { ...capabilities, experimental: { a: 1 } })),
      ).toEqual({
        protocolVersion: '2025-06-18',
        capabilities,
      });
    }),
    { seed: 11 },
  );
});

test('a digest ignores the order of keys, and nothing else', async () => {
  await fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })), (value) => {
      expect(digestOf({ value: Object.fromEntries(Object.entries(value).reverse()) })).toBe(
        digestOf({ value }),
      );
      expect(digestOf({ ...value, more: [value] })).not.toBe(digestOf(value));
    }),
    { seed: 12 },
  );
});
