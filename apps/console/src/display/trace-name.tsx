import type { Trace } from '@berth/contracts';
import { Text } from '@mantine/core';

/** `tools/call forecast`, with the weight on the part that tells calls apart. */
export function TraceName({ trace: { name, method } }: { trace: Pick<Trace, 'name' | 'method'> }) {
  const subject = name.startsWith(`${method} `) ? name.slice(method.length + 1) : undefined;
  if (!subject) return name;
  return (
    <>
      <Text span inherit c="dimmed" fw={400}>
        {method}
      </Text>{' '}
      <bdi>{subject}</bdi>
    </>
  );
}
