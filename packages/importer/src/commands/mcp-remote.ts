import { CannotHost, type RemoteLaunch } from '../entry.ts';

/** `mcp-remote` only bridges a URL to stdio. It fills `${NAME}` in from its own variables. */
export function mcpRemoteLaunch(given: string[], env: Record<string, string>): RemoteLaunch {
  const args = given.flatMap((word) =>
    word
      .replace(/\$\{(\w+)\}/g, (whole, name: string) =>
        Object.hasOwn(env, name) ? (env[name] ?? '') : whole,
      )
      .split(/(?<=^--header)[= ]/),
  );
  const url = args.find(
    (word, index) => /^(https?:|\$\{)/i.test(word) && !/^--(header|resource)$/.test(args[index - 1] ?? ''),
  );
  if (!url) throw new CannotHost('Its mcp-remote command has no URL.');
  const headers = args.flatMap((word, index): [string, string][] => {
    const [, name, value = ''] = (args[index - 1] === '--header' && /^([\w-]+)\s*:(.*)$/s.exec(word)) || [];
    return name ? [[name, value]] : [];
  });
  return { url, headers: Object.fromEntries(headers) };
}
