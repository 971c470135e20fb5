import { isNested, textOf } from './spelling.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

export interface GivenFile {
  bytes: Bytes;
  filename?: string;
  contentType?: string;
}

const SIGNATURES: [type: string, start: RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xFF\xD8\xFF/],
  ['image/gif', /^GIF8/],
  ['image/webp', /^RIFF[^]{4}WEBP/],
  ['audio/wav', /^RIFF[^]{4}WAVE/],
  ['audio/mpeg', /^ID3/],
  ['application/pdf', /^%PDF/],
];

export const utf8 = (text: string): Bytes => new TextEncoder().encode(text) as Bytes;

export const base64Of = (bytes: Bytes) => Buffer.from(bytes).toString('base64');

function bytesOf(name: string, base64: string): Bytes {
  try {
    const standard = base64.replaceAll('-', '+').replaceAll('_', '/');
    return Uint8Array.from(atob(standard), (character) => character.charCodeAt(0));
  } catch {
    throw new Error(`${name}: must be the file's bytes in base64.`);
  }
}

/** A file is given as base64 or a `data:` URL, or as an object that can also name it. */
export function fileOf(name: string, value: unknown): GivenFile {
  const given = isNested(value) ? (value as Record<string, string | undefined>) : { base64: textOf(value) };
  const { base64, text, filename, content_type: contentType } = given;
  if ((base64 === undefined) === (text === undefined))
    throw new Error(`${name}: give either base64 or text.`);
  if (base64 === undefined) return { bytes: utf8(text ?? ''), filename, contentType };
  const [start = '', type] = /^data:([^,]*);base64,/.exec(base64) ?? [];
  return {
    bytes: bytesOf(name, base64.slice(start.length)),
    filename,
    contentType: contentType ?? (type || undefined),
  };
}

/** `offered` is the document's list of types and ranges. Where it leaves a choice, the file's first bytes make it. */
export function typeOfFile({ bytes, contentType }: GivenFile, offered = 'application/octet-stream'): string {
  if (contentType) return contentType;
  const types = offered.split(',').map((each) => each.trim());
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const [seen] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  if (seen && types.some((type) => seen.startsWith(type.replace(/\*.*/, '')))) return seen;
  return types.find((type) => !type.includes('*')) ?? 'application/octet-stream';
}
