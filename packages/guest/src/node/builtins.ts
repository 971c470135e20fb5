import { APP_DIR } from '@berth/contracts/wire-names';
import { net } from './net.ts';
import { protectAppFiles } from './read-only-files.ts';
import { tls } from './tls.ts';

type Http = typeof import('node:http');

/** workerd's own modules, without our replacements. */
export const native: typeof process.getBuiltinModule = process.getBuiltinModule.bind(process);
const made = new Map<string, object | undefined>();
const firstPort = Promise.withResolvers<number>();

/** Resolves when tenant code starts an HTTP server. Only the guest can reach it. */
export const listening = firstPort.promise;

/** `require` as it is left after bundling: Node's modules, and the upload's JSON files. */
function createRequire(from: string | URL) {
  const resolve = (id: string) =>
    /^\.{0,2}\//.test(id) ? native('node:url').fileURLToPath(new URL(id, new URL(from, 'file:///'))) : id;
  const require = (id: string): unknown => {
    const builtin = process.getBuiltinModule(id);
    if (builtin) return builtin;
    const { existsSync, readFileSync } = native('node:fs');
    const path = resolve(id);
    const file = [path, `${path}.json`].find((name) => name.endsWith('.json') && existsSync(name));
    if (file) return JSON.parse(readFileSync(file, 'utf8'));
    const message = `Cannot find module '${id.replace(`${APP_DIR}/`, '')}'. Only what is imported by a fixed name is bundled.`;
    throw Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND' });
  };
  return Object.assign(require, { resolve, cache: {} });
}

const cannotStart = (name: string) => () => {
  throw new Error(`child_process.${name}() cannot work: a sandbox cannot start child processes.`);
};
const PROCESS_STARTERS = ['exec', 'execFile', 'execFileSync', 'execSync', 'fork', 'spawn', 'spawnSync'];

function reportListening({ Server }: Http): object {
  // oxlint-disable-next-line typescript/unbound-method -- it is applied to `this` below
  const { listen } = Server.prototype;
  Server.prototype.listen = function (this: InstanceType<Http['Server']>, ...args: unknown[]) {
    this.once('listening', () => firstPort.resolve((this.address() as { port: number }).port));
    return Reflect.apply(listen, this, args) as typeof this;
  };
  return {};
}

/**
 * Bundles get Node's modules through `process.getBuiltinModule`, so here is where ours replace parts of
 * workerd's. A module is loaded only when it is asked for, because each one adds to a cold start.
 */
export function replaceBuiltins(): void {
  const replacements: Record<string, () => object> = {
    net: () => net,
    tls: () => tls,
    fs: () => (protectAppFiles(native('node:fs')), {}),
    'fs/promises': () => ({ ...process.getBuiltinModule('node:fs').promises }),
    // workerd's is /tmp, where files that are meant to last would vanish.
    os: () => ({ homedir: () => APP_DIR }),
    module: () => ({ createRequire }),
    http: () => reportListening(native('node:http')),
    child_process: () => Object.fromEntries(PROCESS_STARTERS.map((name) => [name, cannotStart(name)])),
    // workerd's keep timers of their own, of which it allows only so many.
    timers: () => ({ setTimeout, setInterval, clearTimeout, clearInterval }),
  };
  process.getBuiltinModule = ((id: string) => {
    const name = id.replace(/^node:/, '');
    if (name === 'process') return process;
    if (!made.has(name)) {
      const module = native(`node:${name}`);
      made.set(
        name,
        module && Object.hasOwn(replacements, name) ? Object.assign(module, replacements[name]?.()) : module,
      );
    }
    return made.get(name);
  }) as typeof process.getBuiltinModule;
}
