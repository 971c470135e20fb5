import { isJsonObject, objectOf } from '@berth/exact-json';
import { launchOfCommand } from '../commands/command.ts';
import { CannotHost, type Entry, type Input, type Launch } from '../entry.ts';
import { type Fields, textOf, textsByName, textsOf } from './fields.ts';

export const URL_FIELDS = ['httpUrl', 'serverUrl', 'url', 'uri'];

/** Cline and LibreChat may nest how a server is reached, and so did Zed. */
function flattened(given: unknown): Fields {
  const fields = objectOf(given);
  const { path, ...nested } = objectOf(fields.command);
  return {
    ...fields,
    ...objectOf(fields.transport),
    ...nested,
    command: path ?? fields.command ?? fields.cmd ?? objectOf(fields.transport).command,
  };
}

const urlOf = (fields: Fields) =>
  URL_FIELDS.map((name) => fields[name]).find((url): url is string => typeof url === 'string' && url !== '');

export function isClientEntry(given: unknown): boolean {
  const fields = flattened(given);
  return urlOf(fields) !== undefined || (Boolean(fields.command) && !isJsonObject(fields.command));
}

/** Codex and Goose name the variables that they pass on. */
const passedOn = (names: string[]) => Object.fromEntries(names.map((name) => [name, `\${env:${name}}`]));

function headersOf(fields: Fields): Record<string, string> {
  const token = textOf(fields.bearer_token_env_var);
  const bearer = token ? `\${env:${token}}` : textOf(fields.bearer_token);
  const fromVariables = Object.entries(textsByName(fields.env_http_headers));
  return {
    ...textsByName(fields.headers ?? fields.http_headers),
    ...textsByName(objectOf(fields.requestOptions ?? fields.requestInit).headers),
    ...Object.fromEntries(fromVariables.map(([header, name]) => [header, `\${env:${name}}`])),
    ...(bearer && { authorization: `Bearer ${bearer}` }),
  };
}

function launchOf(fields: Fields): Launch {
  const url = urlOf(fields);
  if (url && (!fields.command || /http|sse/i.test(textOf(fields.type) ?? ''))) {
    if (fields.headersHelper)
      throw new CannotHost('Its headers come from a program on your machine. Write them in `headers`.');
    return { url: url.trim(), headers: headersOf(fields) };
  }
  if (!fields.command) throw new CannotHost('It has neither a command nor a URL.');
  if (fields.args && !Array.isArray(fields.args)) throw new CannotHost('Its `args` are not a list.');
  const given = fields.env ?? fields.environment ?? fields.envs;
  if (given && !isJsonObject(given)) throw new CannotHost('Its `env` is not a map of names to values.');
  return launchOfCommand({
    words: [...textsOf([fields.command].flat()), ...textsOf(fields.args)],
    env: { ...passedOn(textsOf(fields.env_vars ?? fields.env_keys)), ...textsByName(given) },
    envFiles: textsOf([fields.envFile]),
  });
}

export function clientEntry(name: string, given: unknown, inputs: Map<string, Input>, isOff: boolean): Entry {
  const fields = flattened(given);
  const only = fields.enabled_tools ?? fields.includeTools;
  return {
    name,
    inputs,
    tools: {
      only: Array.isArray(only) ? textsOf(only) : undefined,
      except: textsOf(fields.disabledTools ?? fields.disabled_tools ?? fields.excludeTools),
    },
    launch() {
      if (isOff || textOf(fields.disabled) === 'true' || textOf(fields.enabled) === 'false')
        throw new CannotHost('It is turned off in the file.');
      return launchOf(fields);
    },
  };
}
