import type { BodyOf } from '@berth/api-client';
import type { ServerDetail } from '@berth/contracts';
import { toSlug } from '@berth/ui-shared/slug';
import type { Draft, ImportContext } from './draft.ts';
import { CannotHost, type Entry, freeName, type Input } from './entry.ts';
import { entryOfServerJson } from './files/server-json.ts';
import { KeyNames, type PlannedKey, type Stored } from './key-names.ts';
import { isLocalAddress } from './local-things.ts';
import { packageDraft } from './package-draft.ts';
import { type Lookup, Placeholders } from './placeholders.ts';
import { remoteDraft } from './remote-draft.ts';

type Request = BodyOf<'POST /v1/projects/:pid/servers'>;

/** What a project has before an import. */
export interface ProjectState extends Stored {
  servers: ServerDetail[];
  mayWriteSecrets: boolean;
}

export interface PlanOptions extends Pick<ImportContext, 'readEnvFile'> {
  /** Berth's own address. */
  berthUrl?: string;
  lookup?: Lookup;
  /** Every key whose host is known becomes a connection. */
  perPerson?: boolean;
}

interface Planned {
  name: string;
  /** All that it takes from outside the file, given or not. */
  inputs: Input[];
}

/** `keys` hold values, so they are not to be printed. `request` holds none. */
export interface PlannedDeploy extends Planned {
  action: 'deploy';
  request: Request;
  keys: PlannedKey[];
  tools: Entry['tools'];
  notes: string[];
}

export type PlanItem =
  | PlannedDeploy
  | (Planned & { action: 'keep'; server: ServerDetail })
  | (Planned & { action: 'skip'; reason: string; missing: Input[] });

export const turnsToolsOff = ({ tools }: Pick<Entry, 'tools'>) =>
  Boolean(tools?.only ?? tools?.except?.length);

const EMPTY: ProjectState = {
  servers: [],
  secrets: [],
  connections: [],
  secretsInUse: [],
  mayWriteSecrets: true,
};

function requestOf(slug: string, { source, vars, outboundHosts }: Draft, keys: PlannedKey[]): Request {
  const at = (where: PlannedKey['where']) => {
    const named = keys
      .filter((key) => key.where === where)
      .map(
        (key) =>
          [
            key.name,
            {
              ...('secret' in key ? { secret: key.secret } : { connection: key.connection }),
              ...(key.scheme && { scheme: key.scheme }),
            },
          ] as const,
      );
    return named.length > 0 ? Object.fromEntries(named) : undefined;
  };
  return 'url' in source
    ? { slug, remote: { url: source.url, headers: at('headers'), query: at('query') } }
    : { slug, ...source, vars, env: at('env'), outbound_hosts: outboundHosts };
}

/** Its other settings may have been changed since it was imported, and are left as they are. */
const isMadeFrom = ({ settings }: ServerDetail, { source }: Draft) =>
  'url' in source
    ? settings.remote?.url === source.url
    : settings.package?.type === source.package.type && settings.package.name === source.package.name;

class Planner {
  readonly #keyNames: KeyNames;
  readonly #slugs = new Set(['secrets']);
  /** Each entry so far, with its values. */
  readonly #seen = new Set<string>();

  constructor(
    private readonly project: ProjectState,
    private readonly options: PlanOptions,
  ) {
    this.#keyNames = new KeyNames(project, options.perPerson === true);
  }

  plan(entry: Entry): PlanItem {
    const placeholders = new Placeholders(entry, this.options.lookup ?? (() => undefined));
    const about = () => ({ name: entry.name || 'server', inputs: [...placeholders.inputs.values()] });
    try {
      const draft = this.#draft(entry, placeholders);
      const slug = this.#slugFor(entry, draft);
      const server = this.project.servers.find((each) => each.slug === slug);
      if (server) return { ...about(), action: 'keep', server };

      const planned = draft.keys.map((key) => this.#keyNames.plan(slug, key));
      const lacking = [...draft.missing, ...planned.filter((each) => Array.isArray(each)).flat()];
      const missing = [...new Map(lacking.map((input) => [input.name, input])).values()];
      if (missing.length > 0) {
        const reason = `It needs a value for ${missing.map(({ name }) => name).join(', ')}.`;
        return { ...about(), action: 'skip', reason, missing };
      }
      const keys = planned.filter((each): each is PlannedKey => !Array.isArray(each));
      if (!this.project.mayWriteSecrets && keys.some((key) => ('secret' in key ? key.body : key.isNew)))
        throw new CannotHost(
          'It has keys, and storing those needs secrets:write. Sign in as an owner or a developer: run `berth login`, with no token.',
        );
      const request = requestOf(slug, draft, keys);
      const notes = [
        ...draft.notes,
        ...(turnsToolsOff(entry) ? ['Its policy hides the tools that the file turns off.'] : []),
      ];
      return { ...about(), action: 'deploy', request, keys, tools: entry.tools, notes };
    } catch (error) {
      if (!(error instanceof CannotHost)) throw error;
      return { ...about(), action: 'skip', reason: error.message, missing: [] };
    }
  }

  #draft(entry: Entry, placeholders: Placeholders): Draft {
    const { berthUrl, readEnvFile } = this.options;
    const launch = entry.launch();
    const identity = JSON.stringify([entry.name, launch]);
    if (this.#seen.has(identity)) throw new CannotHost('The same entry is earlier in the file.');
    this.#seen.add(identity);
    if (
      berthUrl &&
      'url' in launch &&
      [`${berthUrl}/mcp/`, `${berthUrl}/v1/mcp`].some((own) => launch.url.startsWith(own))
    )
      throw new CannotHost('It is on this Berth already.');
    const isBerthLocal = isLocalAddress(berthUrl ?? '');
    const context = { placeholders, readEnvFile, isBerthLocal, declaresKeys: entry.declaresKeys };
    return 'url' in launch ? remoteDraft(launch, context) : packageDraft(launch, context);
  }

  /** An import never replaces a server. The same file always gives the same slugs, so a second run finds its own. */
  #slugFor({ name }: Entry, draft: Draft): string {
    const { source } = draft;
    const fallback =
      'url' in source
        ? (URL.parse(source.url)?.hostname.replace(/^(www|mcp|api)\./, '') ?? '')
        : source.package.name.replace(/^.*\/|:.*/g, '');
    const wanted = toSlug(/[a-z\d]/i.test(name) ? name : fallback);
    const slug = freeName(
      wanted,
      (each) =>
        this.#slugs.has(each) ||
        this.project.servers.some((server) => server.slug === each && !isMadeFrom(server, draft)),
      (count) => `${wanted.slice(0, 31 - String(count).length).replace(/-$/, '')}-${count}`,
    );
    this.#slugs.add(slug);
    return slug;
  }
}

/** Says what becomes of each entry. It changes nothing. */
export function planImport(entries: Entry[], project: ProjectState, options: PlanOptions = {}): PlanItem[] {
  const planner = new Planner(project, options);
  return entries.map((entry) => planner.plan(entry));
}

interface RegistryChoices extends Pick<PlanOptions, 'berthUrl' | 'perPerson'> {
  /** By the names of the item's `inputs`. */
  values?: Partial<Record<string, string>>;
  /** An index into `waysToRun`. */
  way?: number;
  slug?: string;
  project?: ProjectState;
}

/** A Registry entry as a deploy request, with its keys apart. Its `inputs` are the fields of a form. */
export function deployOfServerJson(server: unknown, choices: RegistryChoices = {}): PlanItem {
  const { values = {}, way, slug, project = EMPTY, ...options } = choices;
  const entry = entryOfServerJson(server, way);
  const planner = new Planner(project, { ...options, lookup: ({ name }) => values[name] });
  return planner.plan({ ...entry, name: slug ?? entry.name });
}
