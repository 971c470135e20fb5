import { hasExactNumbers, parseExact, roundingRefusal, withPlainNumbers } from '@berth/exact-json';

class RoundedIntegerError extends RangeError {}

/** Makes `json()` throw for an integer that it would round. It is on the prototype, so copies of a request have it too. */
export function refuseRoundedIntegers(): void {
  async function json(this: Request): Promise<unknown> {
    const text = await this.text();
    if (!hasExactNumbers(text)) return JSON.parse(text);
    return withPlainNumbers(parseExact(text), (path, digits) => {
      throw new RoundedIntegerError(roundingRefusal('function', path, digits));
    });
  }
  Object.defineProperty(Request.prototype, 'json', { value: json, writable: true, configurable: true });
}

/** That error is the caller's mistake, so it becomes a 400. Any other is thrown again. */
export function answerRoundedInteger(thrown: unknown): Response {
  if (!(thrown instanceof RoundedIntegerError)) throw thrown;
  return Response.json(
    {
      type: 'about:blank',
      title: 'Bad Request',
      status: 400,
      code: 'invalid_request',
      detail: thrown.message,
    },
    { status: 400, headers: { 'content-type': 'application/problem+json' } },
  );
}
