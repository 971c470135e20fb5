import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { BerthError, type InstalledPackage, type Limits, portOf, type Proxies } from '@berth/contracts';
import { DirectEgress } from '../../egress/direct-egress.ts';
import { EgressGuard } from '../../egress/guard.ts';
import type { BuildContext } from '../../runtime.ts';
import { describeLimit } from '../failures.ts';
import type { Jails } from '../jails.ts';
import { combine, IDENTITY, type Layout, trustLayout } from '../layout.ts';
import { readLines } from '../output/lines.ts';
import { RecentOutput } from '../output/recent-output.ts';
import { APP, HOME, type Recipe } from '../program.ts';
import { RootedFiles } from '../rooted-files.ts';
import { jailLimits } from '../server-jail.ts';
import type { Registries, RegistrySettings } from './registries.ts';

const MB = 1024 * 1024;
const LINE_BYTES = 16 * 1024;
const SHOWN_LINES = 25;
const MOST_PROGRESS_LINES = 2000;
const DOWNLOADS_PER_LINE = 50;
const MOST_CONNECTIONS = 128;
const UNHELPFUL = /^npm (error|ERR!) ?(A complete log.*)?$|^npm (http|notice|warn deprecated)/;

const REGISTRY_REMEDY =
  'If the registry is elsewhere, the operator can name it in BERTH_NPM_REGISTRY or BERTH_PYPI_INDEX.';

/** Why connections failed. */
type Problems = Record<'withRegistries' | 'others', Set<string>>;

export interface InstallOptions extends RegistrySettings {
  jails: Jails;
  limits: Limits;
  egressAllow: string[];
  proxies: Proxies;
  host: Layout[];
}

export interface Installed {
  recipe: Recipe;
  /** Without `digest`, the digest of the installed files is used. */
  package?: Omit<InstalledPackage, 'digest'> & { digest?: string };
  /** What a package says of itself in its registry. */
  description?: string;
  warnings?: string[];
}

export interface Tools {
  registries: Registries;
  layouts: Layout[];
  /** Mounted last, so they may cover installed files. */
  over?: Layout['mounts'];
}

export const installFailed = (detail: string) => new BerthError('install_failed', detail);

const hostOf = (text: string) => {
  const url = new URL(text);
  return `${url.hostname}:${portOf(url)}`;
};

/** The working folder and jails of one install. The jails reach only the registries, and hold no secret. */
export class InstallJails {
  /** The files that will be kept. Commands see them at `APP`. */
  readonly files: RootedFiles;
  readonly deadline: AbortSignal;
  #progressLines = 0;

  constructor(
    readonly options: InstallOptions,
    readonly context: BuildContext,
    readonly folder: string,
  ) {
    this.files = new RootedFiles(join(folder, 'app'));
    this.deadline = AbortSignal.timeout(options.limits.install_ms);
  }

  get mostBytes(): number {
    return this.options.limits.install_mb * MB;
  }

  get tooLarge(): string {
    return `went over the limit of ${this.options.limits.install_mb} MB (install_mb)`;
  }

  get tooSlow(): string {
    return `took longer than ${this.options.limits.install_ms} ms (install_ms)`;
  }

  readonly progress = (line: string): void => {
    if (line && ++this.#progressLines <= MOST_PROGRESS_LINES) this.context.progress(line.slice(0, 300));
  };

  /** Rejects with the command's output if it fails. `what` completes "… failed". */
  async run(what: string, command: string[], tools: Tools): Promise<void> {
    const { jails, limits, host } = this.options;
    this.progress(what);
    const home = join(this.folder, 'home');
    await mkdir(home, { recursive: true });
    const problems: Problems = { withRegistries: new Set(), others: new Set() };
    const egress = await this.#egress(tools.registries, problems);
    const folders: Layout = {
      mounts: [
        { type: 'writable', source: this.files.root, path: APP },
        { type: 'writable', source: home, path: HOME },
        ...(tools.over ?? []),
      ],
      // Builds can need more room than /tmp has.
      env: { ...tools.registries.env, TMPDIR: HOME, CI: 'true', NO_COLOR: '1' },
    };
    const trusted = [
      ...tools.registries.authorities,
      ...(egress.authority ? [egress.authority.certificate] : []),
    ];
    const jail = await jails.launch(
      {
        ...combine(...host, ...tools.layouts, IDENTITY, trustLayout(trusted), folders),
        command,
        cwd: APP,
        measured: this.folder,
        limits: jailLimits(limits, this.mostBytes),
      },
      egress,
    );
    const stop = () => jail.stop();
    if (this.deadline.aborted) stop();
    this.deadline.addEventListener('abort', stop);

    const output = new RecentOutput();
    let downloads = 0;
    const lines = (text: string) => {
      for (const line of stripVTControlCharacters(text).split('\n')) {
        if (!line.startsWith('npm http')) this.progress(line.trim());
        else if (++downloads % DOWNLOADS_PER_LINE === 0) this.progress(`${downloads} downloads so far`);
        if (!UNHELPFUL.test(line)) output.add(line.replace(/^npm (error|ERR!) /, ''));
      }
    };
    const read = [jail.stdio.end(), jail.stderr].map((stream) =>
      readLines(stream, LINE_BYTES, { lines, tooLong() {} }),
    );
    const [{ code, exceeded }] = await Promise.all([jail.exited, ...read]);
    this.deadline.removeEventListener('abort', stop);
    if (code === 0 && !exceeded) return;

    const limit = exceeded
      ? describeLimit(exceeded, { limits, cpuMs: 0, diskMessage: this.tooLarge })
      : this.deadline.aborted && this.tooSlow;
    const shown = (some: Set<string>) => [...some].slice(0, 3).map((problem) => `Berth: ${problem}`);
    // An installer sees an unreachable registry only as a closed connection, so the cause goes first.
    const said = [
      ...shown(problems.withRegistries),
      ...(problems.withRegistries.size > 0 ? [REGISTRY_REMEDY] : []),
      ...output.lines.slice(-SHOWN_LINES),
      ...shown(problems.others),
    ];
    throw installFailed(
      [
        `${what} failed${limit ? `, because it ${limit}.` : said.length > 0 ? ':' : ` with exit code ${code}.`}`,
        ...said,
      ].join('\n  '),
    );
  }

  #egress({ urls, logins, authorities }: Registries, problems: Problems): Promise<DirectEgress> {
    const registries = new Set(urls.map((url) => new URL(url).hostname));
    const hosts = [...urls.map(hostOf), ...this.options.installHosts];
    // The operator has named these, so they may be on a private network.
    const allow = hosts.map((host) => host.replace(/:\d+$/, '').replace(/^\[|\]$/g, ''));
    return DirectEgress.create({
      guard: new EgressGuard([...this.options.egressAllow, ...allow], this.options.proxies),
      maxConnections: MOST_CONNECTIONS,
      policy: {
        allow,
        hosts,
        logins,
        ca: authorities.join('\n') || null,
        seals: [],
        explainRefusal: (host) =>
          `egress to ${host} is refused, because an install reaches only the package registries. The operator can add it to BERTH_INSTALL_HOSTS.`,
      },
      countRequest: () => ({
        refusal: undefined,
        isRunningTask: () => false,
        recorder: {
          outbound:
            ({ url }) =>
            ({ error }) => {
              const kind = registries.has(url.hostname) ? problems.withRegistries : problems.others;
              if (error && kind.size < 100) kind.add(error.message);
            },
        },
      }),
    });
  }
}
