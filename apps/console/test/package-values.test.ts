import { valuesOf, withPastedName } from '../src/screens/deploy/package-values.ts';

test.each([
  ['@team/server', 'npm', '@team/server', ''],
  ['@team/server@1.2', 'npm', '@team/server', '1.2'],
  [' npx -y @team/server@latest', 'npm', '@team/server', 'latest'],
  ['uvx mcp-server-git', 'pypi', 'mcp-server-git', ''],
  ['pypi:mcp-server-git==1.2', 'pypi', 'mcp-server-git', '1.2'],
  ['oci:registry.example/server:1.2', 'oci', 'registry.example/server:1.2', ''],
])('the pasted name "%s" is read as a package', (pasted, type, name, version) => {
  expect(withPastedName({ ...valuesOf(undefined), name: pasted })).toMatchObject({ type, name, version });
});
