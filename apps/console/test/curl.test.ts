import { execFileSync } from 'node:child_process';
import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { type Curl, functionCurl, mcpCurl } from '../src/screens/trace-view/curl.ts';

const AWKWARD = `@it's "$(echo no)" \`echo no\` $HOME \\ !! é\n\t\u001b[0m\u202e`;
const TARGET = { url: 'https://berth.example/mcp/a/b/c', needsToken: true };

const request = (attributes: Span['attributes']): Span => ({
  id: 'a',
  parent_id: null,
  name: '',
  status: 'ok',
  start_ms: 0,
  duration_ms: 1,
  events: [],
  attributes,
});

/** What a shell would hand to curl. */
function argumentsOf({ command }: Curl): string[] {
  const script = `curl() { printf '%s\\0' "$@"; }; BERTH_TOKEN=mine\n${command}`;
  return execFileSync('bash', ['-c', script], { encoding: 'utf8' }).split('\0').slice(0, -1);
}

test("a tool's name and arguments reach curl as they were sent, with the shell's own token", () => {
  const input = { text: AWKWARD, region: 'eu' };
  const call = request({
    [ATTR.method]: 'tools/call',
    [ATTR.tool]: AWKWARD,
    [ATTR.input]: JSON.stringify(input),
  });
  const inputSchema = { properties: { region: { 'x-mcp-header': 'Region' } } };
  const words = argumentsOf(mcpCurl(call, { ...TARGET, inputSchema }));
  expect(JSON.parse(words.at(-1) ?? '')).toMatchObject({ params: { name: AWKWARD, arguments: input } });
  expect(words).toEqual(
    expect.arrayContaining([
      'Authorization: Bearer mine',
      `Mcp-Name: =?base64?${Buffer.from(AWKWARD).toString('base64')}?=`,
      'mcp-param-region: eu',
    ]),
  );
});

test("a function's body stays text, and the command holds nothing invisible", () => {
  const url = `https://fn.example/it's?q=[1-9]`;
  const sent = { content_type: 'text/plain', body: AWKWARD };
  const curl = functionCurl(
    request({ [ATTR.method]: 'PUT', [ATTR.url]: url, [ATTR.input]: JSON.stringify(sent) }),
  );
  expect(argumentsOf(curl)).toEqual([
    '--globoff',
    '--url',
    url,
    '-X',
    'PUT',
    '-H',
    'Content-Type: text/plain',
    '--data-raw',
    AWKWARD,
  ]);
  expect(curl.command).toMatch(/^[\n -~é]+$/);
});

test.each([
  ['[not captured]', /not captured/],
  ['{"a":"b…[cut]', /too long/],
  ['{"password":"[redacted]"}', /Replace/],
])('the input %s comes with a caveat', (input, caveat) => {
  const call = request({ [ATTR.method]: 'tools/call', [ATTR.tool]: 'a', [ATTR.input]: input });
  expect(mcpCurl(call, TARGET).caveat).toMatch(caveat);
});
