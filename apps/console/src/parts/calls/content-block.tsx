import { Stack, Text } from '@mantine/core';
import { CodeBlock, JsonBlock } from '../../display/code-block.tsx';
import { formatBytes } from '../../display/format.ts';
import { AudioClip } from './audio-clip.tsx';
import classes from './call.module.css';
import { isJsonObject, type Json, parseJson, textOf } from '../../api/json.ts';

/** In an `img`, even SVG runs no script and loads nothing. */
const IMAGE_TYPE = /^image\/[\w.+-]+$/i;

function Body({ block }: { block: Json }) {
  const text = textOf(block.text);
  if (text !== undefined)
    return typeof parseJson(text) === 'object' ? <JsonBlock json={text} /> : <CodeBlock>{text}</CodeBlock>;

  const base64 = textOf(block.data ?? block.blob);
  const type = textOf(block.mimeType) ?? '';
  if (base64 === undefined) return <JsonBlock json={JSON.stringify(block)} />;
  if (IMAGE_TYPE.test(type))
    return <img className={classes.image} src={`data:${type};base64,${base64}`} alt="Sent by the server" />;
  if (type.startsWith('audio/')) return <AudioClip base64={base64} />;
  return <Text size="sm">Binary data, which is under Raw in base64.</Text>;
}

/** A block of a result or a message, or the contents of a resource. */
export function ContentBlock({ content, role }: { content: Json; role?: string }) {
  const block = isJsonObject(content.resource) ? content.resource : content;
  const base64 = textOf(block.data ?? block.blob);
  const caption = [
    role,
    textOf(block.uri),
    textOf(block.mimeType),
    base64 && formatBytes(base64.length * 0.75),
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <Stack gap={4}>
      {caption && <div className={classes.caption}>{caption}</div>}
      <Body block={block} />
    </Stack>
  );
}

export const Messages = ({ messages }: { messages: Json[] }) =>
  messages.map(({ role, content }, index) =>
    [content]
      .flat()
      .filter(isJsonObject)
      .map((block, part) => <ContentBlock key={`${index} ${part}`} content={block} role={textOf(role)} />),
  );
