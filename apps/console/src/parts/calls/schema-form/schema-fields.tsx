import { Box, Button, Checkbox, Group, NativeSelect, Stack } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { isJsonObject, type Json, listOf, objectOf, textOf } from '../../../api/json.ts';
import { IconButton } from '../../../display/buttons.tsx';
import { Hint } from '../../../display/text.tsx';
import { FieldLabel, type FieldProps, isSentEmpty, LeafField } from './leaf-field.tsx';
import classes from './schema-form.module.css';
import {
  branchesOf,
  choicesOf,
  DEEPEST,
  isNullable,
  propertiesOf,
  resolve,
  startingValue,
  typeOf,
} from './schema.ts';
import { fitsBranch, nameOfBranch } from './union.ts';

function FieldGroup({ children, ...field }: FieldProps & { children: ReactNode }) {
  return (
    <fieldset className={classes.group}>
      <legend>
        <FieldLabel {...field} />
      </legend>
      <Hint>{textOf(field.schema.description)}</Hint>
      <Stack gap="xs" className={classes.nested}>
        {children}
      </Stack>
    </fieldset>
  );
}

const SMALL = { variant: 'default', size: 'compact-xs', style: { alignSelf: 'flex-start' } };

export function ObjectFields({
  schema,
  root,
  depth,
  value,
  onChange,
  problems = {},
}: Omit<FieldProps, 'name' | 'isRequired'> & { problems?: Record<string, string> }) {
  const values = objectOf(value);
  return propertiesOf(schema, root).map((field) => (
    <SchemaField
      key={field.name}
      {...field}
      root={root}
      depth={depth + 1}
      problem={textOf(problems[field.name])}
      value={Object.hasOwn(values, field.name) ? values[field.name] : undefined}
      onChange={(changed) => onChange({ ...values, [field.name]: changed })}
    />
  ));
}

function ObjectField(props: FieldProps) {
  const { name, schema, root, isRequired, value, onChange } = props;
  const isGiven = isJsonObject(value);
  return (
    <FieldGroup {...props}>
      {(isGiven || isRequired) && <ObjectFields {...props} />}
      {!isRequired && (
        <Button
          {...SMALL}
          onClick={() => onChange(isGiven ? undefined : objectOf(startingValue(schema, root)))}
        >
          {isGiven ? 'Leave out' : 'Set'} {name}
        </Button>
      )}
    </FieldGroup>
  );
}

export const Removable = (props: { label: string; onRemove: () => void; children: ReactNode }) => (
  <Group gap={6} align="flex-start" wrap="nowrap">
    <Box flex={1} miw={0}>
      {props.children}
    </Box>
    <IconButton size="sm" aria-label={props.label} onClick={props.onRemove}>
      <IconX size={14} />
    </IconButton>
  </Group>
);

function ArrayField(props: FieldProps) {
  const { name, root, depth, value, onChange } = props;
  const schema = resolve(props.schema.items, root);
  const items = listOf(value);
  // Some fields keep their own text, so they start afresh when the items move up.
  const [removals, setRemovals] = useState(0);
  function remove(index: number) {
    setRemovals(removals + 1);
    onChange(items.length > 1 || isSentEmpty(props) ? items.toSpliced(index, 1) : undefined);
  }
  return (
    <FieldGroup {...props}>
      {items.map((item, index) => (
        <Removable
          key={`${removals} ${index}`}
          label={`Remove ${name} ${index + 1}`}
          onRemove={() => remove(index)}
        >
          <SchemaField
            name={`${name} ${index + 1}`}
            schema={schema}
            root={root}
            isRequired
            isNullable={isNullable(props.schema.items, root)}
            depth={depth + 1}
            value={item}
            onChange={(changed) => onChange(items.with(index, changed))}
          />
        </Removable>
      ))}
      <Button
        {...SMALL}
        leftSection={<IconPlus size={12} />}
        onClick={() => onChange([...items, startingValue(schema, root)])}
      >
        Add to {name}
      </Button>
    </FieldGroup>
  );
}

function UnionField({ branches, ...props }: FieldProps & { branches: Json[] }) {
  const { name, root, isRequired, value, onChange } = props;
  const [chosen, setChosen] = useState(() => branches.findIndex((branch) => fitsBranch(branch, value)));
  const branch = branches[chosen];
  function choose(index: number) {
    const next = branches[index];
    setChosen(index);
    onChange(next && startingValue(next, root));
  }
  // A value that fits no branch is shown as it is.
  if (!branch && value !== undefined) return <LeafField {...props} />;
  return (
    <FieldGroup {...props}>
      <NativeSelect
        aria-label={`Kind of ${name}`}
        size="xs"
        required={isRequired}
        data={[
          {
            value: '',
            label: `${isRequired ? 'Choose' : 'Left out. Or'}: ${branches.map(nameOfBranch).join(' | ')}`,
          },
          ...branches.map((each, index) => ({ value: String(index), label: nameOfBranch(each) })),
        ]}
        value={branch ? String(chosen) : ''}
        onChange={({ target }) => choose(target.value ? Number(target.value) : -1)}
      />
      {branch && <ShapedField key={chosen} {...props} schema={branch} depth={props.depth + 1} isRequired />}
    </FieldGroup>
  );
}

function SchemaField(props: FieldProps) {
  const { name, schema, root, isRequired, value, onChange } = props;
  const isNull = value === null;
  if (!(props.isNullable || isNull) || choicesOf(schema)?.some((choice) => choice.value === null))
    return <ShapedField {...props} />;
  const { default: _default, ...withoutDefault } = schema;
  return (
    <Stack gap={6}>
      {isNull ? <FieldGroup {...props}>{null}</FieldGroup> : <ShapedField {...props} />}
      <Checkbox
        size="xs"
        label={`Send null for ${name}`}
        checked={isNull}
        onChange={() => onChange(isNull ? startingValue(withoutDefault, root, isRequired) : null)}
      />
    </Stack>
  );
}

function ShapedField(props: FieldProps) {
  const { schema, root, depth } = props;
  const branches = depth < DEEPEST ? branchesOf(schema, root) : [];
  if (branches.length > 0) return <UnionField {...props} branches={branches} />;
  const type = depth < DEEPEST && !choicesOf(schema) ? typeOf(schema) : undefined;
  if (type === 'object' && propertiesOf(schema, root).length > 0) return <ObjectField {...props} />;
  const isList = type === 'array' && isJsonObject(schema.items) && !schema.prefixItems;
  return isList && !choicesOf(resolve(schema.items, root)) ? (
    <ArrayField {...props} />
  ) : (
    <LeafField {...props} />
  );
}
