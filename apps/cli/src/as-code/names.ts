import type { Audience, Policy, ServerUser } from '@berth/contracts';
import { type ProjectApi, unlessStatus } from '../api/client.ts';
import { CliError } from '../errors.ts';

type Known = Pick<ServerUser, 'kind' | 'id' | 'name'>;
type Translate = (list: keyof Audience, entry: string) => string[];

/** Every list of groups, people or tokens in a policy, translated. */
function translated(policy: Policy, translate: Translate): Policy {
  const each = <Lists extends Audience>(lists: Lists | undefined) => {
    if (!lists) return undefined;
    const names = (['groups', 'people', 'tokens'] as const).filter((list) => lists[list]);
    const entries = names.map((list) => [
      list,
      [...new Set(lists[list]?.flatMap((entry) => translate(list, entry)))],
    ]);
    return { ...lists, ...Object.fromEntries(entries) } as Lists;
  };
  return {
    ...policy,
    allow: each(policy.allow),
    tools:
      policy.tools &&
      Object.fromEntries(
        Object.entries(policy.tools).map(([name, tool]) => [name, { ...tool, allow: each(tool.allow) }]),
      ),
    rules: policy.rules?.map((rule) => ({ ...rule, approvers: each(rule.approvers) })),
  };
}

const isSame = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
const isUnlisted = (id: string) => id === 'operator' || /^external-.+ \S+$/.test(id);

/** Policies hold ids, which differ between projects. A file has people's addresses and tokens' names. */
export class Names {
  constructor(
    private readonly groups: string[],
    private readonly known: Known[],
  ) {}

  /** Only an owner may list the members. Anyone else learns of them from who can use `server`. */
  static async load(api: ProjectApi, server: string | undefined): Promise<Names> {
    const [groups, access, members = []] = await Promise.all([
      api.list('GET /v1/tenants/:tid/groups'),
      server ? api.send('GET /v1/projects/:pid/servers/:slug/access', { slug: server }) : undefined,
      api.list('GET /v1/tenants/:tid/members').catch(unlessStatus(403)),
    ]);
    const people = members.map(({ id, email }): Known => ({ kind: 'person', id, name: email }));
    const known = new Map([...people, ...(access?.users ?? [])].map((each) => [each.id, each]));
    return new Names(
      groups.map(({ name }) => name),
      [...known.values()],
    );
  }

  #named(list: keyof Audience, name: string): Known[] {
    return this.known.filter((each) =>
      list === 'tokens'
        ? each.kind === 'token' && each.name === name
        : each.kind === 'person' && isSame(each.name, name),
    );
  }

  /** For a file. A token that is gone is left out, since nobody can use it. */
  withNames(policy: Policy, warn: (text: string) => void): Policy {
    return translated(policy, (list, id) => {
      if (list === 'groups' || isUnlisted(id)) return [id];
      const name = this.known.find((each) => each.id === id)?.name;
      if (name === undefined) return list === 'tokens' ? [] : [id];
      if (this.#named(list, name).length === 1) return [name];
      warn(
        `Several tokens are named "${name}", so the file has the id of one, which no other project knows.`,
      );
      return [id];
    });
  }

  /** For the API. A token that this project lacks is left out, which only ever lets fewer in. */
  withIds(policy: Policy, warn: (text: string) => void): Policy {
    return translated(policy, (list, entry) => {
      if (list === 'groups') return [this.group(entry)];
      if (isUnlisted(entry) || this.known.some(({ id }) => id === entry)) return [entry];
      const [found, another] = this.#named(list, entry);
      if (another)
        throw new CliError(`Several tokens are named "${entry}". Revoke the others, or give its id.`);
      if (found) return [found.id];
      if (list === 'people' && !entry.includes('@')) return [entry];
      if (list === 'people')
        throw new CliError(`${entry} is no member with a role in this project.`, 'not_found');
      const name = entry.startsWith('berth_') ? 'of one of those names' : `"${entry}"`;
      warn(`This project has no token ${name}, so it is left out. Apply again once there is one.`);
      return [];
    });
  }

  group(given: string): string {
    const name = this.groups.find((each) => isSame(each, given));
    if (name) return name;
    throw new CliError(
      `There is no group "${given}". An owner makes it with \`berth groups set\`.`,
      'not_found',
    );
  }

  /** For when people and tokens cannot be looked up yet. */
  checkGroups(policy: Policy): void {
    translated(policy, (list, entry) => [list === 'groups' ? this.group(entry) : entry]);
  }
}
