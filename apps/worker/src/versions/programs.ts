import { type PrismaClient, unpackText } from '@berth/db';
import type { Program } from '@berth/sandbox';
import { LRUCache } from 'lru-cache';
import type { Deployment } from './environments.ts';
import { DEPLOYMENT, deploymentFrom, gone, type RunnableVersion, type Versions } from './versions.ts';

const CODE = { format: true, code: true, sourceMap: true } as const;
const KEPT_CHARACTERS = 32 * 1024 * 1024;

async function unpacked(row: { format: number; code: Uint8Array; sourceMap: Uint8Array }): Promise<Program> {
  const [code, sourceMap] = await Promise.all([unpackText(row.code), unpackText(row.sourceMap)]);
  return { format: row.format, code, sourceMap };
}

export class Programs {
  /** By version id. Cached, because a version starts again for each caller and after being idle. */
  readonly #recent = new LRUCache<string, Program>({
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: ({ code, sourceMap }) => 1 + code.length + sourceMap.length,
  });

  constructor(
    private readonly prisma: PrismaClient,
    private readonly versions: Versions,
  ) {}

  /** Two promises, so that a sandbox can boot while its deployment is read. */
  load(version: RunnableVersion): { program: Promise<Program>; deployment: Promise<Deployment> } {
    if (version.kind === 'server')
      return { program: this.#ofServer(version), deployment: this.versions.deploymentOf(version) };
    // A deploy overwrites a function's row, so one statement reads it: an agent's code must never start with
    // the wider access to secrets of a person's deploy that it replaces.
    const row = this.prisma.hostedFunction
      .findUnique({ where: { id: version.serverId }, select: { ...CODE, ...DEPLOYMENT } })
      .then((found) => found ?? Promise.reject(gone('function')));
    return { program: row.then(unpacked), deployment: row.then((found) => deploymentFrom(version, found)) };
  }

  async #ofServer({ projectId, id }: RunnableVersion): Promise<Program> {
    const known = this.#recent.get(projectId + id);
    if (known) return known;
    const row = await this.prisma.bundle.findUnique({ where: { versionId: id }, select: CODE });
    if (!row) throw gone('server');
    const program = await unpacked(row);
    this.#recent.set(projectId + id, program);
    return program;
  }
}
