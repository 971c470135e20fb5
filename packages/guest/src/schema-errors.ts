import type { OutputUnit } from '@cfworker/json-schema';

const MOST_CAUSES = 10;
/** Each of these only says that an error follows from further in. */
const CONTAINER =
  /^(\$ref|allOf|if|(prefix|additional|unevaluated)?items|(pattern|additional|unevaluated)?properties)$/i;

const isWithin = (inner: string, outer: string) => `${inner}/`.startsWith(`${outer}/`);

/** Without the reasons of a union's branches, and without calling a property unknown only because it failed. */
export function causesIn(errors: OutputUnit[]): OutputUnit[] {
  const causes: OutputUnit[] = [];
  const repeats = (error: OutputUnit, cause: OutputUnit) =>
    error.keyword === 'false'
      ? isWithin(cause.instanceLocation, error.instanceLocation)
      : cause.keyword.endsWith('Of') && isWithin(error.instanceLocation, cause.instanceLocation);
  for (const error of errors) {
    if (causes.length >= MOST_CAUSES) break;
    if (!CONTAINER.test(error.keyword) && !causes.some((cause) => repeats(error, cause))) causes.push(error);
  }
  return causes;
}
