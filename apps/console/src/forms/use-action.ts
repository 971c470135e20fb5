import { useMutation, type UseMutationOptions } from '@tanstack/react-query';
import { useRef } from 'react';

function onClick(event: MouseEvent): void {
  if (event.detail === 1) removeEventListener('click', onClick, true);
  if (event.detail <= 1) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Drops the rest of a double click, which would press whatever has come under the pointer since the first. */
export const ignoreSecondClick = () => addEventListener('click', onClick, true);

/** `useMutation`, for everything that a person starts: it acts once, however fast it is pressed again. */
export function useAction<Result, Input = void>(options: UseMutationOptions<Result, Error, Input>) {
  const { mutateAsync, ...mutation } = useMutation(options);
  // `isPending` changes only with the next render, and a second press can come before that.
  const isRunning = useRef(false);

  /** A failure is not thrown, but becomes `error`. */
  function mutate(input: Input, onDone?: (result: Result) => unknown): void {
    if (isRunning.current) return;
    isRunning.current = true;
    ignoreSecondClick();
    void mutateAsync(input)
      .then(onDone, () => {})
      .finally(() => (isRunning.current = false));
  }
  return { ...mutation, mutate };
}

export type Action<Result, Input> = ReturnType<typeof useAction<Result, Input>>;
