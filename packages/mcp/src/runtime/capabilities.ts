import { type JsonObject, McpError, type Question } from '../host.ts';
import { isObject } from '../values.ts';

const MISSING_CAPABILITY = -32_021;

function needOf({ method, params = {} }: Question): [capability: string, part?: string] {
  if (method === 'roots/list') return ['roots'];
  if (method === 'elicitation/create') return ['elicitation', params.mode === 'url' ? 'url' : 'form'];
  return params.tools ? ['sampling', 'tools'] : ['sampling'];
}

export function canBeAsked(capabilities: JsonObject, question: Question): boolean {
  const [name, part] = needOf(question);
  const declared = capabilities[name];
  if (!isObject(declared)) return false;
  // Before there were modes, there were only forms.
  return part === undefined || part in declared || (part === 'form' && !('url' in declared));
}

export function checkCanBeAsked(capabilities: JsonObject, question: Question): void {
  if (!canBeAsked(capabilities, question)) throw cannotBeAsked(question);
}

/** The protocol's own error for a client that has not declared that it takes such questions. */
export function cannotBeAsked(question: Question): McpError {
  const [name, part] = needOf(question);
  const shown = part && part !== 'form' ? `${name}.${part}` : name;
  return new McpError(
    MISSING_CAPABILITY,
    `This needs a client that supports ${shown}, and this one has not declared it.`,
    {
      requiredCapabilities: { [name]: part ? { [part]: {} } : {} },
    },
  );
}
