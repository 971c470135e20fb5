import { describeKey, describeSource, type Input, type Outcome, type PlanItem } from '@berth/importer';
import {
  Anchor,
  Checkbox,
  Group,
  NativeSelect,
  PasswordInput,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { countOf } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { RunningIcon, StatusIcon } from '../../display/status.tsx';
import { ErrorText, Hint } from '../../display/text.tsx';
import { useProject } from '../../session/project-scope.tsx';

/** A line of progress, until there is an outcome. */
export type RowState = Outcome | string | undefined;

/** The server that an item was hosted as already, or has become. */
export function serverOf(item: PlanItem | undefined, state: RowState) {
  if (typeof state === 'object' && 'server' in state) return state.server;
  return item?.action === 'keep' ? item.server : undefined;
}

interface Props {
  item: PlanItem;
  state: RowState;
  isChosen: boolean;
  isLocked: boolean;
  values: Record<string, string>;
  onChoose: (isChosen: boolean) => void;
  onValue: (name: string, value: string) => void;
}

type InputProps = Pick<Props, 'values' | 'isLocked' | 'onValue'> & { input: Input };

export function InputField({ input, values, isLocked, onValue }: InputProps) {
  const shared = {
    size: 'xs',
    label: input.name.replace(/^INPUT_/, ''),
    description: input.description,
    disabled: isLocked,
    value: values[input.name] ?? '',
    onChange: (event: { currentTarget: { value: string } }) => onValue(input.name, event.currentTarget.value),
  };
  if (input.choices && !input.isSecret) {
    const none = { value: '', label: input.fallback ? `Default: ${input.fallback}` : 'Not set' };
    return <NativeSelect {...shared} data={[none, ...new Set(input.choices.filter(Boolean))]} />;
  }
  const Field = input.isSecret === false ? TextInput : PasswordInput;
  return (
    <Field
      {...shared}
      placeholder={
        (input.isSecret === false && input.fallback) || (input.isOptional ? 'Optional' : undefined)
      }
      autoComplete={input.isSecret === false ? 'off' : 'new-password'}
    />
  );
}

export function Failure({ reason, connect_url }: { reason: string; connect_url?: string }) {
  if (!connect_url) return <ErrorText style={{ whiteSpace: 'pre-line' }}>{reason}</ErrorText>;
  return (
    <Text size="xs" role="alert">
      It needs your own account.{' '}
      <Anchor inherit href={connect_url} target="_blank" underline="always">
        Connect it
      </Anchor>
      , and then try again.
    </Text>
  );
}

function Mark({ item, state, isChosen, isLocked, onChoose }: Props) {
  if (typeof state === 'string') return <RunningIcon size={20} />;
  if (serverOf(item, state)) return <StatusIcon status="ok" size={20} />;
  if (item.action === 'skip') return <StatusIcon status="cancelled" size={20} />;
  return (
    <Checkbox
      aria-label={`Import ${item.name}`}
      checked={isChosen}
      disabled={isLocked}
      onChange={(event) => onChoose(event.currentTarget.checked)}
    />
  );
}

export function PlanRow(props: Props) {
  const { paths } = useProject();
  const { item, state } = props;
  const server = serverOf(item, state);
  const vars = Object.keys((item.action === 'deploy' && item.request.vars) || {});
  const isLacking = item.action === 'skip' && item.missing.length > 0;
  // What was typed may be the reason for a skip, so its field stays.
  const isOpen =
    !server && (item.action === 'deploy' || isLacking || item.inputs.some(({ name }) => props.values[name]));
  return (
    <Group
      component="li"
      p="md"
      gap="sm"
      wrap="nowrap"
      align="flex-start"
      style={{ borderBottom: '1px solid var(--line)' }}
    >
      <Mark {...props} />
      <Stack gap={4} flex={1} miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Text size="sm" fw={600}>
          {server ? (
            <TextLink to={paths.server(server.slug)}>{server.slug}</TextLink>
          ) : item.action === 'deploy' ? (
            item.request.slug
          ) : (
            item.name
          )}{' '}
          <Text span size="xs" c="dimmed" ff="monospace" ml={4}>
            {item.action === 'deploy' && describeSource(item.request)}
          </Text>
        </Text>
        {server && (
          <Hint>
            {item.action === 'keep' ? 'Hosted already' : 'Hosted'}, with{' '}
            {countOf(server.tools.length, 'tool')}.
          </Hint>
        )}
        {item.action === 'skip' && (
          <Hint>
            {isLacking
              ? 'Skipped, unless you give what it lacks.'
              : `Skipped. ${item.reason.replaceAll('`', '')}`}
          </Hint>
        )}
        {vars.length > 0 && <Hint>Vars: {vars.join(', ')}</Hint>}
        {item.action === 'deploy' &&
          [...item.keys.map(describeKey), ...item.notes].map((line) => <Hint key={line}>{line}</Hint>)}
        {isOpen && item.inputs.length > 0 && (
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs" mt={4}>
            {item.inputs.map((input) => (
              <InputField key={input.name} input={input} {...props} />
            ))}
          </SimpleGrid>
        )}
        {typeof state === 'string' && (
          <Hint ff="monospace" role="log" truncate>
            {state}
          </Hint>
        )}
        {typeof state === 'object' && 'reason' in state && <Failure {...state} />}
      </Stack>
    </Group>
  );
}
