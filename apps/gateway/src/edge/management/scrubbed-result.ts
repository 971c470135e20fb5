import { isJsonObject } from '@berth/contracts';
import type { Scrubber } from '@berth/scrubber';

/** Berth or the agent wrote these fields. Scrubbing a value such as `localhost` would break them and reveal the value. */
const OWN_FIELDS = new Set([
  'url',
  'path_url',
  'slug',
  'key_id',
  'log_key_ids',
  'trace_id',
  'next_cursor',
  'next',
]);

/**
 * Code can print, store or return an unsealed secret, and no tool may pass that on. Field names come from
 * Berth, and are not scrubbed.
 */
export function scrubbedResult(result: object, secrets: Scrubber): object {
  const scrubbedField = (name: string, value: unknown) => {
    if (OWN_FIELDS.has(name)) return value;
    if (name !== 'data' || !Array.isArray(value)) return secrets.json(value);
    return value.map((item: unknown) =>
      isJsonObject(item) ? scrubbedResult(item, secrets) : secrets.json(item),
    );
  };
  return Object.fromEntries(
    Object.entries(result).map(([name, value]) => [name, scrubbedField(name, value)]),
  );
}
