import { type ChangeEvent, type ReactNode, useState } from 'react';
import { pretty } from '../../../api/json.ts';

export interface TypedValueProps {
  /** Read once: the text is the person's from then on. */
  value: unknown;
  onChange: (value: unknown) => void;
  error?: ReactNode;
}

/** The props of a field whose text stands for a value. While the text has a problem, its form cannot be sent. */
export function useTypedValue(
  { value, onChange, error }: TypedValueProps,
  read: (text: string) => unknown,
  problemWith: (read: unknown) => string,
) {
  const [text, setText] = useState(() => pretty(value));
  const problemIn = (typed: string) => (typed.trim() === '' ? '' : problemWith(read(typed)));

  function change({ currentTarget }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) {
    const problem = problemIn(currentTarget.value);
    setText(currentTarget.value);
    currentTarget.setCustomValidity(problem);
    if (!problem) onChange(read(currentTarget.value));
  }
  return { value: text, error: problemIn(text) || error, onChange: change };
}
