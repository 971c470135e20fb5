import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runtimeOfCode, type ServerSettings } from '@berth/contracts';
import { inKeyOrder } from '@berth/exact-json';
import { openProject } from '../account/open-project.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { note, printJson, warn } from '../terminal/output.ts';
import { definitionsOf } from './definitions.ts';
import { defined, unlessEmpty } from './differences.ts';
import { type LiveProject, type LiveServer, readLiveProject } from './live-project.ts';
import { projectFileSchema } from './project-file.ts';
import { statedConnection, statedFunction, statedPolicy, statedSecret, statedSettings } from './stated.ts';
import { toYaml } from './yaml.ts';

const SCHEMA_FILE = 'berth-project.schema.json';
const KNOWN_KINDS = ['code', 'package', 'openapi', 'remote', 'composed'];

interface ExportOptions extends ClientOptions {
  output?: string;
  schema?: boolean;
}

function codeOf({ slug, source, upload }: LiveServer, settings: Partial<ServerSettings>) {
  if (!upload) return {};
  const { files, entry } = upload.needs_bundle ? upload : source;
  if (upload.needs_bundle)
    warn(
      `${slug} was bundled with its packages, so the file has the bundle. To read better, put \`path: <its folder>\` in place of its \`files\` and \`entry\`.`,
    );
  const paths = Object.keys(upload.binary_files);
  if (paths.length > 0)
    warn(
      `${slug} has files that are not text. To deploy it anew, \`berth apply\` needs them in the folder ${slug}, beside the file.`,
    );
  const binary_files = unlessEmpty(Object.fromEntries(paths.map((path) => [path, `${slug}/${path}`])));
  const usual = runtimeOfCode({ ...settings, runtime: undefined, files, entry, binary_files });
  const runtime = settings.runtime ?? 'isolate';
  return { runtime: runtime === usual ? undefined : runtime, entry, binary_files, files };
}

export function serverOf(server: LiveServer, live: LiveProject) {
  const { slug, kind, source, package: installed } = server;
  if (!KNOWN_KINDS.includes(kind))
    throw new CliError(`Nothing was exported, because this CLI cannot write ${slug}, whose kind is ${kind}.`);
  const settings = statedSettings(
    slug,
    server.settings,
    (name) => live.connections.get(name)?.type === 'oauth',
  );
  const { package: asked, openapi, ...others } = settings;
  return {
    // So that another project gets what this one runs.
    package: asked && {
      ...asked,
      version: asked.type === 'oci' ? asked.version : (installed?.version ?? asked.version),
    },
    ...others,
    vars: unlessEmpty(source.vars),
    policy: unlessEmpty(
      statedPolicy(live.names.withNames(server.policy, (text) => warn(`${slug}: ${text}`))),
    ),
    openapi: openapi && { ...openapi, document: Object.values(source.files)[0] },
    definitions: definitionsOf(server),
    ...codeOf(server, settings),
  };
}

const section = <Item>(items: Map<string, Item>, stated: (item: Item) => object) =>
  inKeyOrder(Object.fromEntries([...items].map(([name, item]) => [name, stated(item)])));

export async function exportProject(options: ExportOptions): Promise<void> {
  if (options.schema) return printJson(projectFileSchema());
  const live = await readLiveProject(await openProject(options));
  const file = defined({
    secrets: section(live.secrets, statedSecret),
    connections: section(live.connections, statedConnection),
    functions: section(live.functions, statedFunction),
    servers: section(live.servers, (server) => serverOf(server, live)),
  });
  const { output, json } = options;
  if (output === undefined) return json ? printJson(file) : void process.stdout.write(toYaml(file));

  const schema = join(dirname(output), SCHEMA_FILE);
  writeFileSync(schema, `${JSON.stringify(projectFileSchema(), null, 2)}\n`);
  writeFileSync(
    output,
    /\.jsonc?$/i.test(output)
      ? `${JSON.stringify({ $schema: `./${SCHEMA_FILE}`, ...file }, null, 2)}\n`
      : `# yaml-language-server: $schema=./${SCHEMA_FILE}\n${toYaml(file)}`,
  );
  if (json) printJson({ file: output, schema });
  else note(`Wrote ${output} and ${schema}. \`berth apply ${output}\` makes a project what it says.`);
}
