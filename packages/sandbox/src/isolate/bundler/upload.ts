import { posix } from 'node:path';
import { formatBytes, invalid, type Limits, tooLarge, type Upload } from '@berth/contracts';

const DEFAULT_ENTRIES = ['server.ts', 'index.ts', 'routes/api.ts'];
const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];

const quote = (text: string) => JSON.stringify(text.slice(0, 200));

function cleanPath(given: string): string {
  const path = posix.normalize(given.replaceAll('\\', '/'));
  if (given.length > 512 || /^(\/|[a-z]:|\.\.?(\/|$))|\/$|\p{Cc}/iu.test(path)) {
    throw invalid(`${quote(given)} is not a relative file path inside the upload, such as tools/search.ts.`);
  }
  return path;
}

/** An upload as a read-only file system: the only one that the bundler's resolver sees. */
export class UploadedFiles {
  readonly entry: string;
  readonly #texts = new Map<string, string>();
  /** Windows and macOS forgive an import in another case, so their users' code has some. */
  readonly #byLowerCase = new Map<string, string>();

  constructor({ files, entry }: Upload, limits: Pick<Limits, 'upload_bytes' | 'upload_files'>) {
    const given = Object.entries(files);
    if (given.length === 0) throw invalid('files: is empty. Send at least the entry file.');
    if (given.length > limits.upload_files) {
      throw tooLarge(
        `The upload has ${given.length} files; the limit is ${limits.upload_files} (upload_files).`,
      );
    }
    if (given.reduce((bytes, [, text]) => bytes + Buffer.byteLength(text), 0) > limits.upload_bytes) {
      throw tooLarge(`The upload is over the limit of ${formatBytes(limits.upload_bytes)} (upload_bytes).`);
    }
    for (const [name, text] of given) {
      const path = cleanPath(name);
      if (this.#texts.has(path))
        throw invalid(`files: ${quote(path)} is given twice, under different spellings.`);
      this.#texts.set(path, text.replace(/^\uFEFF/, ''));
      this.#byLowerCase.set(path.toLowerCase(), path);
    }
    this.entry = entry === undefined ? this.#defaultEntry() : this.#namedEntry(entry);
  }

  get all(): [path: string, text: string][] {
    return [...this.#texts];
  }

  read(path: string): string | undefined {
    return this.#texts.get(this.#find([path]) ?? path);
  }

  /** Resolves as TypeScript does: the extension may be left out, or be that of the compiled file. */
  resolve(specifier: string, importer: string): string | undefined {
    const path = posix.join(posix.dirname(importer), specifier);
    const source = path.replace(/\.([cm]?)js(x?)$/i, '.$1ts$2');
    return this.#find([
      path,
      source,
      `${source}x`,
      ...EXTENSIONS.map((extension) => path + extension),
      ...EXTENSIONS.map((extension) => posix.join(path, `index${extension}`)),
    ]);
  }

  #find(candidates: string[]): string | undefined {
    return (
      candidates.find((path) => this.#texts.has(path)) ??
      candidates.map((path) => this.#byLowerCase.get(path.toLowerCase())).find(Boolean)
    );
  }

  #defaultEntry(): string {
    const entry = this.#texts.size === 1 ? [...this.#texts.keys()][0] : this.#find(DEFAULT_ENTRIES);
    if (entry) return entry;
    throw invalid(
      `entry: the upload has none of ${DEFAULT_ENTRIES.join(', ')}. Say which file is the entry.`,
    );
  }

  #namedEntry(name: string): string {
    const entry = this.resolve(cleanPath(name), '.');
    if (entry) return entry;
    throw invalid(`entry: ${quote(name)} is not among the uploaded files.`);
  }
}
