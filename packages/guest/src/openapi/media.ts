/** Writes a value as a media type. Forms and parts hold values that have media types of their own. */
import type { PlannedField } from '@berth/contracts';
import { base64Of, type Bytes, fileOf, typeOfFile, utf8 } from './files.ts';
import {
  escapeAll,
  isNested,
  membersOf,
  type Pair,
  pairsOf,
  queryEscape,
  queryOf,
  textOf,
  unescaped,
} from './spelling.ts';
import { xmlOf } from './xml.ts';

export type Arguments = ReadonlyMap<string, unknown>;

export interface Written {
  content: string | Bytes;
  contentType: string | undefined;
  filename?: string;
}

const CONTROL = /\p{Cc}/u;

export function headerText(argument: string, text: string): string {
  if (CONTROL.test(text))
    throw new Error(`${argument}: goes in a header, so it cannot have a control character.`);
  return text;
}

function holdsJson(value: unknown): value is string {
  try {
    return typeof value === 'string' && isNested(JSON.parse(value));
  } catch {
    return false;
  }
}

/** `name` is for errors, and for a file that is given none. */
export function written(name: string, value: unknown, media: PlannedField, given: Arguments): Written {
  const { kind, contentType } = media;
  if (kind === 'binary' || (media.takesFile && isNested(value))) {
    const file = fileOf(name, value);
    const type = headerText(name, typeOfFile(file, contentType));
    const content = media.isEncoded ? base64Of(file.bytes) : file.bytes;
    return { content, contentType: type, filename: file.filename ?? name };
  }
  if (kind === 'json') return { content: JSON.stringify(value), contentType };
  if (!isNested(value)) return { content: textOf(value), contentType: kind && contentType };
  if (kind === 'xml') return { content: xmlOf(value, media.xml ?? []), contentType };
  if (kind === 'form') return { content: queryOf(formPairsOf(value, media)), contentType };
  if (kind === 'multipart') return multipartOf(value, media, given);
  if (kind !== 'lines')
    return { content: JSON.stringify(value), contentType: contentType ?? 'application/json' };
  const start = contentType?.includes('json-seq') ? '\u001E' : '';
  const lines = [value].flat().map((item) => `${start}${JSON.stringify(item)}\n`);
  return { content: lines.join(''), contentType };
}

function fieldsOf(value: object, { fields, otherFields = {} }: PlannedField) {
  const planned = new Map(fields);
  return membersOf(value).map(([name, each]) => ({
    name,
    value: each,
    field: planned.get(name) ?? otherFields,
  }));
}

/** A list gives a field for each item. Text that is JSON already is not quoted again. */
function itemsOf(name: string, value: unknown, field: PlannedField, given: Arguments): Written[] {
  const items: unknown[] = Array.isArray(value) && !field.isWhole ? value : [value];
  return items
    .filter((item) => item !== null)
    .map((item) =>
      written(
        name,
        item,
        field.kind === 'json' && holdsJson(item) ? { ...field, kind: 'text' } : field,
        given,
      ),
    );
}

export const escapedContent = (content: Written['content']) =>
  typeof content === 'string'
    ? escapeAll(content)
    : Array.from(content, (byte) =>
        byte < 128 ? escapeAll(String.fromCharCode(byte)) : `%${byte.toString(16).toUpperCase()}`,
      ).join('');

export const formPairsOf = (form: object, media: PlannedField): Pair[] =>
  fieldsOf(form, media).flatMap(({ name, value, field }) =>
    field.spelling
      ? pairsOf(name, value, field.spelling, queryEscape(field.spelling))
      : itemsOf(name, value, field, new Map()).map(({ content }): Pair => [name, escapedContent(content)]),
  );

/** As browsers write a name. */
const quoted = (text: string) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;

function headOf(name: string | undefined, part: Written, field: PlannedField, given: Arguments): string {
  const headers = new Map<string, string>();
  const set = (header: string, text: string) => headers.set(header.toLowerCase(), `${header}: ${text}\r\n`);
  const filename = part.filename === undefined ? '' : `; filename=${quoted(part.filename)}`;
  if (name !== undefined) set('Content-Disposition', `form-data; name=${quoted(name)}${filename}`);
  if (part.contentType) set('Content-Type', part.contentType);
  for (const { name: header, argument = header, value } of field.headers ?? []) {
    const chosen = given.get(argument) ?? value;
    if (chosen !== undefined) set(header, headerText(argument, [chosen].flat().map(textOf).join(',')));
  }
  return [...headers.values()].join('');
}

/** `FormData` can give no type to a part that is not a file, and no part a header. It also changes line breaks. */
function multipartOf(whole: object, media: PlannedField, given: Arguments): Written {
  const boundary = `berth-${crypto.randomUUID()}`;
  const chunks = fieldsOf(whole, media).flatMap(({ name, value, field }) => {
    const parts: [string | undefined, Written][] = Array.isArray(whole)
      ? [[undefined, written(name, value, field, given)]]
      : field.spelling
        ? pairsOf(name, value, field.spelling, unescaped).map(([key, content]) => [
            key,
            { content, contentType: undefined },
          ])
        : itemsOf(name, value, field, given).map((item) => [name, item]);
    return parts.flatMap(([key, part]) => [
      utf8(`--${boundary}\r\n${headOf(key, part, field, given)}\r\n`),
      typeof part.content === 'string' ? utf8(part.content) : part.content,
      utf8('\r\n'),
    ]);
  });
  chunks.push(utf8(`--${boundary}--\r\n`));
  const type = media.contentType?.replace(/;\s*boundary=[^;]*/i, '');
  return { content: Buffer.concat(chunks), contentType: `${type}; boundary=${boundary}` };
}
