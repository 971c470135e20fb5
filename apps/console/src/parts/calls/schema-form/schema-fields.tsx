import { Box, Button, Group, Stack } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { isObject, listOf, objectOf, textOf } from '../../../api/json.ts';
import { IconButton } from '../../../display/buttons.tsx';
import { Hint } from '../../../display/text.tsx';
import { FieldLabel, type FieldProps, LeafField } from './leaf-field.tsx';
import classes from './schema-form.module.css';
import { choicesOf, DEEPEST, propertiesOf, resolve, startingValue, typeOf } from './schema.ts';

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
}: Omit<FieldProps, 'name' | 'isRequired'>) {
  const values = objectOf(value);
  return propertiesOf(schema, root).map((field) => (
    <SchemaField
      key={field.name}
      {...field}
      root={root}
      depth={depth + 1}
      value={Object.hasOwn(values, field.name) ? values[field.name] : undefined}
      onChange={(changed) => onChange({ ...values, [field.name]: changed })}
    />
  ));
}

function ObjectField(props: FieldProps) {
  const { name, schema, root, isRequired, value, onChange } = props;
  const isGiven = isObject(value);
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

function ArrayField(props: FieldProps) {
  const { name, root, depth, isRequired, value, onChange } = props;
  const schema = resolve(props.schema.items, root);
  const items = listOf(value);
  // Some fields keep their own text, so they start afresh when the items move up.
  const [removals, setRemovals] = useState(0);
  function remove(index: number) {
    setRemovals(removals + 1);
    onChange(items.length > 1 || isRequired ? items.toSpliced(index, 1) : undefined);
  }
  return (
    <FieldGroup {...props}>
      {items.map((item, index) => (
        <Group key={`${removals} ${index}`} gap={6} align="flex-start" wrap="nowrap">
          <Box flex={1} miw={0}>
            <SchemaField
              name={`${name} ${index + 1}`}
              schema={schema}
              root={root}
              isRequired
              depth={depth + 1}
              value={item}
              onChange={(changed) => onChange(items.with(index, changed))}
            />
          </Box>
          <IconButton size="sm" aria-label={`Remove ${name} ${index + 1}`} onClick={() => remove(index)}>
            <IconX size={14} />
          </IconButton>
        </Group>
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

function SchemaField(props: FieldProps) {
  const { schema, root, depth } = props;
  const type = depth < DEEPEST && !choicesOf(schema) ? typeOf(schema) : undefined;
  if (type === 'object' && propertiesOf(schema, root).length > 0) return <ObjectField {...props} />;
  const isList = type === 'array' && isObject(schema.items) && !schema.prefixItems;
  return isList && !choicesOf(resolve(schema.items, root)) ? (
    <ArrayField {...props} />
  ) : (
    <LeafField {...props} />
  );
}
