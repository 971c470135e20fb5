import type { JsonObject, PlannedMedia } from '@berth/contracts';
import type { ApiDocument } from './document.ts';
import { TEXT_TYPE } from './schema-keywords.ts';
import { objectOf } from './values.ts';

export const FORM = 'application/x-www-form-urlencoded';
export const MULTIPART = 'multipart/form-data';
export const JSON_TYPE = /^[^;,]*[/+-]json(-[\d.]+)?\s*(;|$)/i;
/** In order of preference. */
const KINDS: [PlannedMedia['kind'], RegExp][] = [
  ['json', /^application\/json\s*(;|$)/i],
  ['json', /^application\/merge-patch\+json/i],
  ['json', JSON_TYPE],
  ['form', /^application\/x-www-form-urlencoded/i],
  ['multipart', /^multipart\/form-data/i],
  ['json', /^(\*|application)\/\*/],
  ['lines', /[/+-](ndjson|jsonl|jsonlines|json-seq)\b/i],
  ['xml', /[/+]xml\s*(;|$)/i],
  ['text', TEXT_TYPE],
  ['binary', /^(?!multipart\/)/i],
  ['multipart', /^/],
];
const FOR_A_RANGE: Partial<Record<PlannedMedia['kind'], string>> = {
  json: 'application/json',
  xml: 'application/xml',
  text: 'text/plain',
  multipart: 'multipart/mixed',
};

export const kindOf = (type: string) => KINDS.find(([, pattern]) => pattern.test(type))?.[0] ?? 'binary';

/** A media range such as `text/*` is replaced by a concrete type. Text is always sent as UTF-8. */
export const typeToSend = (kind: PlannedMedia['kind'], type: string) =>
  (type.includes('*') ? (FOR_A_RANGE[kind] ?? type) : type).replace(
    /charset=(?!"?utf-8)"?[\w-]+"?/i,
    'charset=utf-8',
  );

/** One entry of a `content` map. Its schemas are still the document's own. */
export interface Media {
  kind: PlannedMedia['kind'];
  type: string;
  /** All offered types of the same kind, including `type`. */
  alike: string[];
  source: JsonObject;
}

export function mediaOf(document: ApiDocument, content: unknown): Media | undefined {
  const types = Object.keys(objectOf(content));
  for (const [kind, pattern] of KINDS) {
    const type = types.find((each) => pattern.test(each));
    if (type === undefined) continue;
    const alike = types.filter((each) => kindOf(each) === kind);
    return { kind, type, alike, source: document.resolve(objectOf(content)[type]) };
  }
  return undefined;
}
