import { Button, Group, Stack } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { ReactNode } from 'react';
import { ApiError, ReplyLost } from '../api/errors.ts';
import { Notice } from '../display/notice.tsx';
import { ProblemAlert } from './problem-alert.tsx';
import { useAction } from './use-action.ts';

interface Props<Values, Result> {
  form: UseFormReturnType<Values>;
  action: (values: Values) => Promise<Result>;
  /** Called once the views show the change. */
  onDone?: (result: Result) => unknown;
  submit: string;
  /** Replaces the form once it has succeeded. */
  outcome?: (result: Result) => ReactNode;
  /** Beside the button. Without it, the button is as wide as the form. */
  aside?: ReactNode;
  isDangerous?: boolean;
  isDisabled?: boolean;
  /** It cannot be sent again once it has succeeded, as while its dialog fades. */
  isOnce?: boolean;
  children?: ReactNode;
}

/** The API does the validating: what it says of a field is shown at that field, and the rest above the button. */
export function Form<Values extends object, Result>(props: Props<Values, Result>) {
  const { form, action, onDone, submit, outcome, aside, isDangerous, isDisabled, isOnce, children } = props;
  const mutation = useAction({
    mutationFn: action,
    onError: (error) => form.setErrors(Object.fromEntries(fieldErrorsIn(error))),
    gcTime: 0,
  });

  function fieldErrorsIn(error: unknown): [string, string][] {
    return (error instanceof ApiError ? error.errors : []).flatMap(({ field = '', message }) => {
      const name = field.split(/[.[\]]/).find((part) => Object.hasOwn(form.values, part));
      return name ? [[name, message.charAt(0).toUpperCase() + message.slice(1)]] : [];
    });
  }

  const wasSent = isOnce && mutation.isSuccess;
  const onSubmit = form.onSubmit((values) => {
    if (!wasSent) mutation.mutate(values, onDone);
  });

  if (outcome && mutation.isSuccess) return outcome(mutation.data);
  if (mutation.error instanceof ReplyLost) {
    return (
      <Notice tone="warning" title={mutation.error.message}>
        {outcome && 'What it held cannot be shown again. If you need that, make another.'}
      </Notice>
    );
  }
  return (
    <form onSubmit={onSubmit}>
      <Stack>
        {children}
        {fieldErrorsIn(mutation.error).length === 0 && <ProblemAlert problem={mutation.error?.message} />}
        <Group justify="flex-end" gap="xs">
          {aside}
          <Button
            type="submit"
            color={isDangerous ? 'red.9' : undefined}
            fullWidth={aside === undefined}
            disabled={isDisabled}
            loading={mutation.isPending}
          >
            {submit}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
