import { Button, Group, Stack } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client.ts';
import { ProblemAlert } from './problem-alert.tsx';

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
  children?: ReactNode;
}

/** The API does the validating: what it says of a field is shown at that field, and the rest above the button. */
export function Form<Values extends object, Result>(props: Props<Values, Result>) {
  const { form, action, onDone, submit, outcome, aside, isDangerous, isDisabled, children } = props;
  const mutation = useMutation({ mutationFn: action, gcTime: 0 });

  function fieldErrorsIn(error: unknown): [string, string][] {
    return (error instanceof ApiError ? error.errors : []).flatMap(({ field = '', message }) => {
      const name = field.split(/[.[\]]/).find((part) => Object.hasOwn(form.values, part));
      return name ? [[name, message.charAt(0).toUpperCase() + message.slice(1)]] : [];
    });
  }

  const onSubmit = form.onSubmit((values) =>
    mutation
      .mutateAsync(values)
      .then(onDone, (error: unknown) => form.setErrors(Object.fromEntries(fieldErrorsIn(error)))),
  );

  if (outcome && mutation.isSuccess) return outcome(mutation.data);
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
