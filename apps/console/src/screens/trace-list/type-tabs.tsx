import { LinkTabs } from '../../display/link-tabs.tsx';
import type { EntryFilters } from '../../parts/traces/filters.ts';
import { LIST_TYPES, type ListType } from '../../parts/traces/views.ts';
import { useProject } from '../../session/project-scope.tsx';

const LABELS: Record<ListType, string> = {
  tool: 'Tools',
  resource: 'Resources',
  prompt: 'Prompts',
  mcp: 'Other MCP',
  function: 'Functions',
  outbound: 'Outbound',
  sql: 'SQL',
  log: 'Logs',
  exception: 'Exceptions',
  refusal: 'Refusals',
};

export function TypeTabs({ filters }: { filters: EntryFilters }) {
  const { paths } = useProject();
  // These mean the same for every type. The rest could leave another type's list empty for no visible reason.
  const { text, server, version, caller, session, last, since, until } = filters;
  const tabs = [undefined, ...LIST_TYPES].map((type) => ({
    label: type ? LABELS[type] : 'Requests',
    to: paths.entries({ type, text, server, version, caller, session, last, since, until }),
    isCurrent: type === filters.type,
  }));
  return <LinkTabs name="Types of entry" tabs={tabs} />;
}
