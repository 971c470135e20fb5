import type { LiveServer } from '../live-server.ts';

const MOST_READ = 4000;
const MOST_SHOWN = 300;

/** At most `most` characters, ending at a sentence or a word where it can. */
export function shortened(text: string, most: number): string {
  const characters = Array.from(text);
  if (characters.length <= most) return text;
  const start = characters.slice(0, most - 1).join('');
  const sentences = start.slice(0, start.lastIndexOf('. ') + 1);
  if (sentences.length > most / 3) return sentences;
  const space = start.lastIndexOf(' ');
  return `${space > most / 2 ? start.slice(0, space) : start}…`;
}

/** The first paragraph of prose, on one line. Servers write Markdown, which often begins with a heading. */
export function summaryOf(text: unknown): string | null {
  if (typeof text !== 'string') return null;
  const paragraph = text
    .slice(0, MOST_READ)
    .replace(/^ *#{1,6} .*$/gm, '')
    .split(/\n\s*\n/)
    .map((each) => each.replace(/[\s\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim())
    .find(Boolean);
  return paragraph ? shortened(paragraph, MOST_SHOWN) : null;
}

/**
 * A server's own description. A server with middleware has none, because the middleware decides who may read
 * it. A composed server's manifest is not used: it holds the instructions of members that a caller may not
 * see.
 */
export function ownDescription({ manifest, members, ownInstructions }: LiveServer): string | null {
  if (members) return summaryOf(ownInstructions);
  return manifest.middleware
    ? null
    : (summaryOf(manifest.info.description) ?? summaryOf(manifest.instructions));
}
