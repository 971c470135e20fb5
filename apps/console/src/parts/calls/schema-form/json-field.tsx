import { Textarea, type TextareaProps } from '@mantine/core';
import { useState } from 'react';
import { isObject, parseJson, pretty } from '../../../api/json.ts';
import classes from './schema-form.module.css';

interface Props extends Omit<TextareaProps, 'value' | 'onChange'> {
  /** Read once: the text is the person's from then on. */
  value: unknown;
  onChange: (value: unknown) => void;
  needsObject?: boolean;
}

/** While its text is not JSON, the form around it cannot be sent. */
export function JsonField({ value, onChange, needsObject, ...props }: Props) {
  const [text, setText] = useState(() => pretty(value));
  function problemIn(typed: string): string {
    if (typed.trim() === '') return '';
    const parsed = parseJson(typed);
    if (parsed === undefined) return 'This is not JSON. Keys and text go in double quotes.';
    return needsObject && !isObject(parsed) ? 'This must be a JSON object.' : '';
  }
  return (
    <Textarea
      autosize
      minRows={2}
      maxRows={18}
      spellCheck={false}
      placeholder="JSON"
      classNames={{ input: classes.json }}
      {...props}
      value={text}
      error={problemIn(text)}
      onChange={({ currentTarget }) => {
        const problem = problemIn(currentTarget.value);
        setText(currentTarget.value);
        currentTarget.setCustomValidity(problem);
        if (!problem) onChange(parseJson(currentTarget.value));
      }}
    />
  );
}
