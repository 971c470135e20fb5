import { type NavigateOptions, useSearchParams } from 'react-router';

type Changes = Record<string, string | undefined>;

/** For a change that is no step in the browser's history. */
export const IN_PLACE = { replace: true, preventScrollReset: true };

/** A copy with some parameters set, and those that are `undefined` removed. */
export function withChanges(params: URLSearchParams, changes: Changes): URLSearchParams {
  const changed = new URLSearchParams(params);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) changed.delete(name);
    else changed.set(name, value);
  }
  return changed;
}

/** What a view keeps in its URL. */
export function useUrlQuery() {
  const [params, setParams] = useSearchParams();
  return {
    params,
    text: (name: string) => params.get(name)?.trim() || undefined,
    oneOf: <T extends string>(name: string, known: readonly T[]) =>
      known.find((each) => each === params.get(name)),
    change: (changes: Changes, options?: NavigateOptions) => setParams(withChanges(params, changes), options),
  };
}
