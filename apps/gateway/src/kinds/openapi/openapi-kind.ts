import { execFile, type ExecFileException } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { TenantLimiter } from '@berth/cluster';
import {
  EXACT_EXPORT,
  formatBytes,
  invalid,
  OpenApiSource,
  type ServerSettings,
  type Settings,
  tooLarge,
  type Upload,
} from '@berth/contracts';
import { deliveredSecrets, PrismaClient } from '@berth/db';
import { readGuestFile } from '@berth/sandbox';
import { Inject, Injectable } from '@nestjs/common';
import { checkArguments, checkHoldsNoKey } from '../../accounts/secrets/var-checks.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import type { Draft, Kind, VersionPlan } from '../kind.ts';
import { SandboxBackend } from '../sandbox/sandbox-backend.ts';
import { SandboxBuilds } from '../sandbox/sandbox-builds.ts';
import pLimit from 'p-limit';
import { secretWarnings } from './missing-secrets.ts';
import type { PlannerReply, PlannerJob } from './planner-process.ts';

const PLANNER = fileURLToPath(new URL('./planner-process.js', import.meta.url));
const HEAP_MB = 512;
const AT_ONCE = 2;
const ENTRY = `import { serverFor } from './interpreter.js';
import plan from './plan.json';
export default serverFor(plan);
export const ${EXACT_EXPORT} = true;
`;

/** A server made from an OpenAPI document. Its bundle is the document's plan, as data, and our interpreter. */
@Injectable()
export class OpenApiKind implements Kind<OpenApiSource> {
  readonly name = 'openapi';
  readonly field = 'openapi';
  readonly source = OpenApiSource;
  readonly #inTurn = pLimit(AT_ONCE);
  readonly #waiting: TenantLimiter;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    readonly backend: SandboxBackend,
    private readonly builds: SandboxBuilds,
  ) {
    this.#waiting = new TenantLimiter(settings.limits, 'builds', 'OpenAPI documents that wait on a gateway');
  }

  async build({ document, ...settings }: OpenApiSource, plan: VersionPlan): Promise<Draft> {
    const { project, slug } = plan;
    await checkHoldsNoKey('openapi.base_url', settings.base_url);
    await checkHoldsNoKey('openapi.token_url', settings.token_url);
    await checkArguments('openapi.token_parameters', Object.values(settings.token_parameters ?? {}));
    const { upload_bytes } = this.settings.limits;
    const text = typeof document === 'string' ? document : JSON.stringify(document);
    if (Buffer.byteLength(text) > upload_bytes)
      throw tooLarge(`The document is over the limit of ${formatBytes(upload_bytes)} (upload_bytes).`);

    this.#waiting.take(project.tenantId);
    const output = await this.#inTurn(() => this.#plan({ slug, settings }, text)).finally(() =>
      this.#waiting.giveBack(project.tenantId),
    );
    const end = output.indexOf('\n');
    const answer = JSON.parse(output.slice(0, end)) as PlannerReply;
    if ('problem' in answer) throw invalid(answer.problem);

    const secrets = await deliveredSecrets(this.prisma, project);
    const connections = await this.prisma.connection.findMany({ where: { projectId: project.id } });
    const interpreter = await readGuestFile('openapi.js');
    const draft = await this.builds.draft(
      { ...plan, settings: { ...plan.settings, openapi: settings } },
      {
        entry: 'server.js',
        files: { 'server.js': ENTRY, 'interpreter.js': interpreter, 'plan.json': output.slice(end + 1) },
      },
    );
    const warnings = [...answer.warnings, ...secretWarnings(answer.needs, secrets, connections)];
    const upload = { files: { [/^\s*\{/.test(text) ? 'openapi.json' : 'openapi.yaml']: text } };
    const manifest = { ...draft.manifest, sends_trace: true };
    return { ...draft, manifest, build: { ...draft.build, warnings }, upload };
  }

  fromFiles({ files }: Upload, { openapi }: ServerSettings) {
    const [document = '', ...others] = Object.values(files);
    if (others.length > 0)
      throw invalid('edits: a server made from an OpenAPI document can have only one file.');
    return { openapi: { ...openapi, document } };
  }

  /** Runs in a child process, because a thread that runs out of heap in `JSON.parse` would crash the gateway. */
  #plan(job: PlannerJob, text: string): Promise<string> {
    const { bundle_ms: timeout, upload_bytes: maxBuffer } = this.settings.limits;
    return new Promise((resolve, reject) => {
      const { stdin } = execFile(
        process.execPath,
        [`--max-old-space-size=${HEAP_MB}`, PLANNER],
        { env: {}, timeout, maxBuffer, killSignal: 'SIGKILL' },
        (error, output) => (error ? reject(this.#explain(error)) : resolve(output)),
      );
      // A process that ends before it has read everything is reported above.
      stdin?.on('error', () => {}).end(`${JSON.stringify(job)}\n${text}`);
    });
  }

  #explain(error: ExecFileException): Error {
    const { bundle_ms, upload_bytes } = this.settings.limits;
    const tooMuch = (cause: string) =>
      tooLarge(`${cause}. Choose fewer tags or operations, or trim the document.`);
    if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
      return tooMuch(`The document's tools take over ${formatBytes(upload_bytes)} (upload_bytes)`);
    if (error.killed) return tooMuch(`Reading the document took over ${bundle_ms} ms (bundle_ms)`);
    if (error.signal) return tooMuch(`Reading the document took over ${HEAP_MB} MB of memory`);
    return error;
  }
}
