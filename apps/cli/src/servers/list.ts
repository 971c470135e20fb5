import { Manifest, type Policy, type Server, type ServerDetail } from '@berth/contracts';
import { shapedTools } from '@berth/server-model';
import { z } from 'zod';
import { openProject } from '../account/open-project.ts';
import type { ClientOptions } from '../options.ts';
import { print, printJson, printList, sanitize, table } from '../terminal/output.ts';

const LONGEST_SUMMARY = 80;

// The platform may be of another version than the CLI, so only what is shown is checked.
const Lists = Manifest.pick({ tools: true, resources: true, resource_templates: true, prompts: true });
const Item = z.object({
  name: z.string(),
  description: z.string().default(''),
  uri: z.string().optional(),
  uriTemplate: z.string().optional(),
  inputSchema: z
    .object({
      properties: z.record(z.string(), z.unknown()).default({}),
      required: z.array(z.string()).default([]),
    })
    .optional(),
  arguments: z.array(z.object({ name: z.string(), required: z.boolean().default(false) })).default([]),
});
type Item = z.infer<typeof Item>;

function signature({ name, inputSchema, arguments: promptArguments }: Item): string {
  const parameters = inputSchema
    ? Object.keys(inputSchema.properties).map((key) => ({
        name: key,
        required: inputSchema.required.includes(key),
      }))
    : promptArguments;
  return `${name}(${parameters.map((it) => (it.required ? it.name : `${it.name}?`)).join(', ')})`;
}

function section(title: string, definitions: unknown[]): string[] {
  const rows = z
    .array(Item)
    .parse(definitions)
    .map((item) => {
      const text = item.description.trim().replace(/\s+/g, ' ');
      const summary = text.length > LONGEST_SUMMARY ? `${text.slice(0, LONGEST_SUMMARY - 1)}…` : text;
      return [item.uri ?? item.uriTemplate ?? signature(item), summary];
    });
  return rows.length > 0 ? ['', title, table(rows, '  ')] : [];
}

/** What keeps it from answering in full. */
const troublesOf = ({ paused, failure, members = [] }: Server) => [
  ...(paused ? ['paused'] : []),
  ...(failure ? ['not answering'] : []),
  ...members.filter(({ status }) => status !== 'live').map(({ slug, status }) => `${slug} is ${status}`),
];

function describe(server: ServerDetail, policy: Policy): string[] {
  const { slug, name, version, url, auth, manifest, failure } = server;
  const notes = [...(auth === 'none' ? ['public'] : []), ...troublesOf(server)];
  const { tools, resources, resource_templates: templates, prompts } = Lists.parse(manifest);
  const offered = shapedTools(policy, tools);
  const hidden = tools.length - offered.length;
  return [
    sanitize([`${slug} (${name})`, `version ${version}`, ...notes].join(', ')),
    url,
    ...(failure ? [sanitize(failure.message)] : []),
    ...section('Tools', offered),
    ...(hidden > 0 ? ['', `Its policy hides ${hidden} more: see \`berth policy ${slug}\`.`] : []),
    ...section('Resources', [...resources, ...templates]),
    ...section('Prompts', prompts),
  ];
}

export async function list(slug: string | undefined, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  if (slug !== undefined) {
    const server = await api.send('GET /v1/projects/:pid/servers/:slug', { slug });
    if (options.json) return printJson(server);
    return print(...describe(server, await api.send('GET /v1/projects/:pid/servers/:slug/policy', { slug })));
  }
  const servers = await api.list('GET /v1/projects/:pid/servers');
  printList(options, servers, 'The project has no servers. `berth deploy` adds one.', {
    SERVER: (server) => server.slug,
    VERSION: ({ version }) => version,
    TOOLS: ({ tools }) => tools.length,
    ACCESS: ({ auth }) => (auth === 'none' ? 'public' : 'token'),
    ...(servers.some((server) => troublesOf(server).length > 0) && {
      STATUS: (server: Server) => troublesOf(server).join(', ') || 'live',
    }),
    URL: ({ url }) => url,
  });
}
