import { Checkbox, MultiSelect, Select, Textarea } from '@mantine/core';
import { type Json, listOf, numberOf, textOf } from '../../../api/json.ts';
import { formatValue } from '../../../display/format.ts';
import { JsonField } from './json-field.tsx';
import { NumberField } from './number-field.tsx';
import classes from './schema-form.module.css';
import { type Choice, choicesOf, resolve, typeOf } from './schema.ts';

export interface FieldProps {
  name: string;
  schema: Json;
  root: Json;
  isRequired: boolean;
  isNullable?: boolean;
  problem?: string;
  depth: number;
  value: unknown;
  onChange: (value: unknown) => void;
}

const YES_OR_NO = [true, false].map((value) => ({ value, label: String(value) }));

export function FieldLabel({ name, schema, isRequired }: FieldProps) {
  const hints = [textOf(schema.format) ?? textOf(typeOf(schema)), isRequired && 'required'];
  return (
    <>
      {textOf(schema.title) ?? name}
      <span className={classes.hint} aria-hidden>
        {hints.filter(Boolean).join(' · ')}
      </span>
    </>
  );
}

/** By position, since a choice may be of any JSON type. */
const optionsOf = (choices: Choice[]) => choices.map(({ label }, index) => ({ value: String(index), label }));
const optionFor = (choices: Choice[], value: unknown) =>
  String(choices.findIndex((choice) => JSON.stringify(choice.value) === JSON.stringify(value)));

function rangeOf({ minimum, maximum }: Json): string | undefined {
  // Zod bounds every integer by the largest safe one, which tells a person nothing.
  const [least, most] = [minimum, maximum]
    .map(numberOf)
    .map((bound) => (Math.abs(bound ?? 0) < 1e15 ? bound : undefined));
  if (least === undefined) return most === undefined ? undefined : `Up to ${most}`;
  return most === undefined ? `${least} or more` : `${least} to ${most}`;
}

/** Left out, a field with a default would be that default, which is not what an emptied field shows. */
export const isSentEmpty = ({ isRequired, schema }: FieldProps) =>
  isRequired || Array.isArray(schema.default);

/** An empty field is left out of the input, unless it is a text or a list that has a default. */
export function LeafField(props: FieldProps) {
  const { schema, root, isRequired, value, onChange } = props;
  const type = typeOf(schema);
  const common = {
    label: <FieldLabel {...props} />,
    description: textOf(schema.description),
    error: props.problem,
  };
  const byDefault =
    schema.default === undefined ? undefined : `Left out, so ${JSON.stringify(schema.default)}`;
  const input = { ...common, required: isRequired };

  const choices = choicesOf(schema) ?? (type === 'boolean' && !isRequired ? YES_OR_NO : undefined);
  if (choices) {
    const chosen = optionFor(choices, value);
    return (
      <Select
        {...input}
        placeholder={isRequired ? 'Choose' : (byDefault ?? 'Left out')}
        data={optionsOf(choices)}
        // Otherwise its input is read-only, and the browser lets a required one stay empty.
        searchable={isRequired || choices.length > 8}
        allowDeselect={!isRequired}
        value={chosen === '-1' ? null : chosen}
        onChange={(option) => onChange(option === null ? undefined : choices[Number(option)]?.value)}
      />
    );
  }
  const several = type === 'array' && choicesOf(resolve(schema.items, root));
  if (several) {
    return (
      <MultiSelect
        {...common}
        data={optionsOf(several)}
        value={listOf(value)
          .map((item) => optionFor(several, item))
          .filter((option) => option !== '-1')}
        onChange={(options) =>
          onChange(
            options.length > 0 || isSentEmpty(props)
              ? options.map((option) => several[Number(option)]?.value)
              : undefined,
          )
        }
      />
    );
  }
  if (type === 'boolean')
    return (
      <Checkbox {...common} checked={value === true} onChange={({ target }) => onChange(target.checked)} />
    );
  const bound = { ...input, value, onChange };
  if (type === 'number' || type === 'integer') {
    return (
      <NumberField {...bound} placeholder={byDefault ?? rangeOf(schema)} isInteger={type === 'integer'} />
    );
  }
  if (type !== 'string') return <JsonField {...bound} placeholder={byDefault ?? 'JSON'} />;
  return (
    <Textarea
      {...input}
      autosize
      maxRows={12}
      spellCheck={false}
      placeholder={textOf(listOf(schema.examples)[0])}
      value={formatValue(value)}
      onChange={({ target }) =>
        onChange(target.value || (typeof schema.default === 'string' ? '' : undefined))
      }
      onKeyDown={(event) => {
        // Most texts are one line, where Enter is expected to send. Shift and Enter adds a line.
        if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
        event.preventDefault();
        event.currentTarget.form?.requestSubmit();
      }}
    />
  );
}
