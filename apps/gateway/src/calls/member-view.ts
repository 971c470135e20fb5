import type { ComposedMember, JsonObject } from '@berth/contracts';
import { hasFixedLists, isChosenTool, type LiveServer, prefixOf } from '../servers/live-server.ts';
import { plainName } from '../servers/plain-name.ts';
import { forAppsOnly, isVisibleTo, viewsOf } from './apps.ts';
import type { ListName } from './lists.ts';
import { shapesOf } from '../servers/policy/tool-shapes.ts';

export type Named = 'tools' | 'prompts';

export const addressOf = (resource: JsonObject) => String(resource.uri ?? resource.uriTemplate);

/** The number of a template's literal characters, or -1 if the URI does not match. Runs in linear time. */
function matchedLength(template: string, uri: string): number {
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
  readonly prefix: string;
  readonly #chosen: Record<Named | 'resources', Set<string> | undefined>;
  /** The lists in the member's manifest, as the composed server shows them. */
  readonly recorded: Record<ListName, (JsonObject & { name: string })[]>;
  readonly #ownNames: Record<Named, Map<string, string>>;
  /** The URIs of the chosen tools' views, which a server need not list. */
  readonly views: Set<string>;
  /** The tools that its views can call. A view knows no prefix, so these have the member's own names. */
  readonly appTools: Map<string, JsonObject & { name: string }>;

  constructor(
    readonly server: LiveServer,
    choice: ComposedMember,
  ) {
    const { tools, prompts, resources } = choice;
    const manifest = { ...server.manifest, tools: shapesOf(server).offered(server.manifest.tools) };
    this.prefix = prefixOf(choice);
    this.#chosen = {
      tools: tools && new Set(tools),
      prompts: prompts && new Set(prompts),
      resources: resources && new Set(resources),
    };
    const shown = (list: ListName) => this.offered(list, manifest[list]);
    this.recorded = {
      tools: shown('tools'),
      prompts: shown('prompts'),
      resources: shown('resources'),
      resource_templates: shown('resource_templates'),
    };
    const names = (list: Named) =>
      new Map(
        manifest[list].flatMap(({ name }) =>
          this.isChosen(list, name) ? [[this.shownName(name), name] as const] : [],
        ),
      );
    this.#ownNames = { tools: names('tools'), prompts: names('prompts') };
    this.views = new Set(this.recorded.tools.flatMap(viewsOf));
    const forApps = (this.views.size > 0 ? manifest.tools : []).filter(
      (tool) =>
        this.isChosen('tools', tool.name) &&
        isVisibleTo('app', tool) &&
        this.shownName(tool.name) !== tool.name,
    );
    this.appTools = new Map(forApps.map((tool) => [tool.name, forAppsOnly(tool, tool.name)]));
  }

  isChosen(list: Named | 'resources', name: string): boolean {
    return list === 'tools'
      ? isChosenTool(this.server, this.#chosen.tools, name)
      : (this.#chosen[list]?.has(name) ?? true);
  }

  shownName(name: string): string {
    return plainName(this.prefix + name);
  }

  offered(list: ListName, items: JsonObject[]): (JsonObject & { name: string })[] {
    return items.flatMap((item) => {
      const name = String(item.name);
      if (list === 'tools' || list === 'prompts')
        return this.isChosen(list, name) ? { ...item, name: this.shownName(name) } : [];
      return this.isChosen('resources', addressOf(item)) ? { ...item, name } : [];
    });
  }

  /** The member's own name for an item in its manifest. */
  ownName(list: Named, shown: string): string | undefined {
    return this.#ownNames[list].get(shown);
  }

  /** Whether the member may have added an item of this name at run time. */
  mayHaveAdded(list: Named, shown: string): boolean {
    if (hasFixedLists(this.server.manifest) || !shown.startsWith(this.prefix)) return false;
    const chosen = this.#chosen[list];
    return !chosen || [...chosen].some((name) => this.shownName(name) === shown);
  }

  /**
   * How well the member matches a URI: 0 if it might have it, -1 if not. Its best resource or template
   * decides, chosen or not.
   */
  closenessTo(uri: string): number {
    if (this.views.has(uri)) return Infinity;
    const { manifest } = this.server;
    const { resources, resource_templates, live_resources, capabilities } = manifest;
    const mayHaveMore = capabilities.resources && (live_resources || !hasFixedLists(manifest));
    let best = { address: uri, closeness: mayHaveMore ? 0 : -1 };
    for (const resource of [...resources, ...resource_templates]) {
      const address = addressOf(resource);
      const closeness = address === uri ? Infinity : matchedLength(address, uri);
      if (closeness > best.closeness) best = { address, closeness };
    }
    return this.isChosen('resources', best.address) ? best.closeness : -1;
  }

  /** Whether callers may read a resource that the member has linked to. */
  allows(uri: string): boolean {
    return this.#chosen.resources === undefined || this.closenessTo(uri) >= 0;
  }
}
