import type { Rule } from '@berth/contracts';
import {
  exceptionsTo,
  hasPreset,
  labelsToSuggest,
  missingLabels,
  type Preset,
  PRESETS,
  withPreset,
  withSuggestedLabels,
} from '@berth/ui-shared/policy-presets';
import { describeApprovers } from '@berth/ui-shared/policy-text';
import { visible } from '@berth/ui-shared/visible-text';
import { Code, Group, Text, UnstyledButton, VisuallyHidden } from '@mantine/core';
import { IconCheck, IconPlus } from '@tabler/icons-react';
import { PlainButton } from '../../../display/buttons.tsx';
import { Tag } from '../../../display/cells.tsx';
import { countOf } from '../../../display/format.ts';
import { Hint } from '../../../display/text.tsx';
import { namesIn } from '../audience-fields.tsx';
import { describeCondition, readCondition } from './conditions.ts';
import type { Editor } from './editor.ts';
import { OrderedList, ToolNames } from './ordered-list.tsx';
import classes from './policy.module.css';
import { OUTCOMES, RuleForm } from './rule-form.tsx';

/** Whether it takes every call that the later rule could match. */
const shadows = ({ tools, when }: Rule, later: Rule) =>
  !when && (!tools || (later.tools?.every((name) => tools.includes(name)) ?? false));

function LabelsOffer({ editor: { draft, change, tools, access } }: { editor: Editor }) {
  const lacking = tools.filter((tool) => labelsToSuggest(draft, tool).length > 0);
  if (!access || lacking.length === 0) {
    const caution = missingLabels(draft);
    return caution && <Hint c="var(--amber)">{caution}</Hint>;
  }
  return (
    <Group gap="xs" mt={2}>
      <Hint>It acts on the labels of tools.</Hint>
      <PlainButton size="compact-xs" onClick={() => change(withSuggestedLabels(draft, lacking))}>
        Give {countOf(lacking.length, 'tool')} the suggested labels
      </PlainButton>
    </Group>
  );
}

function RuleSummary({ editor, rule, index }: { editor: Editor; rule: Rule; index: number }) {
  const { name, tools, when, then, message, approvers } = rule;
  const condition = when && readCondition(when);
  const preset = PRESETS.find((each) => hasPreset({ rules: [rule] }, each));
  const shadow = editor.draft.rules?.slice(0, index).findIndex((earlier) => shadows(earlier, rule)) ?? -1;
  const caution =
    shadow === -1
      ? preset && exceptionsTo(editor.draft, preset)
      : `It is never reached, since rule ${shadow + 1} decides first.`;
  return (
    <>
      <Group gap={6}>
        <Tag color={OUTCOMES[then].color}>{OUTCOMES[then].label}</Tag>
        {name && <b>{visible(name)}</b>}
      </Group>
      <Group gap={5}>
        For <ToolNames editor={editor} tools={tools} />
        {when && (
          <span>
            when{' '}
            {condition ? (
              visible(describeCondition(condition))
            ) : (
              <Code className={classes.cel}>{visible(when)}</Code>
            )}
          </span>
        )}
      </Group>
      {message && <Hint>“{visible(message)}”</Hint>}
      {then === 'approve' && <Hint>Approvers: {describeApprovers(approvers, namesIn(editor.access))}</Hint>}
      {caution && <Hint c="var(--amber)">{caution}</Hint>}
      {preset?.needsLabels && <LabelsOffer editor={editor} />}
    </>
  );
}

function PresetButton({ editor: { draft, change }, preset }: { editor: Editor; preset: Preset }) {
  const isThere = hasPreset(draft, preset);
  const Icon = isThere ? IconCheck : IconPlus;
  return (
    <UnstyledButton
      className={classes.preset}
      aria-disabled={isThere}
      onClick={() => change(withPreset(draft, preset))}
    >
      <Icon size={15} color={isThere ? 'var(--green)' : 'var(--indigo)'} aria-hidden />
      <Text span size="sm" fw={550}>
        <VisuallyHidden>Add the preset </VisuallyHidden>
        {preset.rule.name}
      </Text>
      <Hint span>{preset.meaning}</Hint>
    </UnstyledButton>
  );
}

export function RulesPanel({ editor }: { editor: Editor }) {
  const { draft, change, access } = editor;
  const footer = (
    <div className={classes.footer}>
      <Hint>The first rule that matches decides. A call that none matches is allowed.</Hint>
      {access && (
        <div role="group" aria-label="Presets" className={classes.presets}>
          {PRESETS.map((preset) => (
            <PresetButton key={preset.id} editor={editor} preset={preset} />
          ))}
        </div>
      )}
    </div>
  );
  return (
    <OrderedList
      title="Rules"
      editor={editor}
      noun="rule"
      items={draft.rules ?? []}
      onChange={(rules) => change({ ...draft, rules })}
      summary={(rule, index) => <RuleSummary editor={editor} rule={rule} index={index} />}
      form={
        access &&
        ((rule, onApply) => <RuleForm editor={editor} access={access} rule={rule} onApply={onApply} />)
      }
      empty="No rules, so every call of an offered tool runs at once."
      footer={footer}
    />
  );
}
