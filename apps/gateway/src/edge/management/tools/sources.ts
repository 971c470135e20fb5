import { DeployFunction, type FunctionSource, invalid, type JsonObject, Slug } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Scrubbers } from '../../../accounts/secrets/scrubbers.ts';
import type { OwnedProject } from '../../../core/owned-project.ts';
import { parsed } from '../../../core/problems.ts';
import { Deploys } from '../../../deploys/deploys.service.ts';
import { Kinds } from '../../../kinds/kinds.ts';
import { Functions } from '../../../servers/functions/functions.service.ts';
import { Servers } from '../../../servers/servers.service.ts';
import { Versions } from '../../../servers/versions.service.ts';
import { type ProjectCall, projectTool, type ToolGroup } from '../tool.ts';
import { unknownName } from '../unknown-name.ts';

const FUNCTION_FILE = 'function.ts';
const MOST_CHARACTERS = 40_000;

const Target = z.strictObject({ server: Slug.optional(), function: Slug.optional() });
const GetSource = Target.extend({
  version: z.int().positive().optional(),
  path: z.string().optional(),
  offset: z.int().min(0).optional(),
});
const Edit = z.strictObject({
  path: z.string().optional(),
  old: z.string().min(1).optional(),
  new: z.string(),
});
const EditSource = Target.extend({
  edits: z.array(Edit).max(200).default([]),
  vars: z.record(z.string(), z.string().nullable()).default({}),
  dry_run: z.boolean().default(false),
});

type EditSource = z.infer<typeof EditSource>;
type Files = Record<string, string>;

interface Source {
  files: Files;
  vars: Record<string, string>;
  settings: JsonObject;
  version?: number;
  entry?: string;
  args?: string[];
  binary_files?: string[];
}

function slugOf({ server, function: own }: z.infer<typeof Target>): string {
  const slug = server ?? own;
  if (slug === undefined || (server && own))
    throw invalid('Give the slug as one of `server` and `function`.');
  return slug;
}

function fileIn(files: Files, path: string | undefined, slug: string): [path: string, text: string] {
  const all = Object.entries(files);
  if (path === undefined && all.length !== 1)
    throw invalid(`path: give one of ${Object.keys(files).join(', ')}.`);
  const found = all.find(([each]) => each === (path ?? each));
  if (!found) throw unknownName(slug, 'file', path ?? '', Object.keys(files));
  return found;
}

/** As many whole files as fit. */
function fitting(files: Files) {
  let room = MOST_CHARACTERS;
  const { shown = [], other } = Object.groupBy(Object.entries(files), ([, { length }]) => {
    if (length > room) return 'other';
    room -= length;
    return 'shown';
  });
  const sizes = other?.map(([path, { length }]) => ({ path, characters: length }));
  return {
    files: Object.fromEntries(shown),
    ...(sizes && { other_files: sizes, next: 'Read those by `path`.' }),
  };
}

function edited(given: Files, edits: z.infer<typeof Edit>[], slug: string): Files {
  return edits.reduce((files, { path, old, new: replacement }, index) => {
    if (old === undefined) return { ...files, [path ?? fileIn(files, path, slug)[0]]: replacement };
    const [name, text] = fileIn(files, path, slug);
    const pieces = text.split(old);
    if (pieces.length !== 2)
      throw invalid(
        `edits.${index}.old: occurs ${pieces.length - 1} times in ${name}, and must occur once. Copy it exactly from get_source, with enough around it.`,
      );
    return { ...files, [name]: pieces.join(replacement) };
  }, given);
}

const withVars = ({ vars }: Source, changes: EditSource['vars']) =>
  Object.fromEntries(Object.entries({ ...vars, ...changes }).filter(([, value]) => value !== null));

/** Lets an agent fix what is deployed without writing it again. */
@Injectable()
export class SourceTools implements ToolGroup {
  readonly tools;

  constructor(
    private readonly servers: Servers,
    private readonly versions: Versions,
    private readonly functions: Functions,
    private readonly deploys: Deploys,
    private readonly kinds: Kinds,
    scrubbers: Scrubbers,
  ) {
    this.tools = [
      projectTool({
        name: 'get_source',
        description:
          "Returns a server's or a function's files, vars and settings. Read a large file by path and offset.",
        effect: 'reads',
        // The same permission as the REST routes that return source.
        permission: 'manage',
        input: GetSource,
        run: async ({ path, offset, version, ...target }, { project }) => {
          const { files, ...rest } = await this.#read(project, target, version);
          if (path === undefined && offset === undefined) return { ...rest, ...fitting(files) };
          const [name, whole] = fileIn(files, path, slugOf(target));
          // Before it is cut, since a cut could split a secret.
          const text = (await scrubbers.of(project)).text(whole);
          const end = (offset ?? 0) + MOST_CHARACTERS;
          return {
            files: { [name]: text.slice(offset, end) },
            ...(end < text.length && { next_offset: end }),
          };
        },
      }),
      projectTool({
        name: 'edit_source',
        description:
          'Redeploys a server or a function with small changes, and keeps all else. An edit replaces `old`, which must occur once; without `old` it writes the whole file. A var that is null is removed.',
        effect: 'destroys',
        input: EditSource,
        run: (input, call) =>
          input.function ? this.#editFunction(input, call) : this.#editServer(input, call),
      }),
    ];
  }

  async #read(project: OwnedProject, target: z.infer<typeof Target>, given?: number): Promise<Source> {
    const slug = slugOf(target);
    if (target.function) {
      if (given !== undefined) throw invalid('version: a function has only its live code. Leave it out.');
      const { code, vars, ...settings }: FunctionSource = await this.functions.source(project, slug);
      return { files: { [FUNCTION_FILE]: code }, vars, settings };
    }
    const version = given ?? (await this.servers.get(project, slug)).version;
    const { settings } = await this.versions.get(project, slug, String(version));
    return { version, ...(await this.versions.source(project, slug, String(version))), settings };
  }

  async #editFunction({ edits, vars, dry_run, ...target }: EditSource, { by, project }: ProjectCall) {
    const slug = slugOf(target);
    if (dry_run) throw invalid('dry_run: is only for a server. Leave it out.');
    // Read first, so that a deploy which comes between is refused and not undone.
    const { revision: replaces } = await this.functions.get(project, slug);
    const source = await this.#read(project, target);
    const [code, ...others] = Object.values(edited(source.files, edits, slug));
    if (others.length > 0) throw invalid(`edits: "${slug}" can have only one file.`);
    const request = { ...source.settings, slug, code, vars: withVars(source, vars), replaces };
    return await this.functions.deploy(by, project, parsed(DeployFunction, request));
  }

  async #editServer({ edits, vars, dry_run, ...target }: EditSource, { by, project, progress }: ProjectCall) {
    const slug = slugOf(target);
    const live = await this.servers.get(project, slug);
    const source = await this.#read(project, target, live.version);
    const kind = this.kinds.of(live);
    const refuse = (cause: string) => invalid(`"${slug}" ${cause}`);
    if (
      !kind.fromFiles ||
      (edits.length > 0 && Object.keys(source.files).length === 0 && !source.binary_files)
    )
      throw refuse('has no source of its own. Give deploy_server the settings that get_source shows.');
    if (source.binary_files?.length)
      throw refuse('has files that are not text, which an edit would lose. Deploy it from its folder.');
    if (source.args)
      throw refuse('was bundled with arguments, which an edit would lose. Deploy it from its folder.');
    const upload = { files: edited(source.files, edits, slug), entry: source.entry };
    const request = parsed(this.kinds.deployBody, {
      ...live.settings,
      ...kind.fromFiles(upload, live.settings),
      slug,
      vars: withVars(source, vars),
      replaces: live.revision,
      dry_run,
    });
    return await this.deploys.deploy(by, project, request, progress);
  }
}
