import type { PlannedTool } from '@berth/contracts';
import type { ApiDocument } from './document.ts';
import { JSON_TYPE } from './media-types.ts';
import type { Operation } from './operations.ts';
import type { Warn } from './problems.ts';
import { HEADER_NAME } from './security.ts';
import { objectOf, textsOf } from './values.ts';

/** What to ask for, which is JSON if that is offered, and which headers to pass on. */
export function repliesOf(
  document: ApiDocument,
  { source }: Operation,
  warn: Warn,
): Pick<PlannedTool, 'accept' | 'replyHeaders'> {
  const replies = Object.entries(objectOf(source.responses)).map(([status, reply]) => ({
    status,
    reply: document.resolveOrSkip(reply),
  }));
  const successes = replies.filter(({ status }) => status.startsWith('2'));
  const offered = [
    ...(successes.length > 0 ? successes : replies.filter(({ status }) => status === 'default')).flatMap(
      ({ reply }) => Object.keys(objectOf(reply.content)),
    ),
    ...textsOf(source.produces ?? document.root.produces),
  ].filter((type) => /^[!-~]+\/[ -~]+$/.test(type));
  const json = offered.find((type) => JSON_TYPE.test(type) && !type.includes('*'));

  const declared = new Set(replies.flatMap(({ reply }) => Object.keys(objectOf(reply.headers))));
  if ([...declared].some((name) => /^set-cookie$/i.test(name)))
    warn('the Set-Cookie header of a reply is a credential, so it is not passed on');
  const headers = [...declared].filter((name) => HEADER_NAME.test(name) && !/^set-cookie$/i.test(name));
  return {
    accept: json ?? ([...new Set(offered)].join(', ') || undefined),
    replyHeaders: headers.length > 0 ? headers : undefined,
  };
}
