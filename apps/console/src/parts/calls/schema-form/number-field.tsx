import { isExactNumber } from '@berth/exact-json';
import { TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';
import { parseJson, pretty } from '../../../api/json.ts';

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  /** Read once: the text is the person's from then on. */
  value: unknown;
  onChange: (value: unknown) => void;
  isInteger: boolean;
}

/** Undefined unless it is a number. People write `+1`, `007` and `.5`, which JSON does not take. */
function numberIn(typed: string): unknown {
  const [, sign = '', digits = ''] = /^\+?(-?)(.*)$/.exec(typed.trim()) ?? [];
  const value = parseJson(
    sign +
      digits
        .replace(/^0+(?=\d)/, '')
        .replace(/^\./, '0.')
        .replace(/\.$/, ''),
  );
  return typeof value === 'number' || isExactNumber(value) ? value : undefined;
}

/** Plain text, because a number input rounds a large integer. While it is no number, its form cannot be sent. */
export function NumberField({ value, onChange, isInteger, ...props }: Props) {
  const [text, setText] = useState(() => pretty(value));
  function problemIn(typed: string): string {
    if (typed.trim() === '') return '';
    const number = numberIn(typed);
    if (number === undefined) return 'This is not a number. Write it as 1000 or 2.5.';
    return isInteger && !Number.isInteger(Number(pretty(number))) ? 'This must be a whole number.' : '';
  }
  return (
    <TextInput
      autoComplete="off"
      {...props}
      value={text}
      error={problemIn(text)}
      onChange={({ currentTarget }) => {
        const problem = problemIn(currentTarget.value);
        setText(currentTarget.value);
        currentTarget.setCustomValidity(problem);
        if (!problem) onChange(numberIn(currentTarget.value));
      }}
    />
  );
}
