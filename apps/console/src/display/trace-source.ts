import type { Trace } from '@berth/contracts';

/** What stands after the slug of the code that a trace is about. */
export function sourceNoteOf({ kind, server, version }: Trace): string {
  if (kind === 'sql') return server ? '' : 'Data API';
  return kind === 'function' ? 'function' : `v${version}`;
}
