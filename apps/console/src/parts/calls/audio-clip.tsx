import { Group } from '@mantine/core';
import { IconPlayerPlayFilled, IconPlayerStopFilled } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { PlainButton } from '../../display/buttons.tsx';
import { ErrorText } from '../../display/text.tsx';

/** Through Web Audio, since the content security policy lets no `audio` element load anything. */
export function AudioClip({ base64 }: { base64: string }) {
  const [isPlaying, setPlaying] = useState(false);
  const [hasFailed, setFailed] = useState(false);

  useEffect(() => {
    if (!isPlaying) return undefined;
    const context = new AudioContext();
    async function play() {
      const { buffer } = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
      const source = new AudioBufferSourceNode(context, { buffer: await context.decodeAudioData(buffer) });
      source.addEventListener('ended', () => setPlaying(false));
      source.connect(context.destination);
      source.start();
    }
    play().catch(() => {
      setFailed(true);
      setPlaying(false);
    });
    return () => void context.close();
  }, [isPlaying, base64]);

  const Icon = isPlaying ? IconPlayerStopFilled : IconPlayerPlayFilled;
  return (
    <Group gap="xs">
      <PlainButton leftSection={<Icon size={14} />} onClick={() => setPlaying(!isPlaying)}>
        {isPlaying ? 'Stop' : 'Play'}
      </PlainButton>
      {hasFailed && <ErrorText>This browser cannot decode the audio.</ErrorText>}
    </Group>
  );
}
