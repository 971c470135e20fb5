import type { Policy } from '@berth/contracts';
import { applyEdit } from '../src/policy-edits.ts';

const from: Policy = { tools: { drop: { hidden: true }, query: { fixed: { a: 1, b: 2 } } } };

test('changes to different parts are all kept', () => {
  const to = { tools: { query: { fixed: { a: 1, b: 2 } }, constructor: { hidden: true } } };
  const stored = { direct: false, tools: { ...from.tools, query: { name: 'find' } } };
  expect(applyEdit({ from, to }, stored)).toEqual({
    policy: { direct: false, tools: { query: { name: 'find' }, constructor: { hidden: true } } },
    conflicts: [],
  });
});

test('a part that both changed is a conflict', () => {
  const to = { allow: { groups: ['a'] }, tools: { query: from.tools!.query! } };
  const stored = { allow: { groups: ['b'] }, tools: { ...from.tools, drop: { labels: ['sends'] } } };
  expect(applyEdit({ from, to }, stored).conflicts).toEqual(['allow', 'tools.drop']);
});

test('the order of keys, an empty list and the same change twice are no conflict', () => {
  const to = { direct: false, filters: [{ function: 'mask' }], tools: { query: { hidden: true } } };
  const stored = { direct: false, filters: [], tools: { query: { fixed: { b: 2, a: 1 } } } };
  expect(applyEdit({ from, to }, stored)).toEqual({ policy: to, conflicts: [] });
});
