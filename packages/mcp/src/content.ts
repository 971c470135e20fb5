import type { JsonObject } from './host.ts';
import type { ResourceAnnotations } from './traits.ts';
import { tagOf } from './values.ts';

export type Bytes = Uint8Array | ArrayBuffer;
export type Body = string | Bytes;

export type ResourceContents = { uri: string; mimeType?: string } & ({ text: string } | { blob: string });

export interface LinkDetails {
  name?: string;
  description?: string;
  mimeType?: string;
}

export type McpContent = { annotations?: ResourceAnnotations; _meta?: JsonObject } & (
  | { type: 'text'; text: string }
  | { type: 'image'; data: string; mimeType: string }
  | { type: 'audio'; data: string; mimeType: string }
  | { type: 'resource'; resource: ResourceContents }
  | ({ type: 'resource_link'; uri: string; name: string } & LinkDetails)
);

export function isBody(value: unknown): value is Body {
  return typeof value === 'string' || ArrayBuffer.isView(value) || tagOf(value) === 'ArrayBuffer';
}

export function toBase64(data: Bytes): string {
  const bytes = ArrayBuffer.isView(data)
    ? Buffer.from(data.buffer, data.byteOffset, data.byteLength)
    : Buffer.from(data);
  return bytes.toString('base64');
}

export function resourceContents(uri: string, body: Body, mimeType: string): ResourceContents {
  return typeof body === 'string' ? { uri, mimeType, text: body } : { uri, mimeType, blob: toBase64(body) };
}
