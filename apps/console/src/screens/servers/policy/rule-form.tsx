import type { Approvers, Rule, ServerAccess } from '@berth/contracts';
import { Checkbox, Fieldset, Stack, Textarea, TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { Hint } from '../../../display/text.tsx';
import { RadioField } from '../../../forms/fields.tsx';
import { AudienceFields } from '../audience-fields.tsx';
import { ConditionField } from './condition-field.tsx';
import { DraftForm, ToolsField } from './draft-form.tsx';
import { type Editor, labelsIn, unlessEmpty } from './editor.ts';

export const OUTCOMES = {
  deny: { label: 'Deny', meaning: 'The call is refused.', color: 'var(--red)' },
  approve: {
    label: 'Ask a person',
    meaning: 'The call waits until someone approves it.',
    color: 'var(--amber)',
  },
  allow: {
    label: 'Allow',
    meaning: 'The call runs, and later rules are passed over.',
    color: 'var(--green)',
  },
};

function tidyApprovers({ groups = [], people = [], caller }: Approvers = {}): Approvers | undefined {
  if (groups.length + people.length === 0 && !caller) return undefined;
  return { groups: unlessEmpty(groups), people: unlessEmpty(people), caller: caller || undefined };
}

interface Props {
  editor: Editor;
  access: ServerAccess;
  rule?: Rule;
  onApply: (rule: Rule) => void;
}

export function RuleForm({ editor, access, rule: given = { then: 'deny' }, onApply }: Props) {
  const [rule, change] = useSetState(given);
  const { name = '', tools, when = '', then, message = '', approvers = {} } = rule;
  const known = {
    tools: editor.tools.filter((tool) => tools?.includes(tool.name) ?? true),
    labels: labelsIn(editor.draft),
    groups: access.groups,
  };
  const refusal = editor.problemsOf(given).find(({ field }) => field === 'when');
  const apply = () =>
    onApply({
      name: name.trim() || undefined,
      tools,
      when: when.trim() || undefined,
      then,
      message: (then !== 'allow' && message.trim()) || undefined,
      approvers: then === 'approve' ? tidyApprovers(approvers) : undefined,
    });
  return (
    <DraftForm onApply={apply}>
      <TextInput
        label="Name"
        description="Optional. Traces and approvers show it."
        autoComplete="off"
        data-autofocus
        value={name}
        onChange={({ target }) => change({ name: target.value })}
      />
      <ToolsField editor={editor} value={tools} onChange={(chosen) => change({ tools: chosen })} />
      <ConditionField
        known={known}
        value={when}
        error={when === given.when ? refusal?.message : undefined}
        onChange={(cel) => change({ when: cel })}
      />
      <RadioField
        label="Then"
        choices={OUTCOMES}
        value={then}
        onChange={(outcome) => change({ then: outcome as Rule['then'] })}
      />
      {then !== 'allow' && (
        <Textarea
          label="Message"
          description={
            then === 'deny'
              ? 'The model is told this, so say what to do instead.'
              : 'The approver and the model see this.'
          }
          autosize
          maxRows={6}
          maxLength={2000}
          value={message}
          onChange={({ target }) => change({ message: target.value })}
        />
      )}
      {then === 'approve' && (
        <Fieldset legend="Approvers" variant="default" p="sm" miw={0}>
          <Stack gap="xs">
            <Hint>With no group or person, the project’s developers and owners decide.</Hint>
            <AudienceFields
              access={access}
              withoutTokens
              value={approvers}
              onChange={(named) => change({ approvers: { ...approvers, ...named } })}
            />
            <Checkbox
              label="The person who made the call may approve it"
              checked={approvers.caller ?? false}
              onChange={({ target }) => change({ approvers: { ...approvers, caller: target.checked } })}
            />
          </Stack>
        </Fieldset>
      )}
    </DraftForm>
  );
}
