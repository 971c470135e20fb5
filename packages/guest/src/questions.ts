import type { Answers } from '@berth/contracts';
import { REFUSED_ANSWER } from '@berth/contracts/wire-names';
import { forJavaScript } from '@berth/exact-json';

/** An answer with an integer that JavaScript would round counts as refused. */
export const answersForJavaScript = (answers: Answers): Answers =>
  Object.fromEntries(
    Object.entries(answers).map(([key, answer]) => {
      const { plain, refusal } = forJavaScript(answer);
      return [key, refusal ? { [REFUSED_ANSWER]: { message: refusal } } : plain];
    }),
  );
