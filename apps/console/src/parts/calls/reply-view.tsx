import { Group, Stack } from '@mantine/core';
import { useState } from 'react';
import { JsonBlock } from '../../display/code-block.tsx';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { formatValue } from '../../display/format.ts';
import { Segments } from '../../display/segments.tsx';
import { Hint } from '../../display/text.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { ContentBlock, Messages } from './content-block.tsx';
import classes from './call.module.css';
import { type Json, objectsOf, parseJson, pretty, textOf } from '../../api/json.ts';
import type { Reply } from './run-call.ts';

function Result({ result }: { result: Json }) {
  const blocks = objectsOf(result.content ?? result.contents);
  const messages = objectsOf(result.messages);
  const structured = JSON.stringify(result.structuredContent) as string | undefined;
  // Servers are asked to repeat structured content as text, and once is enough to read.
  const isRepeated = blocks.some(({ text }) => JSON.stringify(parseJson(textOf(text) ?? '')) === structured);
  if (blocks.length + messages.length === 0 && !structured)
    return <JsonBlock json={JSON.stringify(result)} />;
  return (
    <>
      {blocks.map((block, index) => (
        <ContentBlock key={index} content={block} />
      ))}
      <Messages messages={messages} />
      {structured && !isRepeated && (
        <Stack gap={4}>
          <div className={classes.caption}>Structured content</div>
          <JsonBlock json={structured} />
        </Stack>
      )}
    </>
  );
}

export function ReplyView({ reply: { result, error } }: { reply: Reply }) {
  const [mode, setMode] = useState('Readable');
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <Hint fw={600} flex={1}>
          Output
        </Hint>
        <CopyIcon what="the output" value={pretty(result ?? error)} />
        <Segments label="Show the output as" data={['Readable', 'Raw']} value={mode} onChange={setMode} />
      </Group>
      {mode === 'Raw' ? (
        <JsonBlock json={JSON.stringify(result ?? error)} />
      ) : result ? (
        <Result result={result} />
      ) : (
        <ProblemAlert problem={`${formatValue(error.message)} (error ${formatValue(error.code)})`} />
      )}
    </Stack>
  );
}
