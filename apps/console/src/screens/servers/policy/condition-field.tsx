import type { PolicyTool } from '@berth/contracts';
import { Autocomplete, Group, Input, NativeSelect, Stack, Textarea } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { useState } from 'react';
import type { Json } from '../../../api/json.ts';
import { IconButton, PlainButton } from '../../../display/buttons.tsx';
import { CodeBlock } from '../../../display/code-block.tsx';
import { formatValue } from '../../../display/format.ts';
import { Segments } from '../../../display/segments.tsx';
import { ErrorText, Hint } from '../../../display/text.tsx';
import { choicesOf, resolve, typeOf } from '../../../parts/calls/schema-form/schema.ts';
import { findArgument, suggestArguments } from './argument-paths.ts';
import {
  type Clause,
  type Condition,
  isPlainLiteral,
  quote,
  readCondition,
  type Test,
  TEST_IDS,
  type TestId,
  TESTS,
  unquote,
  writeCondition,
} from './conditions.ts';
import classes from './policy.module.css';

interface Known {
  /** Those that the rule is about. */
  tools: PolicyTool[];
  labels: string[];
  groups: string[];
}

const FIRST_TESTS = { Argument: 'is', Tool: 'labelled', Caller: 'seen' } as const;
const PATTERNS: Record<string, string> = { number: '-?\\d+(\\.\\d+)?', boolean: 'true|false' };

/** The schema of the value that a clause compares with. Empty if nothing says. */
function valueSchema({ takes }: Test, name: string, { tools, labels, groups }: Known): Json {
  if (takes === 'number') return { type: 'number' };
  if (takes !== 'same' && takes !== 'item')
    return { type: 'string', enum: takes === 'label' ? labels : takes === 'group' ? groups : [] };
  const { schema = {}, root = {} } = findArgument(tools, name) ?? {};
  return takes === 'item' ? resolve(schema.items, root) : schema;
}

function ClauseRow(props: {
  clause: Clause;
  known: Known;
  place: number;
  onChange: (clause?: Clause) => void;
}) {
  const { clause, known, place, onChange } = props;
  const { subject, takes } = TESTS[clause.test];
  const schema = valueSchema(TESTS[clause.test], clause.name, known);
  const type = formatValue(typeOf(schema)).replace('integer', 'number');
  const choices = type === 'boolean' ? [true, false] : (choicesOf(schema) ?? []).map(({ value }) => value);

  function change(changed: Partial<Clause>, text = unquote(clause.value)) {
    const next = { ...clause, ...changed };
    const test = TESTS[next.test];
    const isText = typeOf(valueSchema(test, next.name, known)) === 'string' || !isPlainLiteral(text);
    onChange({ ...next, value: test.takes ? (isText ? quote(text) : text) : '' });
  }
  return (
    <Group role="group" aria-label={`Condition ${place}`} gap={6} wrap="nowrap" align="flex-start">
      <div className={classes.clause}>
        <NativeSelect
          aria-label="About"
          size="xs"
          data={Object.keys(FIRST_TESTS)}
          value={subject}
          onChange={({ target }) =>
            change({ test: FIRST_TESTS[target.value as Test['subject']], name: '' }, '')
          }
        />
        {subject === 'Argument' && (
          <Autocomplete
            aria-label="Argument"
            placeholder="Its name"
            size="xs"
            required
            limit={50}
            autoCapitalize="none"
            data={suggestArguments(known.tools, clause.name)}
            value={clause.name}
            onChange={(name) => change({ name })}
          />
        )}
        <NativeSelect
          aria-label="Operator"
          size="xs"
          data={TEST_IDS.filter((id) => TESTS[id].subject === subject).map((value) => ({
            value,
            label: TESTS[value].label,
          }))}
          value={clause.test}
          onChange={({ target }) => change({ test: target.value as TestId })}
        />
        {takes && (
          <Autocomplete
            aria-label="Value"
            placeholder={{ number: 'A number', boolean: 'true or false' }[type] ?? 'Value'}
            size="xs"
            required={takes !== 'same' || type !== 'string'}
            pattern={PATTERNS[type]}
            limit={50}
            autoCapitalize="none"
            data={[...new Set(choices.map(formatValue))]}
            value={unquote(clause.value)}
            onChange={(text) => change({}, text)}
          />
        )}
      </div>
      <IconButton size={30} aria-label={`Remove condition ${place}`} onClick={() => onChange()}>
        <IconX size={14} />
      </IconButton>
    </Group>
  );
}

interface Props {
  known: Known;
  value: string;
  onChange: (cel: string) => void;
  error: string | undefined;
}

/** A rule's `when`, as a list of simple tests or as CEL. */
export function ConditionField({ known, value, onChange, error }: Props) {
  const [built, setBuilt] = useState(() => (error ? undefined : readCondition(value)));
  const canBuild = built !== undefined || readCondition(value.trim()) !== undefined;
  function build(condition: Condition) {
    setBuilt(condition);
    onChange(writeCondition(condition));
  }
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Input.Label labelElement="div">When</Input.Label>
        <Segments
          label="Edit the condition as"
          data={[{ value: 'Builder', label: 'Builder', disabled: !canBuild }, 'CEL']}
          value={built ? 'Builder' : 'CEL'}
          onChange={(mode) => setBuilt(mode === 'CEL' ? undefined : readCondition(value.trim()))}
        />
      </Group>
      {built ? (
        <>
          {built.clauses.map((clause, index) => (
            <ClauseRow
              key={index}
              clause={clause}
              known={known}
              place={index + 1}
              onChange={(changed) =>
                build({ ...built, clauses: built.clauses.toSpliced(index, 1, ...(changed ? [changed] : [])) })
              }
            />
          ))}
          <Group gap="xs">
            <PlainButton
              leftSection={<IconPlus size={12} />}
              onClick={() =>
                build({ ...built, clauses: [...built.clauses, { test: 'is', name: '', value: "''" }] })
              }
            >
              Add a condition
            </PlainButton>
            {built.clauses.length === 0 && <Hint>With none, it matches every call of these tools.</Hint>}
            {built.clauses.length > 1 && (
              <Segments<Condition['join']>
                label="How many must hold"
                data={[
                  { value: '&&', label: 'All must hold' },
                  { value: '||', label: 'Any one' },
                ]}
                value={built.join}
                onChange={(join) => build({ ...built, join })}
              />
            )}
          </Group>
          {value && <CodeBlock>{value}</CodeBlock>}
          {error && <ErrorText>{error}</ErrorText>}
        </>
      ) : (
        <Textarea
          aria-label="Condition in CEL"
          description="Over args, tool, caller and seen. Reading a missing argument denies the call, so test has(args.name) first."
          inputWrapperOrder={['input', 'error', 'description']}
          placeholder="has(args.amount) && args.amount > 100"
          autosize
          minRows={3}
          maxRows={14}
          spellCheck={false}
          autoCapitalize="none"
          classNames={{ input: classes.cel }}
          error={error}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Stack>
  );
}
