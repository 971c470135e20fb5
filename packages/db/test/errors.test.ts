import { outageOf } from '../src/errors.ts';

test.each([
  ['57P01', 'terminating connection due to administrator command', 'unavailable'],
  ['XX000', 'could not write init file', 'unavailable'],
  ['53100', 'could not extend file "base/1/2": No space left on device', 'storage_full'],
  ['XX000', 'cache lookup failed for relation 1', undefined],
])("PostgreSQL's %s, %s, is told to a caller as %s", (code, message, told) => {
  const error = Object.assign(new Error(message), { code });
  const byPrisma = {
    code: 'P2010',
    meta: { driverAdapterError: { cause: { originalCode: code, message } } },
  };
  expect([outageOf(error)?.code, outageOf(byPrisma)?.code]).toEqual([told, told]);
});
