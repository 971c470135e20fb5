import type { PolicyTool, ServerAccess } from '@berth/contracts';
import { settingsOf, withTools } from '@berth/server-model';
import { visible } from '@berth/ui-shared/visible-text';
import { Fieldset, Select, Stack, Textarea, TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { type Json, objectOf } from '../../../api/json.ts';
import { Hint } from '../../../display/text.tsx';
import { RadioField, WordsField } from '../../../forms/fields.tsx';
import { ObjectFields, Removable } from '../../../parts/calls/schema-form/schema-fields.tsx';
import { choicesOf, resolve, startingValue, typeOf } from '../../../parts/calls/schema-form/schema.ts';
import { AudienceFields } from '../audience-fields.tsx';
import { DraftForm } from './draft-form.tsx';
import { type Editor, labelsIn, unlessEmpty } from './editor.ts';

const OFFERED_TO = {
  all: { label: 'Everyone', meaning: 'All who may use the server.' },
  some: { label: 'Only these', meaning: 'It is hidden from everyone else.' },
  none: { label: 'Nobody', meaning: 'It is hidden, and cannot be called by any way in.' },
};

interface FixedProps {
  tool: PolicyTool;
  value: Json;
  onChange: (value: Json) => void;
}

function FixedFields({ tool, value, onChange }: FixedProps) {
  const root = objectOf(tool.definitions);
  const schemaOf = (name: string) => resolve(tool.arguments[name], root);
  /** An empty text is a value too. Any other empty field must be filled in. */
  const isText = (name: string) => typeOf(schemaOf(name)) === 'string' && !choicesOf(schemaOf(name));
  const set = (name: string, given: unknown) =>
    onChange({ ...value, [name]: given === undefined && isText(name) ? '' : given });
  const unset = (name: string) =>
    onChange(Object.fromEntries(Object.entries(value).filter(([each]) => each !== name)));
  const free = Object.keys(tool.arguments).filter((name) => !Object.hasOwn(value, name));
  return (
    <Fieldset legend="Fixed arguments" p="sm" miw={0}>
      <Stack gap="xs">
        <Hint>
          They leave the tool’s schema, and no caller can override them. Anyone who can read the policy sees
          them.
        </Hint>
        {Object.keys(value).map((name) => (
          <Removable key={name} label={`Let callers give ${name}`} onRemove={() => unset(name)}>
            <ObjectFields
              schema={{
                properties: { [name]: tool.arguments[name] },
                required: isText(name) ? [] : [name],
              }}
              root={root}
              depth={0}
              value={value}
              onChange={(changed) => set(name, objectOf(changed)[name])}
            />
          </Removable>
        ))}
        <Select
          // It starts empty again after each choice.
          key={free.length}
          aria-label="Fix an argument"
          placeholder={free.length > 0 ? 'Choose an argument to fix' : 'It has no other arguments'}
          size="xs"
          searchable
          disabled={free.length === 0}
          data={free}
          onChange={(name) => name !== null && set(name, startingValue(schemaOf(name), root))}
        />
      </Stack>
    </Fieldset>
  );
}

interface Props {
  editor: Editor;
  access: ServerAccess;
  tool: PolicyTool;
}

export function ToolForm({ editor, access, tool }: Props) {
  const [settings, change] = useSetState(settingsOf(editor.draft, tool.name));
  const { hidden, allow, name = '', description = '', fixed = {}, labels = [] } = settings;
  const offeredTo = hidden ? 'none' : allow ? 'some' : 'all';
  const offer = (to: string) =>
    change(
      to === 'none'
        ? { hidden: true }
        : { hidden: undefined, allow: to === 'some' ? (allow ?? {}) : undefined },
    );
  return (
    <DraftForm onApply={() => editor.change(withTools(editor.draft, [[tool.name, settings]]))}>
      <RadioField label="Offered to" choices={OFFERED_TO} value={offeredTo} onChange={offer} />
      {allow && !hidden && (
        <AudienceFields access={access} value={allow} onChange={(named) => change({ allow: named })} />
      )}
      <TextInput
        label="Name for callers"
        description="Up to 64 letters, digits, _ and -. Rules go on using the tool’s own name."
        placeholder={visible(tool.name)}
        pattern="[\w\-]{1,64}"
        autoComplete="off"
        autoCapitalize="none"
        value={name}
        onChange={({ target }) => change({ name: target.value.trim() || undefined })}
      />
      <Textarea
        label="Description for callers"
        placeholder={visible(tool.description)}
        autosize
        minRows={2}
        maxRows={10}
        maxLength={10_000}
        value={description}
        onChange={({ target }) => change({ description: target.value || undefined })}
      />
      <WordsField
        label="Labels"
        description="Whether it reads private data, reads untrusted content, or sends data out. You can add your own."
        data={labelsIn(editor.draft)}
        value={labels}
        onChange={(words) =>
          change({ labels: unlessEmpty([...new Set(words.map((word) => word.toLowerCase()))]) })
        }
      />
      <FixedFields
        tool={tool}
        value={fixed}
        onChange={(values) => change({ fixed: Object.keys(values).length > 0 ? values : undefined })}
      />
    </DraftForm>
  );
}
