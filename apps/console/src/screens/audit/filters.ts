import type { AuditFilter, Door } from '@berth/contracts';

export const DOORS: Record<Door, string> = { console: 'Console', api: 'API', cli: 'CLI', mcp: 'MCP' };

const TEXTS = ['action', 'actor', 'target', 'project_id', 'address', 'trace_id', 'since', 'until'] as const;

/** The URL uses the API's names. What is wrong with a value is left to the API to say. */
export function auditFiltersIn(params: URLSearchParams): AuditFilter {
  const filters: AuditFilter = {
    door: (Object.keys(DOORS) as Door[]).find((door) => door === params.get('door')),
  };
  for (const name of TEXTS) filters[name] = params.get(name)?.trim() || undefined;
  return filters;
}
