import {
  APP_DIR,
  BerthError,
  type BundleFacts,
  type Diagnostic,
  type Limits,
  MODULES,
} from '@berth/contracts';
import * as esbuild from 'esbuild';
import { parse as parseJsonc } from 'jsonc-parser';
import pLimit from 'p-limit';
import { z } from 'zod';
import { codeLoader } from '../../javascript/loaders.ts';
import { withAuthInfo } from './auth-info.ts';
import { asBuildError, COMMON_OPTIONS, describeWarnings } from './esbuild-common.ts';
import { Obstacles } from './obstacles.ts';
import { needsOlderZod, olderZodScript } from './older-zod.ts';
import type { UploadedFiles } from './upload.ts';
import { type Findings, UPLOAD_NAMESPACE, uploadPlugin } from './upload-plugin.ts';

const MOST_SOURCE_CHARACTERS = 512 * 1024;

/** An ES module that exports `load()` and `facts`, and imports only the modules named in `MODULES`. */
export const BUNDLE_FORMAT = 1;

export interface Bundle {
  code: string;
  sourceMap: string;
  warnings: string[];
  /** The code may change its lists at run time. */
  changesLists: boolean;
}

/** The options of an upload's tsconfig.json that change what its code means. No other is read. */
const Tsconfig = z
  .object({
    compilerOptions: z.object({
      experimentalDecorators: z.boolean().optional(),
      useDefineForClassFields: z.boolean().optional(),
    }),
  })
  .catch({ compilerOptions: {} });

function diagnose({ text, location }: esbuild.Message): Diagnostic {
  const message = text
    .replaceAll(`${UPLOAD_NAMESPACE}:`, '')
    .replace('"berth:kit"', '"@berth/mcp"')
    .slice(0, 1000);
  if (!location?.file.startsWith(`${UPLOAD_NAMESPACE}:`)) return { message };
  const file = location.file.slice(UPLOAD_NAMESPACE.length + 1);
  return { message, file, line: location.line, column: location.column + 1 };
}

/** Matches any code that could reach files or the working directory, or import a module by a computed name. */
const MAY_SEE_FILES =
  /getBuiltinModule(?!\("node:(?!fs|path|url|module)[\w/]+"\))|var __require=|\bimport\s*\(|\b(cwd|chdir|loadEnvFile)\b/;

const BANNER = `const require = process.getBuiltinModule('node:module').createRequire('${APP_DIR}/');`;

function factsOf(files: UploadedFiles, { imported, obstacles }: Findings, code: string): BundleFacts {
  const readsFiles = obstacles.fileUsers.length > 0;
  const isReadable = (path: string) => !imported.has(path) || (readsFiles && !codeLoader(path, false));
  return {
    entry: files.entry,
    files: MAY_SEE_FILES.test(code.slice(BANNER.length))
      ? [[files.entry, ''], ...files.all.filter(([path]) => isReadable(path))]
      : [],
    connectsItself: /\bstdin\b|\.listen\(/.test(code),
  };
}

/** Workers keep the map in memory. They need the text of an author's files only, to tell where an exception was thrown. */
function withOwnSources(json: string): string {
  const map = JSON.parse(json) as { sources: string[]; sourcesContent: (string | null)[] };
  let room = MOST_SOURCE_CHARACTERS;
  const sourcesContent = map.sources.map((source, index) => {
    const text = map.sourcesContent[index];
    if (!text || text.length > room || /^berth:|node_modules\/|\.json$/.test(source)) return null;
    room -= text.length;
    return text;
  });
  return JSON.stringify({ ...map, sourcesContent });
}

async function build(files: UploadedFiles): Promise<Bundle> {
  const findings: Findings = { obstacles: new Obstacles(), imported: new Set() };
  const { outputFiles, warnings } = await esbuild.build({
    ...COMMON_OPTIONS,
    entryPoints: ['berth:main'],
    plugins: [uploadPlugin(files, findings)],
    absWorkingDir: import.meta.dirname,
    outfile: MODULES.server,
    // Drops comments: they cost memory, and a non-ASCII one doubles the source's size in V8. Names are kept
    // for error messages.
    minifyWhitespace: true,
    tsconfigRaw: Tsconfig.parse(parseJsonc(files.read('tsconfig.json') ?? '')),
    banner: { js: BANNER },
  });
  const output = (suffix: string) => outputFiles.find(({ path }) => path.endsWith(suffix))?.text ?? '';
  const code = withAuthInfo(output('.js'));
  const converter = needsOlderZod(code) ? await olderZodScript() : '';
  return {
    code: `${code}${converter}const __berthFacts = ${JSON.stringify(factsOf(files, findings, code))};\nexport { __berthFacts as facts };\n`,
    sourceMap: withOwnSources(output('.map')),
    warnings: [...describeWarnings(warnings, diagnose), ...findings.obstacles.warnings],
    changesLists: /\bnotify\w*ListChanged\b/.test(code),
  };
}

async function buildWithin(files: UploadedFiles, ms: number): Promise<Bundle> {
  const overdue = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    overdue.reject(new BerthError('build_failed', `Bundling took longer than ${ms} ms (bundle_ms).`));
  }, ms);
  try {
    return await Promise.race([build(files), overdue.promise]);
  } catch (error) {
    const refusal = asBuildError(error, diagnose);
    if (refusal) throw refusal;
    // esbuild's process is stuck or gone; the next build starts another.
    await esbuild.stop();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

const inTurn = pLimit(1);

/**
 * Runs none of the upload's code. Builds take turns, because stopping one stops esbuild's one process. No
 * package is installed here (the CLI bundles them), so no install script or build plugin runs on the
 * platform.
 */
export function bundle(files: UploadedFiles, limits: Pick<Limits, 'bundle_ms'>): Promise<Bundle> {
  return inTurn(buildWithin, files, limits.bundle_ms);
}
