import { posix } from 'node:path';
import { type BuiltCode, PREBUNDLED, type Upload } from '@berth/contracts';
import { packText, unpackText } from '@berth/db';
import { z } from 'zod';

const INLINE_MAP = '//# sourceMappingURL=data:application/json;base64,';
const SourceMap = z.object({ sources: z.array(z.string()), sourcesContent: z.array(z.string().nullable()) });

/** The input files of a `berth deploy` bundle, from its source map. Only the author's own files have text. */
function inputsOf(bundle: string): [path: string, text: string | null][] {
  try {
    const encoded = bundle.slice(bundle.lastIndexOf(INLINE_MAP) + INLINE_MAP.length);
    const { sources, sourcesContent } = SourceMap.parse(
      JSON.parse(Buffer.from(encoded, 'base64').toString()),
    );
    return sources.flatMap((path, index): [string, string | null][] =>
      path.startsWith('berth:') ? [] : [[path, sourcesContent[index] ?? null]],
    );
  } catch {
    // Anyone can upload a file of that name.
    return [];
  }
}

const originalsIn = (bundle: string) =>
  inputsOf(bundle).filter((input): input is [string, string] => Boolean(input[1]));

/** Files that are not text are kept only in the version's install, so just their paths and SHA-256 are here. */
export type StoredUpload = Upload & { binary_paths?: string[]; binary_digests?: Record<string, string> };

export const uploadIn = async (packed: Uint8Array) => JSON.parse(await unpackText(packed)) as StoredUpload;

/** The entry file that the author named. In a `berth deploy` upload, it is the first file other than the bundle. */
export const entryOf = ({ files, entry }: Upload) =>
  entry === PREBUNDLED ? Object.keys(files).find((path) => path !== PREBUNDLED) : entry || undefined;

const Argv = z.array(z.string()).min(2);

/** `berth deploy` writes an isolate's arguments at the start of its bundle, after the entry's path. */
export function argumentsOf({ files }: Upload): string[] | undefined {
  const [, argv] =
    /^process\.argv\.splice\(1, Infinity, \.\.\.(\[.*\])\);$/m.exec(files[PREBUNDLED] ?? '') ?? [];
  try {
    return argv === undefined ? undefined : Argv.parse(JSON.parse(argv)).slice(1);
  } catch {
    return undefined;
  }
}

const BARE_IMPORT = /^(?!import type|export type)[^'"\n]{0,500}\bfrom ['"]([^.'"][^'"]{0,200})['"]/gm;

/** Whether redeploying the source files alone would give a different server: it has packages, arguments or import aliases. */
export function needsBundle(upload: Upload): boolean {
  const bundle = upload.files[PREBUNDLED];
  if (bundle === undefined) return false;
  const inputs = inputsOf(bundle);
  const imported = new Set(
    inputs.flatMap(([, text]) => [...(text ?? '').matchAll(BARE_IMPORT)].map(([, name]) => name)),
  );
  const left = new Set([...bundle.matchAll(/\bfrom ?"([^"]{1,200})"/g)].map(([, name]) => name));
  return (
    inputs.length === 0 ||
    inputs.some(([path, text]) => !text || path.startsWith('..')) ||
    (argumentsOf(upload) ?? []).length > 0 ||
    [...imported].some((name) => !left.has(name))
  );
}

/** A stored upload's files as their author wrote them, by the paths that stacks give. */
export async function sourcesIn(upload: Uint8Array): Promise<Map<string, string>> {
  const { files } = await uploadIn(upload);
  const all = Object.entries(files).flatMap(([path, text]): [string, string][] =>
    path === PREBUNDLED ? originalsIn(text) : [[path, text]],
  );
  return new Map(
    all.map(([path, text]) => [posix.normalize(path.replaceAll('\\', '/')), text.replace(/^\uFEFF/, '')]),
  );
}

export async function packBundle(build: BuiltCode, given: StoredUpload) {
  const [code, sourceMap, upload] = await Promise.all([
    packText(build.code),
    packText(build.sourceMap),
    packText(JSON.stringify(given)),
  ]);
  return { format: build.format, code, sourceMap, upload };
}
