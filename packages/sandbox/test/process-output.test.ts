import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { splitLine } from '../src/process/mcp/stdio-connection.ts';
import { readLines } from '../src/process/output/lines.ts';
import { RecentOutput } from '../src/process/output/recent-output.ts';

async function linesOf(text: string, cuts: number[], mostBytes: number): Promise<string[]> {
  const bytes = Buffer.from(text);
  const places = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).toSorted((a, b) => a - b), bytes.length];
  const chunks = places.slice(1).map((end, index) => bytes.subarray(places[index], end));
  const lines: string[] = [];
  await readLines(Readable.from(chunks) as Socket, mostBytes, {
    lines: (part) => lines.push(...part.split('\n')),
    tooLong: (start, end) => lines.push(`${start[0]}…${end.at(-1)}`),
  });
  return lines.filter(Boolean);
}

test('lines are the same wherever their bytes are cut', async () => {
  const line = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !text.includes('\n'));
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.array(fc.nat()), async (lines, cuts) => {
      expect(await linesOf(lines.join('\n'), cuts, 10_000)).toEqual(lines);
    }),
    { seed: 1 },
  );
});

test('of a line that is too long only the ends are kept, and the next is whole', async () => {
  expect(await linesOf(`a${'x'.repeat(5000)}z\nnext\n`, [1000, 2500, 4000], 2000)).toEqual(['a…z', 'next']);
});

test('a message is found after any text that has no line break', async () => {
  const message = { result: { text: '{"jsonrpc":"2.0","id":9}' }, jsonrpc: '2.0', id: 1 };
  await fc.assert(
    fc.property(fc.string({ minLength: 1 }), (stray) => {
      expect(splitLine(stray + JSON.stringify(message)).message).toEqual(message);
    }),
    { seed: 1 },
  );
});

test.each([
  [
    'Node',
    'file:///a.js:1\nthrow new Error(key);\n^\n\nError: no key\n    at a.js:1\n\nNode.js v24.1.0',
    'Error: no key',
  ],
  [
    'Python',
    'Traceback (most recent call last):\n  File "a.py", line 1\n    fail()\nKeyError: \'KEY\'',
    "KeyError: 'KEY'",
  ],
  ['Go', 'panic: no key\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:1', 'panic: no key'],
  ['a program with colours', 'Hello\n\u001B[31mKEY is required\u001B[0m\nSee the manual', 'KEY is required'],
])('the cause of a failure is found in the output of %s', (_what, output, cause) => {
  const recent = new RecentOutput();
  recent.add(output);
  expect(recent.cause).toBe(cause);
});
