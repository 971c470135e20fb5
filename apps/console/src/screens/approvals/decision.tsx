import { Button, Group } from '@mantine/core';
import type { UseMutationResult } from '@tanstack/react-query';
import { ProblemAlert } from '../../forms/problem-alert.tsx';

interface Props {
  decision: UseMutationResult<unknown, Error, boolean>;
  /** Left out where refusing is all that can be done. */
  yes: string | undefined;
  no: string;
}

/** Neither button has the focus, so that a stray Enter decides nothing. */
export function Decision({ decision: { mutate, isPending, variables, error }, yes, no }: Props) {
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
