import { presentTool } from '../src/servers/policy/nameable-tools.ts';

test.each([
  [{ readOnlyHint: true, openWorldHint: false }, ['private']],
  [{ readOnlyHint: true, openWorldHint: true }, ['untrusted', 'sends']],
  [{ readOnlyHint: true }, ['private', 'untrusted', 'sends']],
  [{ openWorldHint: false }, []],
  [undefined, ['untrusted', 'sends']],
])('the annotations %j suggest %j', (annotations, labels) => {
  const tool = { name: 'tool', listedAs: 'tool', definition: { annotations } };
  expect(presentTool(tool).suggested_labels).toEqual(labels);
});
