import { Anchor, Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { IconMessageQuestion } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Json, objectOf, objectsOf, textOf } from '../../api/json.ts';
import { PlainButton } from '../../display/buttons.tsx';
import { submitting } from '../../forms/on-submit.ts';
import classes from './call.module.css';
import { Messages } from './content-block.tsx';
import { problemsIn } from './schema-form/answer-problems.ts';
import { ObjectFields } from './schema-form/schema-fields.tsx';
import { startingInput } from './schema-form/schema.ts';

interface Props {
  params: Json;
  onAnswer: (answer: Json) => void;
}

const Answer = Textarea.withProps({ autosize: true, minRows: 2 });

function Card(props: {
  title: string;
  submit: string;
  onSubmit: () => void;
  aside?: ReactNode;
  children: ReactNode;
}) {
  const form = useRef<HTMLFormElement>(null);
  // In a narrow window it would otherwise wait unseen, below the input.
  useEffect(() => form.current?.focus(), []);
  return (
    <form
      ref={form}
      tabIndex={-1}
      className={classes.question}
      aria-label={props.title}
      onSubmit={submitting(props.onSubmit)}
    >
      <Stack gap="sm">
        <Group gap={6} c="var(--indigo)" fz="xs" fw={600} role="status">
          <IconMessageQuestion size={16} aria-hidden />
          {props.title}
        </Group>
        {props.children}
        <Group gap="xs">
          <Button type="submit" size="xs">
            {props.submit}
          </Button>
          {props.aside}
        </Group>
      </Stack>
    </form>
  );
}

function Address({ url }: { url: string }) {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol))
    return <Text size="sm">This is no web address: {url}</Text>;
  return (
    <div>
      <Anchor href={parsed.href} target="_blank" rel="noreferrer noopener" size="sm" underline="always">
        Open {parsed.host}
      </Anchor>
      <div className={classes.caption}>{parsed.href}</div>
    </div>
  );
}

function Elicitation({ params, onAnswer }: Props) {
  const schema = objectOf(params.requestedSchema);
  const url = textOf(params.url);
  const [content, setContent] = useState<unknown>(() => startingInput(schema));
  const [hasTried, setHasTried] = useState(false);
  const problems = problemsIn(schema, objectOf(content));
  function accept() {
    setHasTried(true);
    if (Object.keys(problems).length === 0)
      onAnswer(url ? { action: 'accept' } : { action: 'accept', content });
  }
  return (
    <Card
      title="The server asks you"
      submit="Accept"
      onSubmit={accept}
      aside={Object.entries({ Decline: 'decline', Dismiss: 'cancel' }).map(([label, action]) => (
        <PlainButton key={action} onClick={() => onAnswer({ action })}>
          {label}
        </PlainButton>
      ))}
    >
      <Text size="sm">{textOf(params.message)}</Text>
      {url ? (
        <Address url={url} />
      ) : (
        <ObjectFields
          schema={schema}
          root={schema}
          depth={0}
          value={content}
          onChange={setContent}
          problems={hasTried ? problems : undefined}
        />
      )}
    </Card>
  );
}

const MODEL_REPLY = { role: 'assistant', model: 'berth-inspector', stopReason: 'endTurn' };

function Sampling({ params, onAnswer }: Props) {
  const [text, setText] = useInputState('');
  const system = params.systemPrompt ? [{ role: 'system', content: { text: params.systemPrompt } }] : [];
  return (
    <Card
      title="The server asks the model"
      submit="Answer"
      onSubmit={() => onAnswer({ ...MODEL_REPLY, content: { type: 'text', text } })}
    >
      <Messages messages={[...system, ...objectsOf(params.messages)]} />
      <Answer label="Answer as the model" value={text} onChange={setText} />
    </Card>
  );
}

function Roots({ onAnswer }: Props) {
  const [text, setText] = useInputState('');
  const uris = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const isValid = uris.every((uri) => uri.startsWith('file://'));
  return (
    <Card
      title="The server asks for roots"
      submit="Answer"
      onSubmit={() => isValid && onAnswer({ roots: uris.map((uri) => ({ uri })) })}
    >
      <Answer
        label="Roots"
        description="One a line, or none"
        placeholder="file:///home/me/project"
        error={!isValid && 'Each starts with file://'}
        value={text}
        onChange={setText}
      />
    </Card>
  );
}

/** A round's answers go together, once the last is given. */
export function Questions({ questions, answer }: { questions: Json; answer: (answers: Json) => void }) {
  const [answers, setAnswers] = useState<Json>({});
  const open = Object.entries(questions).filter(([key]) => !Object.hasOwn(answers, key));
  return open.map(([key, question]) => {
    const { method, params } = objectOf(question);
    const Question =
      method === 'roots/list' ? Roots : method === 'sampling/createMessage' ? Sampling : Elicitation;
    const onAnswer = (given: Json) => (open.length === 1 ? answer : setAnswers)({ ...answers, [key]: given });
    return <Question key={key} params={objectOf(params)} onAnswer={onAnswer} />;
  });
}
