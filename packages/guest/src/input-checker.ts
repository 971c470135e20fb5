/**
 * A server of our own, which holds recorded inputs against tenants' schemas. It runs in a sandbox because
 * a schema's patterns and references can take any amount of time.
 */
import type { InputCheck, Misfit } from '@berth/contracts';
import { McpResponse, McpServer, McpTool } from '@berth/mcp';
import { type Schema, Validator } from '@cfworker/json-schema';
import { z } from 'zod';
import { causesIn } from './schema-errors.ts';

/** Nothing is known of a value that was redacted, so it is taken to fit. */
function misfitsOf(validator: Validator, input: unknown, redacted: string): Misfit[] {
  return causesIn(validator.validate(input).errors).flatMap(({ keyword, instanceLocation, error }) => {
    let [value, path] = [input, ''];
    for (const step of instanceLocation.split('/').slice(1)) {
      const key = decodeURI(step).replaceAll('~1', '/').replaceAll('~0', '~');
      path += Array.isArray(value) ? '[]' : `.${key}`;
      value = (value as Record<string, unknown>)[key];
    }
    if (keyword === 'required') path += `.${/"(.*)"/s.exec(error)?.[1]}`;
    else if (keyword !== 'false' && typeof value === 'string' && value.includes(redacted)) return [];
    return { keyword, path: path.replace(/^\./, '').slice(0, 300) };
  });
}

function check({ before, after, inputs }: InputCheck, redacted: string): Misfit[][] | null {
  const validatorOf = (schema: unknown) => new Validator(schema as Schema, '2020-12', false);
  try {
    const [old, now] = [validatorOf(before), after === undefined ? undefined : validatorOf(after)];
    return inputs.map((input) => {
      if (misfitsOf(old, input, redacted).length > 0) return [];
      return now ? misfitsOf(now, input, redacted) : [{ keyword: 'gone', path: '' }];
    });
  } catch {
    return null;
  }
}

class CheckTool extends McpTool {
  schema() {
    return z.object({ checks: z.array(z.any()), redacted: z.string() });
  }

  async handle({ checks, redacted }: { checks: InputCheck[]; redacted: string }) {
    return McpResponse.text(JSON.stringify(checks.map((each) => check(each, redacted))));
  }
}

export default class InputChecker extends McpServer {
  protected override tools = [CheckTool];
}
