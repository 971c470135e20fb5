import type { Server } from '@berth/contracts';
import { Tag, When } from '../../display/cells.tsx';
import { formatExactTime } from '../../display/format.ts';
import { Notice } from '../../display/notice.tsx';

export const STATUS_TAGS = {
  live: null,
  paused: <Tag color="var(--amber)">Paused</Tag>,
  failing: <Tag color="var(--red)">Not answering</Tag>,
  partial: <Tag color="var(--amber)">Partly unavailable</Tag>,
};

const MEMBER_PROBLEMS = {
  missing: 'is missing, so nothing of it is offered here. Deploy it again, or take it out of this server.',
  paused: 'is paused, so its calls are refused.',
  failing: 'did not answer when it was last tried.',
};

export const ServerTags = ({ server: { paused, failure, members = [], auth } }: { server: Server }) => (
  <>
    {paused && STATUS_TAGS.paused}
    {failure && STATUS_TAGS.failing}
    {members.some(({ status }) => status === 'missing') ? (
      <Tag color="var(--amber)">Member missing</Tag>
    ) : (
      members.some(({ status }) => status !== 'live') && STATUS_TAGS.partial
    )}
    {auth === 'none' && <Tag>Public</Tag>}
  </>
);

/** What keeps a server from answering in full. */
export const ServerNotices = ({ server: { slug, paused, failure, members = [] } }: { server: Server }) => (
  <>
    {paused && (
      <Notice tone="warning">
        An operator has paused {slug}. New calls are refused until an operator resumes it.
      </Notice>
    )}
    {failure && (
      <Notice tone="failure" title="The remote server is not answering">
        {failure.message}
        <br />
        Last tried <When at={failure.at} format={formatExactTime} />.
      </Notice>
    )}
    {members.map(
      ({ slug: member, status }) =>
        status !== 'live' && (
          <Notice key={member} tone="warning">
            The member <b>{member}</b> {MEMBER_PROBLEMS[status]}
          </Notice>
        ),
    )}
  </>
);
