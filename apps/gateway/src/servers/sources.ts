import { posix } from 'node:path';
import { PREBUNDLED, type Upload } from '@berth/contracts';
import { unpackText } from '@berth/db';
import { z } from 'zod';

const INLINE_MAP = '//# sourceMappingURL=data:application/json;base64,';
const SourceMap = z.object({ sources: z.array(z.string()), sourcesContent: z.array(z.string().nullable()) });

/** What `berth deploy` bundled carries its author's own files in its source map. */
function originalsIn(bundle: string): [string, string][] {
  try {
    const encoded = bundle.slice(bundle.lastIndexOf(INLINE_MAP) + INLINE_MAP.length);
    const { sources, sourcesContent } = SourceMap.parse(
      JSON.parse(Buffer.from(encoded, 'base64').toString()),
    );
    return sources.flatMap((path, index): [string, string][] => {
      const text = sourcesContent[index];
      return text && !path.startsWith('berth:') ? [[path, text]] : [];
    });
  } catch {
    // Anyone can upload a file of that name.
    return [];
  }
}

/** Files that are not text are kept only in the version's install, so just their paths are here. */
export type StoredUpload = Upload & { binary_paths?: string[] };

export const uploadIn = async (packed: Uint8Array) => JSON.parse(await unpackText(packed)) as StoredUpload;

/** The file that its author named to start. Beside what `berth deploy` bundled, that is the only other one. */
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
