/** Tenants' JavaScript gets ordinary numbers. An integer that this would change is refused, since it may name a record. */
import type { Answers } from '@berth/contracts';
import { withPlainNumbers } from '@berth/contracts/exact-json';
import { REFUSED_ANSWER } from '@berth/contracts/wire-names';

const SHOWN_DIGITS = 60;

export function forJavaScript<T>(value: T): { plain: T; refusal: string | undefined } {
  let refusal: string | undefined;
  const plain = withPlainNumbers(value, (path, text) => {
    const name = path.slice(path[0] === 'arguments' || path[0] === 'content' ? 1 : 0).join('.');
    refusal ??= `${name}: this server is JavaScript, which would round ${text.slice(0, SHOWN_DIGITS)} to ${Number(text)}. Send it as a string, if the server takes one there.`;
  });
  return { plain, refusal };
}

export const answersForJavaScript = (answers: Answers): Answers =>
  Object.fromEntries(
    Object.entries(answers).map(([key, answer]) => {
      const { plain, refusal } = forJavaScript(answer);
      return [key, refusal ? { [REFUSED_ANSWER]: { message: refusal } } : plain];
    }),
  );
