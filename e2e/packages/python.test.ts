import { delimiter } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { catalogueOf } from '../support/catalogue.ts';
import { Endpoint } from '../support/endpoint.ts';
import { TestPlatform } from '../support/platform.ts';
import { accepting, ERAS } from '../support/sdk-clients.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';
import { SET_UP_MS } from './support/conda.ts';
import { KEY, sealedApi } from './support/https-server.ts';
import { pythonIndex } from './support/python-index.ts';

const NOTES = `
import os, pathlib, ssl, urllib.request
import certifi, httpx
from mcp.server.fastmcp import Context, FastMCP
from pydantic import BaseModel

print("Starting", end="")
mcp = FastMCP("notes")
FILE = pathlib.Path(__file__).parent / "notes.txt"

class Name(BaseModel):
    name: str

@mcp.tool()
def note(text: str) -> str:
    with FILE.open("a") as file:
        file.write(text)
    return FILE.read_text()

@mcp.tool()
def fetch(url: str) -> str:
    headers = {"authorization": "Bearer " + os.environ["KEY"]}
    urllib.request.urlopen(urllib.request.Request(url, headers=headers)).read()
    httpx.get(url, headers=headers, verify=ssl.create_default_context(cafile=certifi.where()))
    return httpx.get(url, headers=headers).text

@mcp.tool()
async def greet(ctx: Context) -> str:
    return "Hello, " + (await ctx.elicit("Name?", Name)).data.name

def main():
    mcp.run()
`;
const SCRIPT = `${NOTES}\nif __name__ == "__main__":\n    main()\n`;
const INSTALL_MS = 180_000;

let index: Awaited<ReturnType<typeof pythonIndex>>;
let platform: TestPlatform;
beforeAll(async () => {
  index = await pythonIndex();
  index.publish('notes', '1.4.0', 'mcp', NOTES);
  const PATH = [index.programs, process.env.PATH].join(delimiter);
  platform = await (await TestPlatform.create({ BERTH_PYPI_INDEX: index.index, PATH })).start();
}, SET_UP_MS);
afterAll(async () => {
  await platform.remove();
  await index[Symbol.asyncDispose]();
});

async function deployWithCli(tenant: Tenant, files: Record<string, string>, ...args: string[]) {
  await using terminal = new Terminal(files);
  Object.assign(terminal.env, { BERTH_API_URL: platform.url, BERTH_TOKEN: tenant.token });
  const [server] = (await terminal.berth('deploy', ...args, '--json')).json.data;
  return { server, endpoint: new Endpoint(server.url, tenant.token) };
}

describe('a package that is written with mcp', () => {
  let tenant: Tenant;
  let api: Awaited<ReturnType<typeof sealedApi>>;
  let deployed: Awaited<ReturnType<typeof deployWithCli>>;
  beforeAll(async () => {
    tenant = await newTenant(platform);
    api = await sealedApi(tenant);
    deployed = await deployWithCli(tenant, {}, 'pypi:Notes', '--secret', 'KEY');
  }, INSTALL_MS);
  afterAll(() => api[Symbol.asyncDispose]());

  test('records its exact version', () => {
    expect(deployed.server.package).toMatchObject({
      type: 'pypi',
      version: '1.4.0',
      digest: expect.stringMatching(/^sha256:/),
    });
  });

  test('is described by its summary', async () => {
    expect(await catalogueOf(tenant, tenant.token)).toMatchObject([{ description: 'All about notes' }]);
  });

  test('sends a sealed secret through urllib, httpx and certifi', async () => {
    expect(await deployed.endpoint.text('fetch', { url: api.url })).toMatch(
      /^You sent Bearer sealed-secret-/,
    );
    expect(api.seen).toEqual(Array.from({ length: 3 }, () => `Bearer ${KEY}`));
  });

  test.each(ERAS)('asks a client of %s', async (_era, connect) => {
    await using client = await connect(deployed.endpoint, { elicitation: accepting({ name: 'Ada' }) });
    expect(await client.text('greet')).toBe('Hello, Ada');
  });

  test(
    'keeps what it writes beside its own module when its next version is deployed',
    async () => {
      await deployed.endpoint.text('note', { text: 'a' });
      index.publish('notes', '1.5.0', 'mcp', NOTES.replace('return FILE', 'return "new " + FILE'));
      await deployWithCli(tenant, {}, 'pypi:notes==1.5.0');
      expect(await deployed.endpoint.text('note', { text: 'b' })).toBe('new ab');
    },
    INSTALL_MS,
  );
});

test.each([
  [
    'a script with inline dependencies',
    { 'notes.py': `# /// script\n# dependencies = ["mcp"]\n# ///\n${SCRIPT}`.replaceAll('\n', '\r\n') },
    ['notes.py'],
  ],
  [
    'requirements.txt',
    {
      'requirements.txt': '\uFEFF# ours\r\nMCP\r\n',
      'server.py': SCRIPT.replace('mcp.run()', 'mcp.run("streamable-http")'),
    },
    [],
  ],
  [
    'pyproject.toml',
    {
      'pyproject.toml': `[project]\nname = "own"\nversion = "1"\ndependencies = ["mcp"]\nscripts = { own = "own:main" }
        [build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"`,
      'src/own/__init__.py': NOTES,
    },
    [],
  ],
  [
    'fastmcp, with no main',
    {
      'requirements.txt': 'fastmcp',
      'server.py': `from fastmcp import FastMCP\nmcp = FastMCP("fast")\n@mcp.tool\ndef note(text: str) -> str:\n    return text\n`,
    },
    [],
  ],
])(
  'a folder deploys from %s',
  async (_what, files, args) => {
    const { endpoint } = await deployWithCli(await newTenant(platform), files, ...args);
    expect(await endpoint.text('note', { text: 'hello' })).toBe('hello');
  },
  INSTALL_MS,
);

test.each([
  [
    'a package that is not there',
    { 'requirements.txt': 'nonesuch', 'server.py': '' },
    /^Installing requirements.txt failed:[^]*nonesuch/,
  ],
  [
    'a module that is missing',
    { 'server.py': 'import nonesuch' },
    /^The server failed to start: ModuleNotFoundError: No module named 'nonesuch'[^]*server\.py", line 1/,
  ],
  [
    'a pyproject.toml that is not TOML',
    { 'pyproject.toml': '[project', 'server.py': '' },
    /^pyproject.toml cannot be read/,
  ],
])('%s is refused with the cause', async (_what, files, cause) => {
  const { body } = await (await newTenant(platform)).tryDeploy(files);
  expect(body.detail).toMatch(cause);
  expect(body.detail).not.toContain('index-password');
});
