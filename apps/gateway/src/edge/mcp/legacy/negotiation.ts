import { isJsonObject, type JsonObject } from '@berth/contracts';
import { APPS_EXTENSION } from '../../../calls/apps.ts';

export interface Negotiated {
  protocolVersion: string;
  /** Only the client's capabilities that Berth or a server uses. */
  capabilities: JsonObject;
}

/** One bit each. Session ids store these bits, so add new entries only at the end. */
const CAPABILITIES: [name: string, part?: string][] = [
  ['elicitation'],
  ['elicitation', 'form'],
  ['elicitation', 'url'],
  ['sampling'],
  ['sampling', 'tools'],
  ['sampling', 'context'],
  ['roots'],
  ['extensions', APPS_EXTENSION],
];

export const NEGOTIATED_PATTERN = String.raw`[\d-]{10}\.[0-9a-z]{1,6}`;

export function writeNegotiated(protocolVersion: string, declared: unknown): string {
  const bits = CAPABILITIES.reduce((sum, [name, part], bit) => {
    const capability = isJsonObject(declared) && declared[name];
    return isJsonObject(capability) && (part === undefined || part in capability) ? sum + 2 ** bit : sum;
  }, 0);
  return `${protocolVersion}.${bits.toString(36)}`;
}

export function readNegotiated(text: string): Negotiated {
  const [protocolVersion = '', digits = ''] = text.split('.');
  const bits = Number.parseInt(digits, 36);
  const capabilities: Record<string, JsonObject> = {};
  for (const [name, part] of CAPABILITIES.filter((_, bit) => bits & (2 ** bit))) {
    const capability = (capabilities[name] ??= {});
    if (part) capability[part] = part === APPS_EXTENSION ? { mimeTypes: ['text/html;profile=mcp-app'] } : {};
  }
  return { protocolVersion, capabilities };
}
