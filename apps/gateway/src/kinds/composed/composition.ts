import { type Compose, isJsonObject, type JsonObject, type Manifest, membersOf } from '@berth/contracts';
import { APPS_EXTENSION, knowsApps } from '../../calls/apps.ts';
import type { ListName } from '../../calls/lists.ts';
import { joinedInstructions } from '../../calls/member-calls.ts';
import { addressOf, MemberView } from '../../calls/member-view.ts';
import { invalidField } from '../../core/errors.ts';
import { type LiveServer, offerOf, prefixOf } from '../../servers/live-server.ts';
import { byListedNames, nameableTools } from '../../servers/policy/nameable-tools.ts';
import { searchTools } from './search-mode.ts';
import { hasWaits } from '../../calls/tool-view.ts';
import { shapesOf } from '../../servers/policy/tool-shapes.ts';
import { CODE_TOOLS, RUN_TOOL } from './code-mode.ts';

export function withoutRepeats<T extends JsonObject>(list: ListName, items: T[]): T[] {
  const keyOf = (item: T) => (list === 'tools' || list === 'prompts' ? item.name : addressOf(item));
  return Array.from(Map.groupBy(items, keyOf).values(), ([first]) => first as T);
}

/** The named servers that exist and are not composed themselves. */
export function membersIn(compose: Compose, servers: Map<string, LiveServer>) {
  return membersOf(compose).flatMap((choice) => {
    const server = servers.get(choice.slug);
    return server && !server.settings.compose ? { server, choice } : [];
  });
}

function policiesOf(member: MemberView): Manifest['tool_policies'] {
  const shapes = shapesOf(member.server);
  return [...member.server.tools]
    .flatMap(([own, tool]) => {
      const name = shapes.shownName(own);
      return name !== undefined && member.isChosen('tools', name) ? [[name, tool] as const] : [];
    })
    .flatMap(([own, { scopes, longRunning, taskRequired }]) =>
      [member.shownName(own), ...(longRunning && member.appTools.has(own) ? [own] : [])].map((name) => ({
        name,
        scopes,
        long_running: longRunning,
        task_required: taskRequired,
      })),
    );
}

/** MCP Apps is the only extension that is passed on, because it needs only tools and resources. */
function capabilitiesOf(members: MemberView[]): JsonObject {
  const hasApps = members.some(({ server, views }) => views.size > 0 || knowsApps(server.capabilities));
  const subscribe = members.some(
    ({ server: { capabilities } }) =>
      isJsonObject(capabilities.resources) && capabilities.resources.subscribe,
  );
  return {
    tools: {},
    prompts: {},
    resources: subscribe ? { subscribe } : {},
    completions: {},
    logging: {},
    ...(hasApps && { extensions: { [APPS_EXTENSION]: {} } }),
  };
}

/** A composed server requires no scope itself: each member checks its own scopes. */
export function composedManifest(
  slug: string,
  { mode, instructions }: Compose,
  chosen: NonNullable<LiveServer['members']>,
): Manifest {
  const members = chosen.map(({ server, choice }) => new MemberView(server, choice));
  const all = (list: ListName) =>
    withoutRepeats(
      list,
      members.flatMap(({ recorded }) => recorded[list]),
    );
  const manifests = members.map(({ server }) => server.manifest);
  const ofScripts =
    mode === 'code' ? [{ name: RUN_TOOL, scopes: [], long_running: true, task_required: false }] : [];
  const tool_policies = [...members.flatMap(policiesOf), ...ofScripts];
  return {
    default_state: 'stateless',
    info: { name: slug, version: '1.0.0' },
    instructions: joinedInstructions(instructions, members),
    capabilities: capabilitiesOf(members),
    tools: {
      list: () => all('tools'),
      search: () => searchTools(chosen.some(({ server }) => hasWaits(server))),
      code: () => CODE_TOOLS,
    }[mode](),
    prompts: all('prompts'),
    resources: all('resources'),
    resource_templates: all('resource_templates'),
    tool_policies,
    scopes: [],
    scopes_supported: [
      ...new Set(manifests.flatMap(({ scopes, scopes_supported }) => [...scopes, ...scopes_supported])),
    ],
    dynamic_lists: manifests.some(({ dynamic_lists }) => dynamic_lists),
    changes_lists: false,
    middleware: false,
    warnings: [],
  };
}

/** Completes a live server from its members. */
export function composedOf(
  server: LiveServer,
  compose: Compose,
  found: NonNullable<LiveServer['members']>,
): LiveServer {
  const { slug } = server;
  const settings = { ...server.settings, compose };
  // `members` is already set when a server is narrowed for one caller, and its policy has been renamed then.
  const policy =
    server.members || server.isBuiltIn
      ? server.policy
      : byListedNames(server.policy, nameableTools({ ...server, members: found }));
  const underPolicy = found.map(({ server: member, choice }) => ({
    server: server.isBuiltIn ? member : { ...member, within: { slug, prefix: prefixOf(choice), policy } },
    choice,
  }));
  const offer = offerOf(composedManifest(slug, compose, underPolicy), settings);
  // Members use the composed server's handoff settings, because the client waits for tasks at the composed server.
  const { handoff, handoff_after_ms } = settings;
  const waitsBy = compose.mode === 'code' ? RUN_TOOL : undefined;
  const withHandles = ({ server: member, choice }: (typeof found)[number]): (typeof found)[number] => ({
    server: {
      ...member,
      waitTool: offer.waitTool,
      waitsBy,
      settings: { ...member.settings, handoff, handoff_after_ms },
      members: member.members?.map(withHandles),
    },
    choice,
  });
  // The composed server's span holds members' inputs and outputs, so it must be as private as theirs.
  const personal = found.find((member) => member.server.secrets.privacy.omits_logs)?.server;
  return {
    ...server,
    ...offer,
    policy,
    waitsBy,
    ownInstructions: compose.instructions,
    members: underPolicy.map(withHandles),
    secrets: personal?.secrets ?? server.secrets,
  };
}

/** Checked only at deploy. If a member later changes or is deleted, the composed server offers what is left. */
export function checkMembers(slug: string, compose: Compose, servers: Map<string, LiveServer>): void {
  const offeredBy = new Map<string, string>();
  for (const [index, choice] of membersOf(compose).entries()) {
    const refuse = (message: string) => invalidField(`compose.servers[${index}]`, message);
    const server = servers.get(choice.slug);
    if (choice.slug === slug)
      throw refuse('a server cannot be a member of itself. Give the composed one another slug.');
    if (!server) throw refuse(`this project has no server "${choice.slug}".`);
    if (server.settings.compose)
      throw refuse(`"${choice.slug}" is composed itself. Name its members instead.`);

    const { manifest } = server;
    const { recorded, views } = new MemberView(server, choice);
    const resources = [...manifest.resources, ...manifest.resource_templates].map(addressOf);
    const has = {
      tools: [
        ...new Set([...manifest.tools, ...shapesOf(server).offered(manifest.tools)].map(({ name }) => name)),
      ],
      prompts: manifest.prompts.map(({ name }) => name),
      resources,
    };
    for (const list of manifest.dynamic_lists ? [] : (['tools', 'prompts', 'resources'] as const)) {
      const known = new Set(has[list]);
      const unknown = choice[list]?.find((name) => !known.has(name));
      if (unknown !== undefined)
        throw refuse(
          `"${choice.slug}" has no ${list.slice(0, -1)} "${unknown.slice(0, 200)}". It has: ${has[list].slice(0, 20).join(', ') || 'none'}.`,
        );
    }
    const offers = [
      ...recorded.tools.map(({ name }) => `the tool "${name}"`),
      ...recorded.prompts.map(({ name }) => `the prompt "${name}"`),
      ...[...[...recorded.resources, ...recorded.resource_templates].map(addressOf), ...views].map(
        (address) => `the resource "${address}"`,
      ),
    ];
    for (const offer of new Set(offers)) {
      const other = offeredBy.get(offer);
      if (other)
        throw refuse(
          `"${other}" offers ${offer} too. Leave it out of one${offer.startsWith('the resource') ? '' : ', or give one another prefix'}.`,
        );
      offeredBy.set(offer, choice.slug);
    }
  }
}
