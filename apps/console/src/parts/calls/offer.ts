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
  description: string | undefined;
  definition: Json;
  isReadOnly: boolean;
  isDestructive: boolean;
  isTask: boolean;
}

export function itemsOf(manifest: Json): Item[] {
  const policies = objectsOf(manifest.tool_policies);
  const tasks = new Set(policies.filter((policy) => policy.long_running).map(({ name }) => name));
  return KIND_NAMES.flatMap((kind) =>
    objectsOf(manifest[KINDS[kind].list]).map((definition) => ({
      kind,
      key: textOf(definition[KINDS[kind].key]) ?? '',
      description: textOf(definition.description),
      definition,
      isReadOnly: objectOf(definition.annotations).readOnlyHint === true,
      isDestructive: objectOf(definition.annotations).destructiveHint === true,
      isTask: kind === 'tool' && tasks.has(definition.name),
    })),
  );
}

export const searchFor = ({ kind, key }: Item) => new URLSearchParams({ [kind]: key });
