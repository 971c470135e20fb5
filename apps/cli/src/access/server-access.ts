import type { Policy, ServerAccess } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { note, printList } from '../terminal/output.ts';
import { isNamed } from './groups.ts';

export interface AccessOptions extends ClientOptions {
  allow?: string[];
  disallow?: string[];
  everyone?: boolean;
  direct?: boolean;
}

type Allow = NonNullable<Policy['allow']>;

/** The list that it belongs in, and how it stands there. An error repeats nothing, since it may be a token. */
function entryFor(who: string, { groups, users }: ServerAccess, allow: Allow): [keyof Allow, string] {
  const group = groups.find((name) => isNamed(name, who));
  if (group) return ['groups', group];
  const user = users.find(({ id, kind, name }) => id === who || (kind === 'person' && isNamed(name, who)));
  if (user) return [user.kind === 'token' ? 'tokens' : 'people', user.id];
  const list = (['people', 'tokens'] as const).find((each) => allow[each]?.includes(who));
  if (list) return [list, who];
  throw new CliError(
    "--allow and --disallow take a group's name, the address of a member who has a role in this project, or a token's id.",
    'not_found',
  );
}

function changed(
  policy: Policy,
  known: ServerAccess,
  { allow = [], disallow = [], everyone, direct }: AccessOptions,
): Policy {
  if (everyone && allow.length + disallow.length > 0)
    throw new CliError('--everyone cannot go with --allow or --disallow.');
  if (!policy.allow && allow.length === 0 && disallow.length > 0)
    throw new CliError('It is open to all who reach it. Say with --allow who may use it.');
  const lists = { ...policy.allow };
  for (const who of [...allow, ...disallow]) {
    const [list, entry] = entryFor(who, known, policy.allow ?? {});
    lists[list] = [
      ...(lists[list] ?? []).filter((each) => each !== entry),
      ...(disallow.includes(who) ? [] : [entry]),
    ];
  }
  const isLimited = !everyone && (policy.allow !== undefined || allow.length > 0);
  return { ...policy, allow: isLimited ? lists : undefined, direct: direct ?? policy.direct };
}

export async function access(slug: string, options: AccessOptions): Promise<void> {
  const api = await openProject(options);
  const review = () => api.send('GET /v1/projects/:pid/servers/:slug/access', { slug });
  if (
    [options.allow, options.disallow, options.everyone, options.direct].some((flag) => flag !== undefined)
  ) {
    const policy = await api.send('GET /v1/projects/:pid/servers/:slug/policy', { slug });
    await api.send('PATCH /v1/projects/:pid/servers/:slug/policy', {
      slug,
      body: { from: policy, to: changed(policy, await review(), options) },
    });
  }
  const { users, is_public, issuers } = await review();
  if (is_public) note('Anyone can use it, with no token.');
  if (issuers.length > 0) note(`It also takes the tokens of ${issuers.join(', ')}.`);
  printList(options, users, 'No member or token reaches this project.', {
    ID: ({ id }) => id,
    WHO: ({ kind, name }) => (kind === 'token' ? `token ${name}` : name),
    GROUPS: ({ groups }) => groups.join(', '),
    'CAN USE IT': ({ obstacle, direct, through }) =>
      obstacle ? `No. ${obstacle}` : direct ? 'Yes' : `Through ${through.join(', ')}`,
  });
}
