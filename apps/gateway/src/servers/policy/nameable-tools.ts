/** The tools that a policy can name, and what it says about tools that are not among them. */
import { isJsonObject, type JsonObject, type Policy, type PolicyTool } from '@berth/contracts';
import { hasFixedLists, isChosenTool, type LiveServer, prefixOf } from '../live-server.ts';
import { plainName } from '../plain-name.ts';
import { conditionOf } from './condition.ts';
import { misleadingArgument, propertiesOf } from './misleading-arguments.ts';
import { RuleSet } from './rule-set.ts';
import { hintsOf, isFor } from './tool-policy.ts';
import { shapesOf } from './tool-shapes.ts';

const MOST_NAMED = 20;

export interface NameableTool {
  name: string;
  /** Differs from `name` if a member's policy renames the tool. A composed server's policy may use either. */
  listedAs: string;
  definition: JsonObject;
}

export function nameableTools({
  members,
  manifest,
}: Pick<LiveServer, 'members' | 'manifest'>): NameableTool[] {
  if (!members)
    return manifest.tools.map((definition) => ({
      name: definition.name,
      listedAs: definition.name,
      definition,
    }));
  return members.flatMap(({ server, choice }) => {
    const [prefix, shapes, chosen] = [
      prefixOf(choice),
      shapesOf(server),
      choice.tools && new Set(choice.tools),
    ];
    return shapes
      .offered(server.manifest.tools)
      .filter(({ name }) => isChosenTool(server, chosen, name))
      .map((definition) => ({
        name: plainName(prefix + shapes.ownName(definition.name)),
        listedAs: plainName(prefix + definition.name),
        definition,
      }));
  });
}

/** A composed server's policy, with each tool under the name that the composed server lists. */
export function byListedNames(policy: Policy, tools: NameableTool[]): Policy {
  const moved = new Map(tools.flatMap(({ name, listedAs }) => (name === listedAs ? [] : [[name, listedAs]])));
  if (moved.size === 0) return policy;
  const listed = (name: string) => moved.get(name) ?? name;
  const withNames = <T extends { tools?: string[] }>(each: T) => ({
    ...each,
    tools: each.tools?.map(listed),
  });
  const settings = Map.groupBy(Object.entries(policy.tools ?? {}), ([name]) => listed(name));
  return {
    ...policy,
    tools:
      policy.tools &&
      Object.fromEntries(
        Array.from(settings, ([name, all]) => [name, Object.assign({}, ...all.map(([, each]) => each))]),
      ),
    rules: policy.rules?.map(withNames),
    filters: policy.filters?.map(withNames),
  };
}

/** Any open-world request can leak data, if only in a URL, and can return untrusted text. */
function suggestedLabels(definition: JsonObject): string[] {
  const { readOnlyHint, openWorldHint } = hintsOf(definition);
  // `openWorldHint` defaults to true, so a tool that does not set it may also read private data.
  const saysOpen = isJsonObject(definition.annotations) && definition.annotations.openWorldHint === true;
  return [
    ...(readOnlyHint && !saysOpen ? ['private'] : []),
    ...(openWorldHint ? ['untrusted', 'sends'] : []),
  ];
}

export function presentTool({ name, definition }: NameableTool): PolicyTool {
  const { readOnlyHint, destructiveHint } = hintsOf(definition);
  const { $defs, definitions } = isJsonObject(definition.inputSchema) ? definition.inputSchema : {};
  return {
    name,
    description: typeof definition.description === 'string' ? definition.description : '',
    arguments: propertiesOf(definition.inputSchema),
    definitions: { $defs, definitions },
    read_only: readOnlyHint,
    destructive: destructiveHint,
    suggested_labels: suggestedLabels(definition),
  };
}

const quoted = (names: string[]) =>
  names
    .slice(0, MOST_NAMED)
    .map((name) => `\`${name}\``)
    .join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');

/** Warns of tools and arguments that the policy names and the server lacks. `before` are the previous version's tools. */
export function missingFrom(
  given: Policy,
  server: Pick<LiveServer, 'members' | 'manifest'>,
  before?: Set<string>,
): string[] {
  const tools = nameableTools(server);
  const mayAddTools = (server.members?.map((member) => member.server) ?? [server]).some(
    ({ manifest }) => !hasFixedLists(manifest),
  );
  const policy = byListedNames(given, tools);
  const { rules = [], filters = [] } = policy;
  const shapes = shapesOf({ policy });
  const schemas = new Map(
    tools.map(({ listedAs, definition }) => [listedAs, propertiesOf(definition.inputSchema)]),
  );
  const ownNames = new Set(tools.map(({ name }) => name));
  const named = new Set([
    ...shapes.settings.keys(),
    ...[...rules, ...filters].flatMap((each) => each.tools ?? []),
    ...rules
      .flatMap(({ when }) => (when?.trim() ? [...conditionOf(when).tools] : []))
      .filter((name) => !ownNames.has(name)),
  ]);
  const lacks = (tool: string, argument: string) =>
    !Object.hasOwn(schemas.get(tool) ?? { [argument]: 0 }, argument);
  return [
    ...[...named]
      .filter((name) => !schemas.has(name))
      .map((name) => {
        const own = shapes.ownName(name);
        const start = `The policy names the tool \`${name}\`, which the server`;
        if (own && own !== name) return `${start} does not have. Its own name for it is \`${own}\`.`;
        return mayAddTools && !before?.has(name)
          ? `${start} did not list at its deploy. Check the spelling, unless it adds that tool as it runs.`
          : `${start} does not have.`;
      }),
    ...[...shapes.settings].flatMap(([tool, { fixed = {} }]) =>
      Object.entries(fixed).flatMap(([name, value]) => {
        if (lacks(tool, name)) return `The policy fixes \`${name}\`, which \`${tool}\` does not take.`;
        const fault = misleadingArgument({ [name]: value }, { properties: schemas.get(tool) });
        return fault ? `The policy fixes a value that \`${tool}\` does not take: ${fault}.` : [];
      }),
    ),
    ...rules.flatMap((rule, index) => {
      const covered = rule.tools ?? [...schemas.keys()];
      const read = rule.when?.trim() ? [...conditionOf(rule.when).arguments] : [];
      const what = `The policy's ${rule.name ? `rule "${rule.name}"` : `rule ${index + 1}`} reads`;
      return read.flatMap((name) => {
        const lacking = covered.filter((tool) => lacks(tool, name));
        if (!rule.tools)
          return lacking.length === covered.length ? `${what} \`${name}\`, which no tool takes.` : [];
        return lacking.map((tool) => `${what} \`${name}\`, which \`${tool}\` does not take.`);
      });
    }),
    ...[...schemas.keys()]
      .filter((name) => !shapes.settings.get(name)?.hidden && shapes.shownName(name) === undefined)
      .map(
        (name) =>
          `The tool \`${name}\` is hidden, because the policy gives its name to \`${shapes.ownName(name)}\`.`,
      ),
  ];
}

/** Warns of new tools that the policy does not name, and that none of its rules can match. */
export function uncoveredAmong(given: Policy, tools: NameableTool[], before: Set<string>): string[] {
  const { tools: settings = {}, rules = [] } = byListedNames(given, tools);
  if (Object.keys(settings).length + rules.length === 0) return [];
  const fresh = tools.filter(({ name, listedAs }) => !before.has(name) && !Object.hasOwn(settings, listedAs));
  const mayMatch = ({ listedAs, name, definition }: NameableTool) =>
    !new RuleSet(
      '',
      rules.filter((rule) => isFor(rule, listedAs)).map((rule) => ({ ...rule, name: '' })),
      {
        name,
        annotations: hintsOf(definition),
        labels: [],
      },
    ).isEmpty;
  const uncovered = fresh.filter((tool) => !mayMatch(tool)).map(({ name }) => name);
  return uncovered.length > 0 ? [`No rule of the policy covers these new tools: ${quoted(uncovered)}.`] : [];
}
