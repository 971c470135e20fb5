import type { ComposedMember, JsonObject } from '@berth/contracts';
import type { LiveServer } from '../servers/live-server.ts';
import { plainName } from '../servers/plain-name.ts';
import type { ListName } from './lists.ts';

export type Named = 'tools' | 'prompts';

export const addressOf = (resource: JsonObject) => String(resource.uri ?? resource.uriTemplate);

/** How many of a URI's characters a template spells out; -1 if it does not fit. Takes time in proportion to both. */
function fit(template: string, uri: string): number {
  const [first = '', ...rest] = template.split(/\{[^{}]*\}/);
  const last = rest.pop();
  if (last === undefined) return template === uri ? Infinity : -1;
  if (!uri.startsWith(first)) return -1;
  let at = first.length;
  for (const literal of rest) {
    const found = uri.indexOf(literal, at);
    if (found === -1) return -1;
    at = found + literal.length;
  }
  return uri.endsWith(last) && uri.length - last.length >= at ? [first, ...rest, last].join('').length : -1;
}

/** What callers see of one member: the items that were chosen, under the names that its prefix gives them. */
export class MemberView {
  readonly #prefix: string;
  readonly #chosen: Record<Named | 'resources', Set<string> | undefined>;
  /** What its manifest offers, as the composed server shows it. */
  readonly recorded: Record<ListName, (JsonObject & { name: string })[]>;
  readonly #ownNames: Record<Named, Map<string, string>>;

  constructor(
    readonly server: LiveServer,
    { slug, prefix, tools, prompts, resources }: ComposedMember,
  ) {
    this.#prefix = prefix ?? `${slug}_`;
    this.#chosen = {
      tools: tools && new Set(tools),
      prompts: prompts && new Set(prompts),
      resources: resources && new Set(resources),
    };
    const shown = (list: ListName) => this.offered(list, server.manifest[list]);
    this.recorded = {
      tools: shown('tools'),
      prompts: shown('prompts'),
      resources: shown('resources'),
      resource_templates: shown('resource_templates'),
    };
    const names = (list: Named) =>
      new Map(
        server.manifest[list].flatMap(({ name }) =>
          this.isChosen(list, name) ? [[this.shownName(name), name] as const] : [],
        ),
      );
    this.#ownNames = { tools: names('tools'), prompts: names('prompts') };
  }

  isChosen(list: Named | 'resources', name: string): boolean {
    return this.#chosen[list]?.has(name) ?? true;
  }

  shownName(name: string): string {
    return plainName(this.#prefix + name);
  }

  /** Those of its items that were chosen, under the names that callers see. */
  offered(list: ListName, items: JsonObject[]): (JsonObject & { name: string })[] {
    return items.flatMap((item) => {
      const name = String(item.name);
      if (list === 'tools' || list === 'prompts')
        return this.isChosen(list, name) ? { ...item, name: this.shownName(name) } : [];
      return this.isChosen('resources', addressOf(item)) ? { ...item, name } : [];
    });
  }

  /** The name that the member itself knows, of an item that its manifest has. */
  ownName(list: Named, shown: string): string | undefined {
    return this.#ownNames[list].get(shown);
  }

  /** The same for one that it may have added as it ran. */
  ownNameIfAdded(list: Named, shown: string): string | undefined {
    const { changes_lists, dynamic_lists } = this.server.manifest;
    const name = shown.slice(this.#prefix.length);
    return (changes_lists || dynamic_lists) && shown.startsWith(this.#prefix) && this.isChosen(list, name)
      ? name
      : undefined;
  }

  /** How closely it offers a URI; -1 if not at all. Its closest resource or template decides, chosen or not. */
  closenessTo(uri: string): number {
    const { resources, resource_templates, changes_lists, dynamic_lists } = this.server.manifest;
    let best = { address: uri, closeness: changes_lists || dynamic_lists ? 0 : -1 };
    for (const resource of [...resources, ...resource_templates]) {
      const address = addressOf(resource);
      const closeness = address === uri ? Infinity : fit(address, uri);
      if (closeness > best.closeness) best = { address, closeness };
    }
    return this.isChosen('resources', best.address) ? best.closeness : -1;
  }
}
