import { type Compose, invalid } from '@berth/contracts';
import { isVisibleTo } from '../../calls/apps.ts';
import { MemberView } from '../../calls/member-view.ts';
import type { LiveServer } from '../../servers/live-server.ts';

const some = (names: string[]) => names.slice(0, 10).join(', ');

function checkViewsOf(member: MemberView, others: MemberView[]): string[] {
  const { slug, manifest } = member.server;
  const onlyForViews = manifest.tools.filter((tool) => !isVisibleTo('model', tool)).map(({ name }) => name);
  const listing = (name: string) => others.find((other) => other.ownName('tools', name) !== undefined);
  const taken = onlyForViews.find((name) => member.appTools.has(name) && listing(name));
  if (taken)
    throw invalid(
      `compose.servers: "${slug}" is an MCP App. Its views call the tool "${taken}", and would reach that of "${listing(taken)?.server.slug}". Give that member a prefix.`,
    );
  const leftOut = onlyForViews.filter((name) => !member.isChosen('tools', name));
  const shared = [...member.appTools.keys()].filter(
    (name) => listing(name) ?? others.some(({ appTools }) => appTools.has(name)),
  );
  const cannot = `The views of "${slug}" cannot call these tools of theirs`;
  return [
    leftOut.length > 0 && `${cannot}, which are not chosen: ${some(leftOut)}.`,
    shared.length > 0 && `${cannot}, because another member has them too: ${some(shared)}.`,
  ].filter((warning) => warning !== false);
}

/** Checks at deploy that members' MCP Apps will work through the composed server. Returns the warnings. */
export function checkViews({ mode }: Compose, chosen: NonNullable<LiveServer['members']>): string[] {
  const members = chosen.map(({ server, choice }) => new MemberView(server, choice));
  return members
    .filter(({ views }) => views.size > 0)
    .flatMap((member) =>
      mode !== 'list'
        ? `Clients show a view only for a listed tool, so none of "${member.server.slug}" is shown in the mode ${mode}.`
        : checkViewsOf(
            member,
            members.filter((other) => other !== member),
          ),
    );
}
