import { invalid, type Manifest, RemoteDefinitions } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import { pinsOf } from '@berth/server-model';
import { z } from 'zod';
import { parsed } from '../../core/problems.ts';

function parse(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    throw invalid('definitions: is not JSON.');
  }
}

/** The manifest that a remote server with these definitions would report. */
export function offerOfDefinitions(text: string): Manifest {
  const { definitions } = parsed(z.object({ definitions: RemoteDefinitions }), { definitions: parse(text) });
  return {
    ...definitions,
    pins: pinsOf(definitions),
    default_state: 'shared',
    needs_subscriptions: true,
    resources: [],
    scopes: [],
    scopes_supported: [],
    dynamic_lists: false,
    changes_lists: false,
    middleware: false,
    warnings: [],
  };
}
