import { Checkbox, Stack, Textarea, TextInput } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import classes from './secret-fields.module.css';

/** A spelling checker or a password manager would take the value elsewhere. */
const PRIVATE = { autoComplete: 'off', spellCheck: false, 'data-1p-ignore': true, 'data-lpignore': true };

interface Props {
  value: string;
  error: ReactNode;
  mayBeEmpty: boolean;
  onChange: (value: string) => void;
}

export function ValueField({ value, error, mayBeEmpty, onChange }: Props) {
  const [wantsLines, setWantsLines] = useState(false);
  const hasLines = value.includes('\n');

  /** A field of one line would turn each line break into a space. */
  function keepLines(event: SyntheticEvent<HTMLInputElement>, text: string) {
    if (!/[\r\n]/.test(text.trim())) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    setWantsLines(true);
    onChange(
      value.slice(0, selectionStart ?? 0) + text.replace(/\r\n?/g, '\n') + value.slice(selectionEnd ?? 0),
    );
  }
  const field = {
    label: 'Value',
    description: mayBeEmpty
      ? 'Leave it empty to keep the present one. Nobody can read it back.'
      : 'Nobody can read it back here, or through the API.',
    required: !mayBeEmpty,
    ...PRIVATE,
    value,
    error,
    onChange: (event: SyntheticEvent<{ value: string }>) => onChange(event.currentTarget.value),
  };
  return (
    <Stack gap={6}>
      {wantsLines ? (
        <Textarea rows={4} autoFocus classNames={{ input: classes.hidden }} {...field} />
      ) : (
        <TextInput
          type="password"
          {...field}
          onPaste={(event) => keepLines(event, event.clipboardData.getData('text'))}
          onDrop={(event) => keepLines(event, event.dataTransfer.getData('text'))}
          onBeforeInput={(event) => keepLines(event, event.data)}
        />
      )}
      <Checkbox
        size="xs"
        label={hasLines ? `It has ${value.trimEnd().split('\n').length} lines` : 'It has several lines'}
        checked={wantsLines}
        disabled={hasLines}
        onChange={() => setWantsLines(!wantsLines)}
      />
    </Stack>
  );
}
