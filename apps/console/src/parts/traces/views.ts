import type { EntryQuery } from '@berth/contracts';
import {
  IconActivity,
  IconArrowsExchange,
  IconBolt,
  IconBug,
  IconDatabase,
  IconFileText,
  IconHandStop,
  IconMessage,
  IconTerminal2,
  IconTool,
  IconWorld,
} from '@tabler/icons-react';

export type ListType = NonNullable<EntryQuery['type']>;

export interface View {
  title: string;
  /** Heads the first column. */
  subject: string;
  /** What brings an entry here. */
  hint: string;
  Icon: typeof IconTool;
}

const view = (title: string, subject: string, Icon: View['Icon'], hint: string): View => ({
  title,
  subject,
  Icon,
  hint,
});

export const ALL_REQUESTS = view(
  'Traces',
  'Request',
  IconActivity,
  'Every request to a server or a function.',
);

export const VIEWS: Record<ListType, View> = {
  tool: view('Tool calls', 'Call', IconTool, 'Each call of a tool, with its arguments and its result.'),
  resource: view('Resource reads', 'Read', IconFileText, 'Each resource that a client reads.'),
  prompt: view('Prompt renders', 'Prompt', IconMessage, 'Each prompt that a client asks for.'),
  mcp: view(
    'Other MCP requests',
    'Request',
    IconArrowsExchange,
    'Greetings, lists, completions and the rest of the protocol.',
  ),
  function: view(
    'Function calls',
    'Request',
    IconBolt,
    'Each HTTP request to one of the project’s functions.',
  ),
  outbound: view(
    'Outbound requests',
    'Request',
    IconWorld,
    'Each request that your code sends to another host.',
  ),
  sql: view('SQL', 'Statement', IconDatabase, 'Each statement on the project’s tables, without its values.'),
  log: view('Logs', 'Message', IconTerminal2, 'Each line that your code writes with console during a call.'),
  exception: view('Thrown exceptions', 'Exception', IconBug, 'Each exception that your code throws.'),
  refusal: view('Refusals', 'Request', IconHandStop, 'Requests that a limit, a quota or a rule turned away.'),
};

export const LIST_TYPES = Object.keys(VIEWS) as ListType[];

/** They happen at one moment, and so have no duration. */
export const isInstant = (type: ListType | undefined) => type === 'log' || type === 'exception';
