import { escapeAll } from './spelling.ts';

/** As in the platform's own scrubbing. Hiding a shorter value would garble other text. */
const SHORTEST = 4;

/** Hides each value, also where a URL or JSON has escaped it. */
export function redacted(text: string, values: Iterable<string>): string {
  const spellings = [...values]
    .filter(({ length }) => length >= SHORTEST)
    .flatMap((value) => [value, escapeAll(value), encodeURIComponent(value), value.replaceAll('/', '\\/')]);
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, '[redacted]'), text);
}
