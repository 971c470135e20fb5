import { posix } from 'node:path';
import { formatBytes, invalid, type Limits, tooLarge } from '@berth/contracts';

export type UploadLimits = Pick<Limits, 'upload_bytes' | 'upload_files'>;

export const quote = (text: string) => JSON.stringify(text.slice(0, 200));

export function cleanPath(given: string): string {
  const path = posix.normalize(given.replaceAll('\\', '/'));
  if (given.length > 512 || /^(\/|[a-z]:|\.\.?(\/|$))|\/$|\p{Cc}/iu.test(path)) {
    throw invalid(`${quote(given)} is not a relative file path inside the upload, such as tools/search.ts.`);
  }
  return path;
}

/** The files by their normalised paths. Throws if there are none, or they exceed a limit. */
export function checkedFiles<T extends string | Buffer>(
  given: [string, T][],
  limits: UploadLimits,
): Map<string, T> {
  if (given.length === 0) throw invalid('files: is empty. Send at least the entry file.');
  if (given.length > limits.upload_files)
    throw tooLarge(
      `The upload has ${given.length} files; the limit is ${limits.upload_files} (upload_files).`,
    );
  if (given.reduce((bytes, [, content]) => bytes + Buffer.byteLength(content), 0) > limits.upload_bytes)
    throw tooLarge(`The upload is over the limit of ${formatBytes(limits.upload_bytes)} (upload_bytes).`);
  const files = new Map<string, T>();
  for (const [name, content] of given) {
    const path = cleanPath(name);
    if (files.has(path)) throw invalid(`files: ${quote(path)} is given twice, under different spellings.`);
    files.set(path, content);
  }
  return files;
}
