import { availableParallelism } from 'node:os';
import { BerthError } from '@berth/contracts';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Runtime, RuntimeOptions, SandboxSpec, Volume } from '../runtime.ts';
import { install } from './install/install.ts';
import type { RegistrySettings } from './install/registries.ts';
import type { Jails } from './jails.ts';
import { KitCalls } from './kit/kit-calls.ts';
import { KIT_COMMAND, kitLayout } from './kit/kit-layout.ts';
import { systemLayout } from './layout.ts';
import { ProcessCalls } from './mcp/process-calls.ts';
import { ProcessSandbox } from './process-sandbox.ts';
import { HOME, PROCESS_FORMAT, ProcessProgram } from './program.ts';
import { serverJail, type JailContext } from './server-jail.ts';
import { browserLayout } from './toolchains/browser.ts';
import { nodeLayout } from './toolchains/node.ts';

export interface ProcessOptions extends RuntimeOptions, RegistrySettings {
  filesDir: string;
  /** Berth's other folders, which no jail may see. */
  privateDirs: string[];
}

/** No roots if the arguments name folders, because servers replace such arguments with the roots. */
const rootsFor = ({ command, args }: ProcessProgram) =>
  [...command.slice(2), ...args].some((arg) => /^(\/(data|tmp|app)(\/|$)|[.~]($|\/))/.test(arg))
    ? []
    : [{ uri: `file://${HOME}`, name: 'Your files' }];

/** Installs packages, images and folders, and runs each as a real process in a jail. */
export function processRuntime(options: ProcessOptions, jails: Jails): Runtime {
  const { filesDir, limits } = options;
  let context: JailContext | undefined;
  const jailContext = () =>
    (context ??= {
      filesDir,
      limits,
      host: [systemLayout([filesDir, ...options.privateDirs]), nodeLayout(), browserLayout()],
    });
  // Limits concurrent starts, which would otherwise all be too slow. Each tenant has its own queue.
  const starts = new LRUCache<string, LimitFunction>({
    max: 10_000,
    memoMethod: () => pLimit(2 * availableParallelism()),
  });

  async function start(program: ProcessProgram, spec: SandboxSpec) {
    const scratch = spec.volume ? undefined : await jails.scratch();
    const volume: Volume = spec.volume ?? {
      folder: scratch?.path as string,
      limit: { bytes: limits.volume_mb * 1024 * 1024, message: volumeIsFull(limits.volume_mb) },
      noteBytes() {},
    };
    return await ProcessSandbox.start(options, {
      ...spec,
      volume,
      driver: (host) =>
        program.isKit
          ? new KitCalls(host, spec)
          : new ProcessCalls(host, { ...spec, roots: rootsFor(program) }),
      async launch(egress, observer) {
        const base = jailContext();
        const jail = await serverJail(
          program.isKit ? { ...base, host: [...base.host, await kitLayout()] } : base,
          program.isKit ? { ...program, command: [...KIT_COMMAND, ...program.command] } : program,
          spec.environment,
          volume,
          egress.authority?.certificate,
        );
        const running = await jails.launch(jail, egress, observer);
        if (volume.lost?.aborted) running.stop();
        volume.lost?.addEventListener('abort', () => running.stop());
        return running;
      },
      cleanUp: async () => await scratch?.[Symbol.asyncDispose](),
    });
  }

  return {
    async build(source, context) {
      await jails.check();
      const { program, ...facts } = await install({ ...options, ...jailContext(), jails }, source, context);
      const code = JSON.stringify(program);
      return { ...facts, format: PROCESS_FORMAT, code, sourceMap: '', changesLists: true };
    },
    async start(stored, loadSpec) {
      const [{ format, code }] = await Promise.all([stored, jails.check()]);
      if (format > PROCESS_FORMAT)
        throw new BerthError('unavailable', 'This version was built by a newer Berth. Upgrade this worker.');
      const spec = await loadSpec();
      return await starts.memo(spec.tenantId)(start, ProcessProgram.parse(JSON.parse(code)), spec);
    },
  };
}

/** Completes "it …". */
export const volumeIsFull = (megabytes: number) =>
  `went over its volume's limit of ${megabytes} MB (volume_mb). Delete some of its files, or reset the volume`;
