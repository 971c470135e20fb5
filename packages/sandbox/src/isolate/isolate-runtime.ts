import { BerthError, type Upload } from '@berth/contracts';
import type { BuiltProgram, Program, Runtime, RuntimeOptions } from '../runtime.ts';
import { bundle, BUNDLE_FORMAT } from './bundler/bundle.ts';
import { UploadedFiles } from './bundler/upload.ts';
import { IsolateSandbox } from './isolate-sandbox.ts';
import type { Isolation } from './workerd/isolation.ts';
import { WorkerdProcess } from './workerd/process.ts';
import { SpareWorkerd } from './workerd/spare.ts';

/** An isolate build downloads nothing, so it needs no `BuildContext`. */
export interface IsolateRuntime extends Runtime {
  build(upload: Upload): Promise<BuiltProgram>;
  /** Ends its spare process. Sandboxes are left to their owners. */
  close(): Promise<void>;
}

/** Bundles JavaScript with esbuild, and runs each bundle in a workerd process of its own. */
export function isolateRuntime(options: RuntimeOptions, isolation: Isolation): IsolateRuntime {
  const { runtimeDir, limits } = options;
  const spare = new SpareWorkerd(() => WorkerdProcess.launch(runtimeDir, isolation, limits));

  async function load(workerd: WorkerdProcess, { format, code, sourceMap }: Program): Promise<string> {
    if (format > BUNDLE_FORMAT)
      throw new BerthError('unavailable', 'This version was built by a newer Berth. Upgrade this worker.');
    await workerd.load(code);
    return sourceMap;
  }

  return {
    async build(upload) {
      const files = new UploadedFiles(upload, limits);
      return { ...(await bundle(files, limits)), entry: files.entry, format: BUNDLE_FORMAT };
    },
    async start(program, loadSpec) {
      const launching = spare.take();
      const loaded = await Promise.all([launching, program])
        .then(async ([workerd, stored]) => ({
          workerd,
          sourceMap: await load(workerd, stored),
          spec: await loadSpec(),
        }))
        .catch(async (error: unknown) => {
          await (await launching).discard();
          throw error;
        });
      return await IsolateSandbox.start(options, loaded.workerd, loaded.sourceMap, loaded.spec);
    },
    close: () => spare.close(),
  };
}
