const LONGEST = 32;

/** The nearest valid slug to a folder's, a file's or a package's name. */
export function toSlug(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-').slice(0, LONGEST).replace(/-$/, '') ?? 'server';
}
