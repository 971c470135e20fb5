import type { BodyOf } from '@berth/api-client';
import type { OwnChange } from '@berth/contracts';
import { useState } from 'react';
import { newTraceId } from '../../api/client.ts';
import { ApiError, hasCode, NOT_MADE, ReplyLost } from '../../api/errors.ts';
import { useProject } from '../../session/project-scope.tsx';
import type { ServerUpload } from './upload.ts';

export interface Live {
  slug: string;
  revision: string;
}

/** Someone else has deployed, rolled back or deleted what a deploy was to replace. */
export class DeployConflict extends ApiError {
  constructor(
    message: string,
    /** Lets the next deploy replace what is there now. */
    readonly accept: () => void,
  ) {
    super(409, message);
  }
}

interface Target<Item> {
  list: () => Promise<Item[]>;
  isMadeBy: (item: Item, change: OwnChange) => boolean;
  /** What the page was opened to edit. */
  opened: Live | undefined;
}

type Send<Deployed> = (traceId: string, replaces: string | null) => Promise<Deployed>;

/** Lets a deploy replace only what was live when the page opened, or what the page has made live since. */
function useRevisions<Item extends Live>({ list, isMadeBy, opened }: Target<Item>) {
  const { api } = useProject();
  const [revisions] = useState(async () => {
    // If the list fails, a deploy under a name that is taken asks first.
    const all = [...(await list().catch(() => [])), ...(opened ? [opened] : [])];
    return new Map<string, string | null>(all.map(({ slug, revision }) => [slug, revision]));
  });
  const remember = ({ slug, revision }: Live) => void revisions.then((known) => known.set(slug, revision));

  async function deploy<Deployed extends Live & { dry_run?: boolean }>(slug: string, send: Send<Deployed>) {
    const known = await revisions;
    const [traceId, replaces] = [newTraceId(), known.get(slug) ?? null];
    try {
      const deployed = await send(traceId, replaces).catch((error: unknown) => {
        if (!hasCode(error, NOT_MADE)) throw error;
        // The first may still be building. Of two that replace one revision, only one can go live.
        return send(traceId, replaces);
      });
      if (!deployed.dry_run) known.set(slug, deployed.revision);
      return deployed;
    } catch (error) {
      const isLost = error instanceof ReplyLost;
      if (!isLost && !hasCode(error, 'changed_meanwhile')) throw error;
      const change = isLost ? error.change : await api.changeOf(traceId);
      const live = (await list().catch(() => undefined))?.find((item) => item.slug === slug);
      if (change && live && isMadeBy(live, change)) known.set(slug, live.revision);
      if (change) throw new ReplyLost(change);
      const what = live ? 'has been deployed or rolled back' : 'has been deleted';
      throw new DeployConflict(`${slug} ${what} since you opened this page.`, () =>
        known.set(slug, live?.revision ?? null),
      );
    }
  }
  return { deploy, remember };
}

/** `progress` holds the lines that a running deploy has reported so far. */
export function useServerDeploy(opened: Live | undefined) {
  const { api } = useProject();
  const [progress, setProgress] = useState<string[]>([]);
  const onProgress = (line: string) => setProgress((lines) => [...lines, line]);
  const { deploy, remember } = useRevisions({
    opened,
    list: () => api.list('GET /v1/projects/:pid/servers'),
    isMadeBy: ({ version }, { details }) => version === details.version,
  });
  const send = (body: ServerUpload) =>
    deploy(body.slug, (traceId, replaces) =>
      api.change(traceId, 'POST /v1/projects/:pid/servers', {
        body: { ...body, replaces },
        timeout: false,
        onProgress,
      }),
    ).finally(() => setProgress([]));
  return { deploy: send, progress, remember };
}

export function useFunctionDeploy(opened: Live | undefined) {
  const { api } = useProject();
  const { deploy } = useRevisions({
    opened,
    list: () => api.list('GET /v1/projects/:pid/functions'),
    isMadeBy: ({ key_id }, { details }) => key_id === details.key_id,
  });
  return (body: BodyOf<'POST /v1/projects/:pid/functions'>) =>
    deploy(body.slug, (traceId, replaces) =>
      api.change(traceId, 'POST /v1/projects/:pid/functions', {
        body: { ...body, replaces },
        timeout: false,
      }),
    );
}
