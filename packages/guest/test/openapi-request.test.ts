import type { PlannedParameter, PlannedTool } from '@berth/contracts';
import * as fc from 'fast-check';
import { requestOf } from '../src/openapi/request.ts';

function urlFor(parameter: Omit<PlannedParameter, 'name' | 'argument'>, value: unknown): string {
  const tool: PlannedTool = {
    name: 'paint',
    description: '',
    schema: '{}',
    method: 'GET',
    baseUrl: 'https://api.test/v1',
    path: parameter.in === 'path' ? '/a/{c}/z' : '/a',
    parameters: [{ ...parameter, name: 'c', argument: 'c' }],
    security: [],
  };
  return requestOf(tool, new Map([['c', value]]), []).url;
}

test.each([
  ['path', 'simple', false, 'x', 'x,y', 'R,1,G,2'],
  ['path', 'simple', true, 'x', 'x,y', 'R=1,G=2'],
  ['path', 'label', false, '.x', '.x,y', '.R,1,G,2'],
  ['path', 'label', true, '.x', '.x.y', '.R=1.G=2'],
  ['path', 'matrix', false, ';c=x', ';c=x,y', ';c=R,1,G,2'],
  ['path', 'matrix', true, ';c=x', ';c=x;c=y', ';R=1;G=2'],
  ['query', 'form', false, 'c=x', 'c=x,y', 'c=R,1,G,2'],
  ['query', 'form', true, 'c=x', 'c=x&c=y', 'R=1&G=2'],
  ['query', 'spaceDelimited', false, 'c=x', 'c=x%20y', 'c=R%201%20G%202'],
  ['query', 'pipeDelimited', false, 'c=x', 'c=x%7Cy', 'c=R%7C1%7CG%7C2'],
  ['query', 'deepObject', true, 'c=x', 'c%5B0%5D=x&c%5B1%5D=y', 'c%5BR%5D=1&c%5BG%5D=2'],
] as const)('a %s parameter in the style %s, with explode %s', (where, style, explode, ...spellings) => {
  expect(
    ['x', ['x', 'y'], { R: 1, G: 2 }].map((value) => urlFor({ in: where, style, explode }, value)),
  ).toEqual(spellings.map((text) => `https://api.test/v1/a${where === 'path' ? `/${text}/z` : `?${text}`}`));
});

const awkward = fc.string({
  unit: fc.constantFrom('.', '..', '/', '\\', '?', '#', '&', '=', '+', '%', '%2e', ' ', '\n', 'a', 'é', '😀'),
  maxLength: 4,
});

function segmentsFor(value: string): string[] | string {
  try {
    const { pathname } = new URL(urlFor({ in: 'path', style: 'simple', explode: false }, value));
    return pathname.split('/').map(decodeURIComponent);
  } catch (error) {
    return String(error);
  }
}

test('a path argument arrives whole in its own segment, or is refused', async () => {
  await fc.assert(
    fc.property(awkward, (value) => {
      const climbs = value === '' || value.split(/[/\\]/).some((part) => part === '.' || part === '..');
      const refusal = expect.stringContaining('goes in the path');
      expect(segmentsFor(value)).toEqual(climbs ? refusal : ['', 'v1', 'a', value, 'z']);
    }),
    { seed: 9, numRuns: 500 },
  );
});

test('query arguments arrive whole, and add no parameter', async () => {
  await fc.assert(
    fc.property(fc.array(awkward), (values) => {
      const { searchParams } = new URL(urlFor({ in: 'query', style: 'form', explode: true }, values));
      expect([...searchParams]).toEqual(values.map((value) => ['c', value]));
    }),
    { seed: 9 },
  );
});

test('allowReserved keeps reserved characters, but for those that would end the value', () => {
  expect(urlFor({ in: 'query', style: 'form', explode: true, allowReserved: true }, 'a/b:c,%20&d#')).toMatch(
    /\?c=a\/b:c,%20%26d%23$/,
  );
});
