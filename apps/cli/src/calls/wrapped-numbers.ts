/**
 * The SDK's transports parse messages with `JSON.parse`, which rounds large numbers. So such a number goes
 * through them as a marked string, and is a number again when it is written out.
 */
import { randomUUID } from 'node:crypto';
import { hasExactNumbers, isExactNumber, parseExact } from '@berth/exact-json';

const MARK = randomUUID();
const WRAPPED = new RegExp(`"${MARK} ([-+.\\deE]+)"`, 'g');

/** Takes a line of JSON, or of an event stream. Any other is left as it is. */
function wrapLine(line: string): string {
  if (!hasExactNumbers(line)) return line;
  const field = line.startsWith('data:') ? 'data:' : '';
  try {
    const value = parseExact(line.slice(field.length));
    return (
      field +
      JSON.stringify(value, (_key, child: unknown) =>
        isExactNumber(child) ? `${MARK} ${child.rawJSON}` : child,
      )
    );
  } catch {
    return line;
  }
}

export const unwrapNumbers = (json: string) => json.replace(WRAPPED, '$1');

export async function* wrappingNumbers(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const part of bytes) {
    const lines = decoder.decode(part, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    if (lines.length > 0) yield Buffer.from(`${lines.map(wrapLine).join('\n')}\n`);
  }
  if (unfinished) yield Buffer.from(wrapLine(unfinished));
}
