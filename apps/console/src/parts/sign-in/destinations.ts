const HOME = '/console/';
const ORIGIN = 'http://console.invalid';
const SLUG = /^[a-z0-9](?:[a-z0-9-]{0,30}[a-z0-9])?$/;

/** Anyone can write a link, so `next` is followed only if it still lies in the console once it is resolved. */
export function safeNext(given: string | null): string {
  const url = given?.startsWith(HOME) ? new URL(given, ORIGIN) : undefined;
  const path = url ? url.pathname + url.search : '';
  return /^\/console\/(?!\/)/.test(path) ? path : HOME;
}

/** The same place, as the router names it. */
export const routeOf = (next: string) => next.slice(HOME.length - 1);

export function tenantSlug(given: string | null): string | undefined {
  const slug = given?.trim().toLowerCase();
  return slug && SLUG.test(slug) ? slug : undefined;
}
