import { hash } from 'node:crypto';
import { ATTR, type Span, type SpanEvent } from '@berth/contracts';

const FRAME = /^ {4}at (?:(.*) \()?([^()]+):(\d{1,9}):\d+\)?$/;
export const STACK_CHARACTERS = 8000;

export const textIn = ({ attributes }: Pick<SpanEvent, 'attributes'>, key: string) =>
  (attributes[key] ?? '') as string;

/** The innermost frame in the tenant's own files. */
export function originOf(event: SpanEvent) {
  const frames = textIn(event, ATTR.exceptionStack)
    .slice(-STACK_CHARACTERS)
    .split('\n')
    .map((line) => FRAME.exec(line.slice(0, 600)));
  const [, label = '', file = '', line = 0] =
    frames.find((frame) => frame && !frame[2]?.startsWith('node_modules/')) ?? [];
  return { label, file, line: Number(line) };
}

/** Where it was thrown. Only if the stack names none of the tenant's files, its message, less what varies in that. */
export function causeOf(span: Span, event: SpanEvent): string {
  const { label, file, line } = originOf(event);
  const where = file
    ? textIn(event, ATTR.exceptionSite) || line
    : textIn(event, ATTR.exceptionMessage)
        .slice(0, 200)
        .replace(/"[^"]*"|(?<!\w)'[^']*'|\S*[\d@/]\S*/g, '#');
  return hash(
    'sha256',
    JSON.stringify([textIn(span, ATTR.server), textIn(event, ATTR.exceptionType), file, label, where]),
  ).slice(0, 16);
}
