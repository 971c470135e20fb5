import type { InspectorCall, Server } from '@berth/contracts';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { type Json, listOf, objectOf, textOf } from '../../api/json.ts';
import { formatValue } from '../../display/format.ts';
import { itemsOf } from '../../parts/calls/items.ts';
import { runCall, sendCall } from '../../parts/calls/run-call.ts';
import { editionOf, usePolicy, useVersion } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';

const MOST_PAGES = 20;
const LISTS = [
  { name: 'tools', method: 'tools/list', field: 'tools', capability: 'tools' },
  { name: 'resources', method: 'resources/list', field: 'resources', capability: 'resources' },
  {
    name: 'resource_templates',
    method: 'resources/templates/list',
    field: 'resourceTemplates',
    capability: 'resources',
  },
  { name: 'prompts', method: 'prompts/list', field: 'prompts', capability: 'prompts' },
] as const;

async function askForLists(send: (call: InspectorCall) => Promise<Response>, manifest: Json): Promise<Json> {
  const lists: Json = {};
  for (const { name, method, field, capability } of LISTS) {
    if (!objectOf(manifest.capabilities)[capability]) continue;
    const all: unknown[] = (lists[name] = []);
    let cursor: string | undefined;
    for (let page = 0; page === 0 || (cursor && page < MOST_PAGES); page++) {
      const { result, error } = await runCall(send, { method, params: { cursor } });
      if (!result) throw new Error(`${method} failed: ${formatValue(error.message)}`);
      all.push(...listOf(result[field]));
      cursor = textOf(result.nextCursor);
    }
  }
  return lists;
}

/** What a version offers. The server itself is asked only if its lists can differ from those of its deploy, or by caller. */
export function useItems(server: Server, version: number) {
  const { slug } = server;
  const edition = editionOf(server);
  const { api, id } = useProject();
  const detail = useVersion(slug, version, edition);
  const manifest = detail.data?.manifest;
  const policy = usePolicy(slug);
  // A composed server's members have policies of their own.
  const hidesTools =
    server.members !== undefined || Object.values(policy.data?.tools ?? {}).some(({ allow }) => allow);
  const asked = useQuery({
    queryKey: ['projects', id, 'servers', edition, 'lists', version, policy.data],
    queryFn: () => askForLists((call) => sendCall(api, slug, { ...call, version }), manifest ?? {}),
    enabled:
      manifest !== undefined &&
      (manifest.dynamic_lists === true || hidesTools) &&
      !detail.isPlaceholderData &&
      policy.data !== undefined,
    staleTime: Infinity,
  });
  const data = useMemo(
    () => manifest && policy.data && itemsOf(manifest, policy.data, asked.data),
    [manifest, policy.data, asked.data],
  );
  return {
    items: {
      data,
      error: detail.error ?? policy.error,
      refetch: policy.error ? policy.refetch : detail.refetch,
    },
    asked,
    canChange: manifest?.dynamic_lists === true || manifest?.changes_lists === true,
  };
}
