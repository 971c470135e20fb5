import { type ExecFileException, execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Shares } from '@berth/cluster';
import {
  BerthError,
  EXACT_EXPORT,
  formatBytes,
  type OpenApiSettings,
  type OpenApiSource,
  type Settings,
  type Upload,
} from '@berth/contracts';
import { deliveredTo, type PrismaClient, secretsAround } from '@berth/db';
import { readGuestFile } from '@berth/sandbox';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Given } from '../dependencies.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { secretWarnings } from './missing-secrets.ts';
import type { Answer, Job } from './planner-process.ts';

const PLANNER = fileURLToPath(new URL('./planner-process.js', import.meta.url));
const HEAP_MB = 512;
const AT_ONCE = 2;
const ENTRY = `import { serverFor } from './interpreter.js';
import plan from './plan.json';
export default serverFor(plan);
export const ${EXACT_EXPORT} = true;
`;

interface Generated {
  /** What is built. */
  code: Upload;
  /** What its author can read back. */
  source: Upload;
  settings: OpenApiSettings;
  warnings: string[];
}

/** Turns an OpenAPI document into an upload: its plan, as data, and our interpreter. */
@Injectable()
export class OpenApiUploads {
  readonly #inTurn = pLimit(AT_ONCE);
  readonly #waiting: Shares;

  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('prisma') private readonly prisma: PrismaClient,
  ) {
    this.#waiting = new Shares(settings.limits, 'builds', 'OpenAPI documents that wait on a gateway');
  }

  async of(
    project: OwnedProject,
    slug: string,
    { document, ...settings }: OpenApiSource,
  ): Promise<Generated> {
    const { upload_bytes } = this.settings.limits;
    const text = typeof document === 'string' ? document : JSON.stringify(document);
    if (Buffer.byteLength(text) > upload_bytes)
      throw new BerthError(
        'too_large',
        `The document is over the limit of ${formatBytes(upload_bytes)} (upload_bytes).`,
      );

    this.#waiting.take(project.tenantId);
    const output = await this.#inTurn(() => this.#plan({ slug, settings }, text)).finally(() =>
      this.#waiting.giveBack(project.tenantId),
    );
    const end = output.indexOf('\n');
    const answer = JSON.parse(output.slice(0, end)) as Answer;
    if ('problem' in answer) throw new BerthError('invalid_request', answer.problem);

    const secrets = deliveredTo(project, await secretsAround(this.prisma, project));
    const interpreter = await readGuestFile('openapi.js');
    return {
      code: {
        entry: 'server.js',
        files: { 'server.js': ENTRY, 'interpreter.js': interpreter, 'plan.json': output.slice(end + 1) },
      },
      source: { files: { [/^\s*\{/.test(text) ? 'openapi.json' : 'openapi.yaml']: text } },
      settings,
      warnings: [...answer.warnings, ...secretWarnings(answer.needs, secrets)],
    };
  }

  /** In a process, since a thread that runs out of heap inside `JSON.parse` takes the gateway with it. */
  #plan(job: Job, text: string): Promise<string> {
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
    const tooLarge = (cause: string) =>
      new BerthError('too_large', `${cause}. Choose fewer tags or operations, or trim the document.`);
    if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
      return tooLarge(`The document's tools take over ${formatBytes(upload_bytes)} (upload_bytes)`);
    if (error.killed) return tooLarge(`Reading the document took over ${bundle_ms} ms (bundle_ms)`);
    if (error.signal) return tooLarge(`Reading the document took over ${HEAP_MB} MB of memory`);
    return error;
  }
}
