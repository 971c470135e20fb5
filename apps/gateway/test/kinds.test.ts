import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const APPS = join(import.meta.dirname, '../..');
/** The name of a kind, or the setting that only one kind has. `package` is also what a worker installs. */
const ASKS_FOR_KIND =
  /\bkind [!=]== '(code|package|openapi|remote|composed)'|\bsettings(\??\.|: \{ )(compose|openapi|remote)\b/;

const asking = (pattern: string) =>
  globSync(pattern, { cwd: APPS }).filter((path) =>
    ASKS_FOR_KIND.test(readFileSync(join(APPS, path), 'utf8')),
  );

test('only code in kinds/ asks which kind a server is', () => {
  const found = asking('{gateway,worker}/src/**/*.ts');
  expect(found).toContain('gateway/src/kinds/composed/composition.ts');
  expect(found.filter((path) => !path.startsWith('gateway/src/kinds/'))).toEqual([]);
});
