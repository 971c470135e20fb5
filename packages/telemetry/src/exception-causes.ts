import { hash } from 'node:crypto';
import { ATTR, type Span, type SpanEvent } from '@berth/contracts';

const FRAME = /^ {4}at (?:(.*) \()?([^()]+):(\d{1,9}):\d+\)?$/;
export const STACK_CHARACTERS = 8000;

export const textIn = ({ attributes }: Pick<SpanEvent, 'attributes'>, key: string) =>
  (attributes[key] ?? '') as string;

/** Innermost first. A stack starts by repeating the message, whose own lines may look like frames. */
export function framesOf(event: SpanEvent) {
  const stack = textIn(event, ATTR.exceptionStack);
  const heading = `${textIn(event, ATTR.exceptionType)}: ${textIn(event, ATTR.exceptionMessage)}`;
  return (stack.startsWith(heading) ? stack.slice(heading.length) : stack)
    .slice(-STACK_CHARACTERS)
    .split('\n')
    .flatMap((text) => {
      const [, label = '', file, line] = FRAME.exec(text.slice(0, 600)) ?? [];
      return file ? { label, file, line: Number(line) } : [];
    });
}

/** The innermost frame in the tenant's own files. */
export const originOf = (event: SpanEvent) =>
  framesOf(event).find(({ file }) => !file.startsWith('node_modules/')) ?? { label: '', file: '', line: 0 };

/** Groups exceptions by where they were thrown. If no frame is the tenant's, by the message without its variable parts. */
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
