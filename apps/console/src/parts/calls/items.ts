import type { Policy } from '@berth/contracts';
import { renamedBy, shapedTools } from '@berth/server-model';
import { type Json, objectOf, objectsOf, textOf } from '../../api/json.ts';

export const KINDS = {
  tool: { title: 'Tools', list: 'tools', key: 'name', verb: 'Call' },
  resource: { title: 'Resources', list: 'resources', key: 'uri', verb: 'Read' },
  template: { title: 'Templates', list: 'resource_templates', key: 'uriTemplate', verb: 'Read' },
  prompt: { title: 'Prompts', list: 'prompts', key: 'name', verb: 'Render' },
} as const;
export type Kind = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as Kind[];

/** One thing that a server offers. */
export interface Item {
  kind: Kind;
  /** Its name, or its URI. */
  key: string;
  /** The server's own, where its policy has renamed a tool. */
  ownKey: string;
  description: string | undefined;
  definition: Json;
  isReadOnly: boolean;
  isDestructive: boolean;
  isTask: boolean;
}

/** With a policy, the tools are as callers get them. `listed` holds lists that a caller got, in place of the manifest's. */
export function itemsOf(manifest: Json, policy?: Policy, listed?: Json): Item[] {
  const policies = objectsOf(manifest.tool_policies);
  const tasks = new Set(policies.filter((each) => each.long_running).map(({ name }) => name));
  const tools = policy ? shapedTools(policy, objectsOf(manifest.tools)) : manifest.tools;
  const lists: Json = { ...manifest, tools, ...listed };
  const renamed = renamedBy(policy ?? {});
  return KIND_NAMES.flatMap((kind) =>
    objectsOf(lists[KINDS[kind].list]).map((definition) => {
      const key = textOf(definition[KINDS[kind].key]) ?? '';
      const ownKey = (kind === 'tool' ? renamed.get(key) : undefined) ?? key;
      return {
        kind,
        key,
        ownKey,
        description: textOf(definition.description),
        definition,
        isReadOnly: objectOf(definition.annotations).readOnlyHint === true,
        isDestructive: objectOf(definition.annotations).destructiveHint === true,
        isTask: kind === 'tool' && tasks.has(ownKey),
      };
    }),
  );
}

export const searchFor = ({ kind, key }: Item) => new URLSearchParams({ [kind]: key });
