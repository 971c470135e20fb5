import type { Limits, Reply, ScriptTurn } from '@berth/contracts';

function cut(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text.toWellFormed();
  const kept = Buffer.from(text).subarray(0, bytes).toString();
  return `${kept}\n[Cut here (script_output_bytes). Have the script return less.]`;
}

/** `ran` names the calls that succeeded. A failure lists them, so that the model does not repeat them. */
export function replyTo(
  { text, isError, printed }: NonNullable<ScriptTurn['end']>,
  ran: string[],
  { script_output_bytes: most }: Limits,
): Reply {
  const counts = Array.from(
    Map.groupBy(ran, (tool) => tool),
    ([tool, { length }]) => (length > 1 ? `${tool} (${length} times)` : tool),
  );
  const texts = [
    cut(text, most) || (printed ? '' : 'The script returned nothing.'),
    printed && `It printed:\n${cut(printed, Math.max(0, most - Buffer.byteLength(text)))}`,
    isError && counts.length > 0 && `These calls had succeeded: ${counts.join(', ')}.`,
  ];
  return {
    result: {
      content: texts.flatMap((each) => (each ? { type: 'text', text: each } : [])),
      ...(isError && { isError }),
    },
  };
}
