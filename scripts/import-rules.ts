/** `node scripts/import-rules.ts [root]`: checks which packages of the workspace import which. */
import { globSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { parseSync } from '@swc/core';

const MANIFESTS = ['package.json', '{apps,packages,examples}/*/package.json', '{bench,e2e}/package.json'];
const SOURCES = '**/*.{ts,tsx,mts,js,jsx,mjs}';
/** Installed or generated code, and tenants' code, which is not ours to rule on. */
const SKIPPED = new Set(['node_modules', 'dist', 'generated', 'fixtures', 'templates', 'my-server']);
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const TEST_CODE = /^e2e\/|(^|\/)test\/|\.test\.tsx?$/;

interface Package {
  /** From the root, which is itself `.`. */
  directory: string;
  name: string;
  declared: Set<string>;
}

interface SyntaxNode {
  type?: string;
  value?: unknown;
  source?: SyntaxNode | null;
  argument?: SyntaxNode;
  callee?: SyntaxNode;
  arguments?: { expression: SyntaxNode }[];
}

function specifierOf(node: SyntaxNode): unknown {
  if (node.type === 'TsImportType') return node.argument?.value;
  if (node.callee?.type === 'Import') return node.arguments?.[0]?.expression.value;
  return node.source?.value;
}

/** A whole parser, because a lexer stops at JSX and misses `import('…').Type`. */
function importsOf(path: string): Set<string> {
  const specifiers = new Set<string>();
  const visit = (node: unknown): void => {
    if (typeof node !== 'object' || node === null) return;
    const specifier = specifierOf(node);
    if (typeof specifier === 'string') specifiers.add(specifier);
    Object.values(node).forEach(visit);
  };
  const options = { syntax: 'typescript', tsx: path.endsWith('x'), decorators: true } as const;
  visit(parseSync(readFileSync(path, 'utf8'), { ...options, target: 'esnext' }));
  return specifiers;
}

function readPackage(root: string, path: string): Package {
  const manifest = JSON.parse(readFileSync(join(root, path), 'utf8')) as Record<string, object> & {
    name: string;
  };
  // The root's dependencies are a copy of the workspaces', for the installed package.
  const fields = path === 'package.json' ? ['devDependencies'] : DEPENDENCY_FIELDS;
  const declared = new Set(fields.flatMap((field) => Object.keys(manifest[field] ?? {})));
  return { directory: dirname(path), name: manifest.name, declared };
}

const ownerOf = (packages: Package[], path: string) =>
  packages.find(({ directory }) => `${path}/`.startsWith(`${directory}/`)) ??
  packages.find(({ directory }) => directory === '.' && !path.startsWith('..'));

function brokenRule(packages: Package[], file: string, specifier: string): string | undefined {
  const from = ownerOf(packages, file);
  if (!from || isBuiltin(specifier) || /^\w+:/.test(specifier)) return undefined;
  if (/^[./]/.test(specifier)) {
    const stays = specifier[0] === '.' && ownerOf(packages, join(dirname(file), specifier)) === from;
    return stays ? undefined : 'no relative import leaves its package';
  }

  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  if (name === from.name) return undefined;
  const ours = packages.find((candidate) => candidate.name === name);
  if (ours && from.directory === 'packages/mcp') return 'packages/mcp imports nothing else of ours';
  if (ours?.directory.startsWith('apps/')) {
    if (from.directory.startsWith('packages/')) return 'packages import no app';
    if (from.directory.startsWith('apps/') && from.directory !== 'apps/cli') {
      return 'only apps/cli imports other apps';
    }
  }
  // One jest at the root runs every test, so test tools are declared there, once.
  const isTestTool = !ours && TEST_CODE.test(file) && ownerOf(packages, '.')?.declared.has(name);
  if (from.declared.has(name) || isTestTool) return undefined;
  return `${name} is not declared in ${join(from.directory, 'package.json')}`;
}

const root = resolve(process.argv[2] ?? join(import.meta.dirname, '..'));
const packages = globSync(MANIFESTS, { cwd: root }).map((path) => readPackage(root, path));
const files = globSync(SOURCES, { cwd: root, exclude: (path) => SKIPPED.has(basename(path)) }).sort();
const problems = files.flatMap((file) => {
  try {
    return [...importsOf(join(root, file))].flatMap((specifier) => {
      const rule = brokenRule(packages, file, specifier);
      return rule ? [`${file} imports '${specifier}': ${rule}`] : [];
    });
  } catch (error) {
    return [`${file} cannot be parsed: ${error instanceof Error ? error.message : String(error)}`];
  }
});

for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
else console.log(`The imports of ${files.length} files follow the rules.`);
