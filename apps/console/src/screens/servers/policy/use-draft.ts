import type { Diagnostic, Policy, PolicyProposal } from '@berth/contracts';
import { applyEdit, isSame, type PolicyEdit, tidy } from '@berth/server-model';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { ApiError, hasStatus, ignoreLostReply } from '../../../api/errors.ts';
import { useAction } from '../../../forms/use-action.ts';
import { useProject } from '../../../session/project-scope.tsx';
import type { Problems } from './editor.ts';

/** The API names a rule by its place, which may change. So a problem is tied to the rule that was sent. */
function locate({ field = '', message }: Diagnostic, sent: Policy) {
  const [, list, place, rest = ''] = /^(rules|filters)\[(\d+)\]\.?(.*)/.exec(field) ?? [];
  const item: object | undefined = sent[list as 'rules' | 'filters']?.[Number(place)];
  return { item, field: item ? rest : field, message };
}

/** The edits to a policy that have not been saved, and what can be done with them. */
export function useDraft(slug: string, saved: Policy) {
  const { api, id } = useProject();
  const cache = useQueryClient();
  /** `proposed` is the time of the proposal that it began as. */
  const [edit, setEdit] = useState<PolicyEdit & { proposed?: string }>();
  const [refusal, setRefusal] = useState<{ error: Error; sent: Policy }>();
  const { from = saved, to: draft = saved } = edit ?? {};
  const { policy: merged, conflicts } = applyEdit({ from, to: draft }, saved);

  function change(to: Policy, proposed = edit?.proposed) {
    setEdit(isSame(tidy(from), tidy(to)) ? undefined : { from, to: tidy(to), proposed });
  }
  function discard() {
    setEdit(undefined);
    setRefusal(undefined);
  }
  const attempt = {
    onMutate: () => setRefusal(undefined),
    onError(error: Error, sent: Policy) {
      setRefusal({ error, sent });
      if (hasStatus(error, 409)) void cache.invalidateQueries();
    },
  };
  const trial = useAction({
    ...attempt,
    mutationFn: (body: Policy) => api.send('POST /v1/projects/:pid/servers/:slug/policy/try', { slug, body }),
  });
  const save = useAction({
    ...attempt,
    async mutationFn(to: Policy) {
      await api
        .send('PATCH /v1/projects/:pid/servers/:slug/policy', { slug, body: { from, to } })
        .catch(ignoreLostReply);
      if (!edit?.proposed) return;
      // A proposal that is saved as it is goes by itself. One that was edited does not.
      const { proposal } = await api.send('GET /v1/projects/:pid/servers/:slug/policy/proposal', { slug });
      if (proposal?.created_at === edit.proposed)
        await api.send('DELETE /v1/projects/:pid/servers/:slug/policy/proposal', { slug });
    },
  });

  const isSaved = save.isSuccess && !edit;
  // A name that the server lacks is allowed, since a later version may bring it. More often it is a slip.
  const afterSaving = useQuery({
    queryKey: ['projects', id, 'policy-warnings', slug, saved],
    queryFn: () => api.send('POST /v1/projects/:pid/servers/:slug/policy/try', { slug, body: saved }),
    enabled: isSaved,
  });

  const { error, sent = {} } = refusal ?? {};
  const located = (error instanceof ApiError ? error.errors : []).map((each) => locate(each, sent));
  const items = new Set<object | undefined>([...(draft.rules ?? []), ...(draft.filters ?? [])]);
  const isAtItems = located.length > 0 && located.every(({ item }) => item);
  const marked = located.some(({ item }) => items.has(item)) ? 'Correct what is marked in red.' : undefined;
  return {
    draft,
    from,
    merged,
    hasEdits: edit !== undefined,
    hasConflict: conflicts.length > 0 && !save.isPending,
    change,
    discard,
    load: ({ policy, created_at }: PolicyProposal) =>
      setEdit({ from: saved, to: tidy(policy), proposed: created_at }),
    keepMine: () => setEdit({ ...edit, from: saved, to: merged }),
    trial,
    isSaving: save.isPending,
    isSaved,
    warnings: (isSaved && afterSaving.data?.warnings) || [],
    // What was edited while the request was under way stays a draft.
    save: () =>
      save.mutate(draft, () =>
        setEdit((now) => (now?.to === draft ? undefined : now && { from: draft, to: now.to })),
      ),
    problem: isAtItems ? marked : hasStatus(error, 409) ? undefined : error?.message,
    problemsOf: (wanted: object): Problems => located.filter(({ item }) => item === wanted),
  };
}

export type Draft = ReturnType<typeof useDraft>;
