/** The browser reads the file some time after the click. */
const KEEP_MS = 60_000;

/** A plain link would carry the cookie, but not a token. */
export function saveFile(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
