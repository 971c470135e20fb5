import { Badge, Switch } from '@mantine/core';
import { useMemo, useState } from 'react';
import { CodeBlock, JsonBlock } from '../../display/code-block.tsx';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { formatValue } from '../../display/format.ts';
import { ProseLink } from '../../display/links.tsx';
import { Hint } from '../../display/text.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { DetailSection } from './detail-section.tsx';
import { bodyBlocksOf, NOT_CAPTURED, splitCut, textBlocksOf } from './payload.ts';

/** How to find what is worth reading in a payload. */
const READERS = { input: () => undefined, result: textBlocksOf, http: bodyBlocksOf };

interface Props {
  title: string;
  /** Undefined if the span has no such payload, and then nothing is rendered. */
  captured: unknown;
  form: keyof typeof READERS;
}

function NotCaptured({ title }: { title: string }) {
  const { paths } = useProject();
  return (
    <DetailSection title={title}>
      <Hint>
        Not captured: the project’s <ProseLink to={paths.recording}>recording settings</ProseLink> kept no
        payloads at the time. The call itself was not affected.
      </Hint>
    </DetailSection>
  );
}

export function PayloadSection({ title, captured, form }: Props) {
  if (captured === undefined) return null;
  const text = formatValue(captured);
  if ([NOT_CAPTURED, JSON.stringify(NOT_CAPTURED)].includes(text)) return <NotCaptured title={title} />;
  return <Captured title={title} captured={text} form={form} />;
}

function Captured({ title, captured, form }: Props & { captured: string }) {
  const { json, isCut } = splitCut(captured);
  const blocks = useMemo(() => READERS[form](json), [form, json]);
  const [isRaw, setRaw] = useState(false);
  const shown = blocks && !isRaw ? blocks : [{ text: json, isJson: true }];
  const tools = (
    <>
      {isCut && (
        <Badge color="yellow" variant="light" size="sm">
          Cut
        </Badge>
      )}
      {blocks && (
        <Switch size="xs" label="Raw" labelPosition="left" checked={isRaw} onChange={() => setRaw(!isRaw)} />
      )}
      <CopyIcon what={`the ${title.toLowerCase()}`} value={shown.map(({ text }) => text).join('\n')} />
    </>
  );
  return (
    <DetailSection title={title} tools={tools}>
      {shown.map(({ text, isJson }, index) =>
        isJson ? <JsonBlock key={index} json={text} /> : <CodeBlock key={index}>{text}</CodeBlock>,
      )}
      {isCut && <Hint>Only the start was recorded. The call itself was not cut.</Hint>}
    </DetailSection>
  );
}
