import { isDeepStrictEqual } from 'node:util';
import {
  isJsonObject,
  type JsonObject,
  type ManifestChange,
  type ServerSettings,
  stateOf,
} from '@berth/contracts';
import { connectionsOf } from '@berth/server-model';
import { type LiveTool, scopesOf, type VersionOffer, toolsOf } from '../../servers/live-server.ts';
import { changedDefinitions } from './pins.ts';
import { schemaChanges, type StepBudget } from './schema-changes.ts';

/** The comparison budget for all of a deploy's schemas: some tens of milliseconds. */
const STEPS = 100_000;
const SHOWN_CHARACTERS = 200;

/** The text that follows the item's name, and whether the change breaks callers. */
type Finding = [what: string, breaking: boolean];

const when = (isSo: boolean, what: string, breaking = false): Finding[] => (isSo ? [[what, breaking]] : []);

function ofScopes(before: string[], after: string[]): Finding[] {
  return [
    ...after.flatMap((scope) => when(!before.includes(scope), `now needs the scope \`${scope}\``, true)),
    ...before.flatMap((scope) => when(!after.includes(scope), `no longer needs the scope \`${scope}\``)),
  ];
}

const ofWording = (before: JsonObject, after: JsonObject, keys: string[]) =>
  keys.flatMap((key) => when(!isDeepStrictEqual(before[key], after[key]), `has changed its ${key}`));

function ofTool(old: LiveTool, now: LiveTool, budget: StepBudget): Finding[] {
  const [before = {}, after = {}] = [old.definition, now.definition];
  const ofSchema = (side: 'input' | 'output') =>
    schemaChanges(before[`${side}Schema`], after[`${side}Schema`], budget).map(
      ({ path, what, narrows, widens }): Finding => [
        `${side}${path && ` \`${path}\``} ${what}`,
        side === 'input' ? narrows : widens,
      ],
    );
  const [had, has] = [before.outputSchema !== undefined, after.outputSchema !== undefined];
  return [
    ...ofSchema('input'),
    ...(had && has
      ? ofSchema('output')
      : when(had !== has, has ? 'now has an output schema' : 'no longer has an output schema', had)),
    ...ofScopes(old.scopes, now.scopes),
    ...when(now.taskRequired && !old.taskRequired, 'now needs a client that supports Tasks', true),
    ...when(
      now.longRunning !== old.longRunning,
      now.longRunning ? 'now runs as a task' : 'no longer runs as a task',
    ),
    ...ofWording(before, after, ['title', 'description', 'annotations']),
  ];
}

function ofPrompt(before: JsonObject, after: JsonObject, budget: StepBudget): Finding[] {
  const schemaOf = (prompt: JsonObject) => {
    const given = Array.isArray(prompt.arguments) ? prompt.arguments.filter(isJsonObject) : [];
    return {
      type: 'object',
      properties: Object.fromEntries(given.map(({ name }) => [String(name), { type: 'string' }])),
      required: given.filter(({ required }) => required).map(({ name }) => name),
    };
  };
  return [
    ...schemaChanges(schemaOf(before), schemaOf(after), budget).map(({ path, what, narrows }): Finding => [
      `argument \`${path}\` ${what}`,
      narrows,
    ]),
    ...ofWording(before, after, ['title', 'description']),
  ];
}

/** A lost argument may have been a restriction, such as `--read-only`. */
function ofArguments(was: ServerSettings, is: ServerSettings): Finding[] {
  const [before = [], after = []] = [was, is].map((settings) => settings.package?.args ?? settings.args);
  const lost = before.filter((argument) => !after.includes(argument));
  return lost.length > 0
    ? [[`is no longer started with \`${lost.join(' ').slice(0, SHOWN_CHARACTERS)}\``, true]]
    : when(!isDeepStrictEqual(before, after), 'is started with other arguments');
}

/** A new connection blocks callers until they connect. A removed one changes whose account they act in. */
function ofConnections(before: string[], after: string[]): Finding[] {
  const account = (name: string) => `each caller's own account at \`${name}\``;
  return [
    ...after.flatMap((name) => when(!before.includes(name), `now needs ${account(name)}`, true)),
    ...before.flatMap((name) => when(!after.includes(name), `no longer uses ${account(name)}`, true)),
  ];
}

function ofServer(
  { manifest: old, settings: was }: VersionOffer,
  { manifest: now, settings: is }: VersionOffer,
): Finding[] {
  const [had, has] = [stateOf(was, old), stateOf(is, now)];
  const provided = was.identity_provider !== undefined;
  return [
    ...when(
      was.auth !== is.auth,
      is.auth === 'none' ? 'is now public' : 'now needs a token',
      is.auth !== 'none',
    ),
    ...when(
      // `scopes` only tells clients what to request, and does not affect which tokens are accepted.
      provided &&
        !isDeepStrictEqual({ ...was.identity_provider, scopes: [] }, { ...is.identity_provider, scopes: [] }),
      "no longer takes the same identity provider's tokens",
      true,
    ),
    ...when(
      was.runtime === 'process' && (is.runtime !== 'process' || had !== has),
      `${is.runtime === 'process' ? `has the state \`${has}\` in place of \`${had}\`` : 'is no longer a process'}, so callers no longer see the files that are kept for them`,
      true,
    ),
    ...ofArguments(was, is),
    ...ofConnections(connectionsOf(was), connectionsOf(is)),
    ...ofScopes(scopesOf(old, was), scopesOf(now, is)),
    ...ofWording(old, now, ['instructions']),
  ];
}

function ofEach<T>(
  of: ManifestChange['of'],
  [before, after]: Map<string, T>[],
  compare: (old: T, now: T) => Finding[],
): ManifestChange[] {
  return [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])].flatMap((name) => {
    const [old, now] = [before?.get(name), after?.get(name)];
    const findings = old && now ? compare(old, now) : when(true, now ? 'is new' : 'is gone', !now);
    const subject = of === 'tool' ? `\`${name}\`` : `The ${of} \`${name}\``;
    return findings.map(([what, breaking]) => ({
      of,
      name,
      breaking,
      message: `${subject}${/^(input|output|argument) /.test(what) ? ':' : ''} ${what}`,
    }));
  });
}

/** A deploy pins a remote server's definitions again, so every difference in them must be reported. */
function unmentioned(changes: ManifestChange[], before: VersionOffer, after: VersionOffer): ManifestChange[] {
  const mentioned = new Set(changes.map(({ of, name }) => `${of} ${name}`));
  return changedDefinitions(before.manifest, after.manifest).flatMap(({ of: kind, name }) => {
    const of = kind === 'template' ? 'resource' : kind;
    if (of === 'instructions' || mentioned.has(`${of} ${name}`)) return [];
    return { of, name, breaking: false, message: `The ${of} \`${name}\` has another definition` };
  });
}

/** Breaking changes come first. */
export function manifestChanges(slug: string, before: VersionOffer, after: VersionOffer): ManifestChange[] {
  const budget = { steps: STEPS };
  const both = <T>(entries: (offer: VersionOffer) => [string, T][]) =>
    [before, after].map((offer) => new Map(entries(offer)));
  const changes = [
    ...ofEach(
      'server',
      both((offer) => [[slug, offer]]),
      ofServer,
    ),
    ...ofEach(
      'tool',
      both(({ manifest, settings }) =>
        [...toolsOf(manifest, settings)].filter(([, tool]) => tool.definition),
      ),
      (old, now) => ofTool(old, now, budget),
    ),
    ...ofEach(
      'prompt',
      both(({ manifest }) => manifest.prompts.map((prompt) => [prompt.name, prompt])),
      (old, now) => ofPrompt(old, now, budget),
    ),
    ...ofEach(
      'resource',
      both(({ manifest }) =>
        [...manifest.resources, ...manifest.resource_templates].map((each) => [
          String(each.uri ?? each.uriTemplate),
          each,
        ]),
      ),
      (old, now) => ofWording(old, now, ['title', 'description', 'mimeType']),
    ),
  ];
  changes.push(...unmentioned(changes, before, after));
  return changes.sort((a, b) => Number(b.breaking) - Number(a.breaking));
}
