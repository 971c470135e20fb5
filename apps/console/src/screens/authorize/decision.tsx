import { Button, Group } from '@mantine/core';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import type { Action } from '../../forms/use-action.ts';

interface Props<Result> {
  decision: Action<Result, boolean>;
  /** Left out where refusing is all that can be done. */
  yes: string | undefined;
  no: string;
}

/** Neither button has the focus, so that a stray Enter decides nothing. */
export function Decision<Result>({
  decision: { mutate, isPending, variables, error },
  yes,
  no,
}: Props<Result>) {
  return (
    <>
      <ProblemAlert problem={error?.message} />
      <Group grow gap="xs">
        <Button
          variant="default"
          disabled={isPending}
          loading={isPending && !variables}
          onClick={() => mutate(false)}
        >
          {no}
        </Button>
        {yes && (
          <Button disabled={isPending} loading={isPending && variables} onClick={() => mutate(true)}>
            {yes}
          </Button>
        )}
      </Group>
    </>
  );
}
