import { Textarea, type TextareaProps } from '@mantine/core';
import { isJsonObject, parseJson } from '../../../api/json.ts';
import { type TypedValueProps, useTypedValue } from './use-typed-value.ts';
import classes from './schema-form.module.css';

type Props = Omit<TextareaProps, keyof TypedValueProps> & TypedValueProps & { needsObject?: boolean };

export function JsonField({ needsObject, ...props }: Props) {
  const typed = useTypedValue(props, parseJson, (value) => {
    if (value === undefined) return 'This is not JSON. Keys and text go in double quotes.';
    return needsObject && !isJsonObject(value) ? 'This must be a JSON object.' : '';
  });
  return (
    <Textarea
      autosize
      minRows={2}
      maxRows={18}
      spellCheck={false}
      placeholder="JSON"
      classNames={{ input: classes.json }}
      {...props}
      {...typed}
    />
  );
}
