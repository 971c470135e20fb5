import { usesOneOfKeys, type KeyEvidence } from '@berth/db';

/** As an earlier release leaves a database: used, with no mark. */
const unmarked = (...sealedUnder: string[]): KeyEvidence => ({
  isUsed: true,
  mark: undefined,
  sealed: new Map(sealedUnder.map((mark) => [mark, 1])),
});

test.each<[string, string[], KeyEvidence, boolean]>([
  ['a new database needs no key', [], { ...unmarked(), isUsed: false }, true],
  ['a used one needs a key', [], unmarked(), false],
  ['with no mark and no secret, any key will do', ['a'], unmarked(), true],
  ['with no mark, its secrets show a wrong key', ['a'], unmarked('b'), false],
  ['with no mark, one readable secret shows the right key', ['a'], unmarked('a', 'b'), true],
  ['a mark outweighs secrets under a key that was given up', ['b'], { ...unmarked('b'), mark: 'a' }, false],
])('%s', (_name, marks, evidence, isRight) => expect(usesOneOfKeys(marks, evidence)).toBe(isRight));
