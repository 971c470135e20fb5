import { isExactNumber } from '@berth/exact-json';
import { TextInput, type TextInputProps } from '@mantine/core';
import { parseJson, pretty } from '../../../api/json.ts';
import { type TypedValueProps, useTypedValue } from './use-typed-value.ts';

type Props = Omit<TextInputProps, keyof TypedValueProps> & TypedValueProps & { isInteger: boolean };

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

/** Plain text, because a number input rounds a large integer. */
export function NumberField({ isInteger, ...props }: Props) {
  const typed = useTypedValue(props, numberIn, (number) => {
    if (number === undefined) return 'This is not a number. Write it as 1000 or 2.5.';
    return isInteger && !Number.isInteger(Number(pretty(number))) ? 'This must be a whole number.' : '';
  });
  return <TextInput autoComplete="off" {...props} {...typed} />;
}
