import { Group, Stack } from '@mantine/core';
import { useState } from 'react';
import { type Json, objectOf } from '../../../api/json.ts';
import { Segments } from '../../../display/segments.tsx';
import { Hint, Muted } from '../../../display/text.tsx';
import { JsonField } from './json-field.tsx';
import { nameOfBranch } from './union.ts';
import { branchesOf, propertiesOf, resolve } from './schema.ts';
import { ObjectFields } from './schema-fields.tsx';

interface Props {
  schema: Json;
  value: Json;
  onChange: (value: Json) => void;
}

/** One input, as a form or as JSON. The JSON is not held to the schema, so that bad input can be tried. */
export function InputEditor({ schema: root, value, onChange }: Props) {
  const schema = resolve(root, root);
  const names = propertiesOf(schema, root).map(({ name }) => name);
  const isUnion = names.length === 0 && Boolean(schema.anyOf ?? schema.oneOf ?? schema.allOf);
  const shapes = branchesOf(schema, root).map(nameOfBranch).join(' | ');
  // A form would hide what its schema does not name, and send it all the same.
  const unnamed = Object.keys(value).filter((name) => value[name] !== undefined && !names.includes(name));
  const [mode, setMode] = useState(isUnion || unnamed.length > 0 ? 'JSON' : 'Form');
  const change = (changed: unknown) => onChange(objectOf(changed));
  return (
    <Stack gap="sm">
      <Group justify="space-between">
        <Hint fw={600}>Input</Hint>
        <Segments label="Edit the input as" data={['Form', 'JSON']} value={mode} onChange={setMode} />
      </Group>
      {mode === 'JSON' ? (
        <JsonField
          aria-label="Input as JSON"
          description={shapes && `One of: ${shapes}`}
          minRows={5}
          needsObject
          value={value}
          onChange={change}
        />
      ) : (
        <>
          <ObjectFields schema={schema} root={root} depth={0} value={value} onChange={change} />
          {(names.length === 0 || unnamed.length > 0) && (
            <Muted>
              {unnamed.length > 0
                ? `Also sent, from the JSON: ${unnamed.join(', ')}`
                : 'It names no arguments.'}
            </Muted>
          )}
        </>
      )}
    </Stack>
  );
}
