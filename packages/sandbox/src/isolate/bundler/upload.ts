import { posix } from 'node:path';
import { invalid, type Upload } from '@berth/contracts';
import { checkedFiles, cleanPath, quote, type UploadLimits } from '../../upload-checks.ts';

const DEFAULT_ENTRIES = ['server.ts', 'index.ts', 'routes/api.ts'];
const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];

/** An upload as a read-only file system: the only one that the bundler's resolver sees. */
export class UploadedFiles {
  readonly entry: string;
  readonly #texts = new Map<string, string>();
  /** Windows and macOS forgive an import in another case, so their users' code has some. */
  readonly #byLowerCase = new Map<string, string>();

  constructor({ files, entry }: Upload, limits: UploadLimits) {
    for (const [path, text] of checkedFiles(Object.entries(files), limits)) {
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
