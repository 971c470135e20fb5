import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MODULES } from '@berth/contracts';
import { CompositeList, Message, ObjectSize, Struct, utils } from 'capnp-es';
import { LRUCache } from 'lru-cache';
import { readGuestFile } from '../../javascript/guest-files.ts';
import { runWorkerd } from './program.ts';

/** Sockets in a sandbox's directory, which is also its working directory. */
export const FILES = { link: 'link.sock', egress: 'egress.sock' } as const;

const OWN_MODULES = [MODULES.guest, MODULES.kit];

/** Deployed bundles rely on the behaviour of this date. Moving it needs a new bundle format. */
const COMPATIBILITY_DATE = '2026-12-01';

/** Holds nothing of the tenant's: the server's module is still empty, and variables come over the link. */
function configText(heapMb: number): string {
  const modules = [
    ...OWN_MODULES.map((name) => `(name = "${name}", esModule = embed "${name}")`),
    // No placeholder text, because capnp-es erases too much when it replaces a text.
    `(name = "${MODULES.server}")`,
  ];
  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  v8Flags = ["--max-old-space-size=${heapMb}"],
  services = [
    (name = "guest", worker = (
      modules = [${modules.join(', ')}],
      compatibilityDate = "${COMPATIBILITY_DATE}",
      # Schema validators in ordinary servers call new Function.
      compatibilityFlags = ["allow_insecure_inefficient_logged_eval"],
      globalOutbound = "egress",
    )),
    (name = "egress", external = (address = "unix:${FILES.egress}", http = (style = proxy))),
    # Replaces workerd's default service of this name, which reaches the network.
    (name = "internet", network = (allow = [])),
  ],
  sockets = [(name = "link", address = "unix:${FILES.link}", http = (), service = "guest")],
);
`;
}

/** Compiled configs, by heap size. Parsing a text config would add a fifth to workerd's start-up time. */
const compiled = new LRUCache<number, Buffer, string>({
  max: 4,
  async fetchMethod(heapMb, _stale, { context: runtimeDir }) {
    const directory = await mkdtemp(join(runtimeDir, 'c'));
    try {
      for (const name of OWN_MODULES) await writeFile(join(directory, name), await readGuestFile(name));
      const path = join(directory, 'config.capnp');
      await writeFile(path, configText(heapMb));
      return await runWorkerd('compile', path, '--config-only');
    } finally {
      await rm(directory, { recursive: true });
    }
  },
});

/** Any struct of workerd.capnp. Cap'n Proto never moves a field, so fields can be addressed by position. */
class Part extends Struct {
  static override readonly _capnp = { displayName: 'Part', id: '0', size: new ObjectSize(0, 0) };
}
const Parts = CompositeList(Part);
const POSITION = { services: 0, worker: 1, modules: 0, esModule: 1 };

/**
 * What `workerd serve --binary` reads to run `code`. It comes compiled, on stdin and with the bundle in it,
 * so workerd parses no schema and reads no file, and its process can start while the bundle is still being
 * read.
 */
export async function workerdConfig(code: string, heapMb: number, runtimeDir: string): Promise<Uint8Array> {
  const config = new Message(await compiled.forceFetch(heapMb, { context: runtimeDir }), false);
  const guest = utils.getList(POSITION.services, Parts, config.getRoot(Part)).get(0);
  const modules = utils.getList(POSITION.modules, Parts, utils.getStruct(POSITION.worker, Part, guest));
  utils.setText(POSITION.esModule, code, modules.get(OWN_MODULES.length));
  return new Uint8Array(config.toArrayBuffer());
}
