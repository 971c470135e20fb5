import { realpath } from 'node:fs/promises';
import { posix, resolve } from 'node:path';
import { APP_DIR, BerthError } from '@berth/contracts';
import { build } from 'esbuild';
import {
  asBuildError,
  COMMON_OPTIONS,
  describeWarnings,
  type Diagnose,
  PREBUNDLED,
} from '../bundler/esbuild-common.ts';
import { Obstacles } from '../bundler/obstacles.ts';
import { packageOf } from '../../javascript/specifiers.ts';
import { manifestBeside, projectData } from './data-files.ts';
import { type Project, readText, uploadPath } from './project.ts';
import { type Findings, projectPlugin } from './project-plugin.ts';

export interface ProjectBundle {
  files: Record<string, string>;
  entry: string;
  warnings: string[];
  /** The absolute paths of the files that it was made from. */
  inputs: string[];
  needOfProcess: ReturnType<Obstacles['needOfProcess']>;
}

/** Names no path of the author's machine, and keeps the text of their own files only. */
async function sourceMapComment(root: string, json: string, inputs: Set<string>): Promise<string> {
  const map = JSON.parse(json) as { sources: string[] };
  const mapped = map.sources.map((source) =>
    source.startsWith('berth:') ? source : uploadPath(root, resolve(root, source)),
  );
  const own = new Map(
    Array.from(inputs, (file) => [uploadPath(root, file), file] as const).filter(
      ([path]) => !packageOf(path),
    ),
  );
  // Sources are read from disk, because people edit them again. esbuild's copies are rewritten, and lack
  // files that only re-export.
  const sources = [...mapped, ...[...own.keys()].filter((path) => !mapped.includes(path))];
  const sourcesContent = await Promise.all(
    sources.map(async (source) => {
      const file = own.get(source);
      return file === undefined ? null : await readText(file);
    }),
  );
  const encoded = Buffer.from(JSON.stringify({ ...map, sources, sourcesContent })).toString('base64');
  return `//# sourceMappingURL=data:application/json;base64,${encoded}\n`;
}

const existing = (path: string, shown: string) =>
  realpath(path).catch(() => {
    throw new BerthError('invalid_request', `Cannot find ${shown}.`);
  });

/** Bundles a project with its npm dependencies into an upload. */
export async function bundleProject(project: Project): Promise<ProjectBundle> {
  const root = await existing(project.root, project.root);
  const entry = await existing(resolve(root, project.entry), `the entry, ${project.entry}`);
  const entryPath = uploadPath(root, entry);
  const argv = [posix.join(APP_DIR, entryPath), ...(project.args ?? [])];
  const diagnose: Diagnose = ({ text: message, location }) =>
    location
      ? {
          message,
          file: uploadPath(root, resolve(root, location.file)),
          line: location.line,
          column: location.column + 1,
        }
      : { message };

  const findings: Findings = {
    obstacles: new Obstacles(),
    inputs: new Set(),
    located: new Set(),
    usesKit: false,
  };
  const { outputFiles, warnings } = await build({
    ...COMMON_OPTIONS,
    entryPoints: [entry],
    absWorkingDir: root,
    outfile: PREBUNDLED,
    plugins: [projectPlugin(root, entry, findings)],
    banner: { js: `process.argv.splice(1, Infinity, ...${JSON.stringify(argv)});` },
  }).catch((error: unknown) => {
    throw asBuildError(error, diagnose) ?? error;
  });
  const output = (suffix: string) => outputFiles.find(({ path }) => path.endsWith(suffix))?.text ?? '';

  const readsOwnFiles = findings.obstacles.fileUsers.some((path) => !packageOf(path));
  const data = new Set([
    ...(readsOwnFiles ? await projectData(root) : []),
    ...[...findings.located].flatMap((file) => manifestBeside(root, file)),
  ]);
  const map = await sourceMapComment(root, output('.map'), findings.inputs);
  // The entry is there, empty, for programs that resolve `process.argv[1]` to learn whether they were run.
  const files = { [entryPath]: '', [PREBUNDLED]: output('.js') + map };
  for (const file of data) files[uploadPath(root, file)] = await readText(file);
  return {
    files,
    entry: PREBUNDLED,
    warnings: [...describeWarnings(warnings, diagnose), ...findings.obstacles.warnings],
    inputs: [...findings.inputs, ...data],
    needOfProcess: findings.obstacles.needOfProcess(findings.usesKit),
  };
}
