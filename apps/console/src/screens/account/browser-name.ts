/** In this order, because each also claims to be those after it. */
const BROWSERS = { Edge: 'Edg/', Opera: 'OPR/', Firefox: 'Firefox/', Chrome: 'Chrome/', Safari: 'Safari/' };
const SYSTEMS = {
  Android: 'Android',
  iOS: 'like Mac OS X',
  macOS: 'Mac OS X',
  Windows: 'Windows',
  Linux: 'Linux',
};

/** Enough of a `User-Agent` for someone to know their own browser by. */
export function browserName(agent: string): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (marks) => Object.entries(marks).find(([, mark]) => agent.includes(mark))?.[0],
  );
  if (!browser) return agent || 'A browser';
  return system ? `${browser} on ${system}` : browser;
}
