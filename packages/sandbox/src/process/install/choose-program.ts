import { installFailed } from './install-jails.ts';

/** Which of a package's programs is its MCP server. Undefined if it has none. */
export function chooseProgram(
  programs: string[],
  packageName: string,
  asked: string | undefined,
): string | undefined {
  if (asked !== undefined && programs.includes(asked)) return asked;
  if (asked !== undefined)
    throw installFailed(`${packageName} has no program "${asked}". It has ${programs.join(', ') || 'none'}.`);
  const plain = (name: string) =>
    name
      .replace(/^@.*\//, '')
      .replace(/[-_.]+/g, '-')
      .toLowerCase();
  const forMcp = programs.filter((name) => /mcp/i.test(name));
  const chosen =
    programs.find((name) => plain(name) === plain(packageName)) ??
    [programs, forMcp].find(({ length }) => length === 1)?.[0];
  if (chosen !== undefined || programs.length === 0) return chosen;
  throw installFailed(
    `${packageName} has several programs: ${programs.join(', ')}. Name one with \`bin\` (--bin).`,
  );
}
