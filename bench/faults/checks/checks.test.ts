import { Ledger, type StoredTask } from '@berth/e2e/support/ledger';
import type { Struck } from '../inflict.ts';
import { senderOf } from '../loopback.ts';
import { type AskedTask, checkApproval, checkTask, type Stored } from './caller-tasks.ts';
import { checkJournal, entriesOf } from './journal.ts';
import { checkRefreshes } from './refreshes.ts';

describe('the ledger', () => {
  const task = (more: Partial<StoredTask> = {}): StoredTask => ({
    tool: 'once',
    input: '{"mark":"once-1"}',
    output: 'once-1',
    status: 'completed',
    attempt: 1,
    ...more,
  });

  test.each<[string, StoredTask[], number, string[]]>([
    ['passes a task that ran once', [task()], 1, []],
    ['finds a lost task', [], 1, ['once-1 was lost']],
    ['finds a second run', [task()], 2, ['once-1 ran 2 times']],
    [
      'finds a result that was taken back',
      [task({ status: 'interrupted', output: null })],
      1,
      ['once-1 ended as interrupted: null'],
    ],
    ["finds another call's result", [task({ output: 'once-2' })], 1, ['once-1 ended as completed: once-2']],
  ])('%s', (_name, stored, runs, found) => {
    const ledger = new Ledger();
    ledger.tasks.add('once-1');
    ledger.completed.add('once-1');
    ledger.effects.set('once-1', runs);
    expect(ledger.ofTasks(stored)).toEqual(found);
  });

  test('finds a cancelled task, unless its client gave up', () => {
    const ledger = new Ledger();
    const stored = [task({ status: 'cancelled', output: null })];
    ledger.tasks.add('once-1');
    expect(ledger.ofTasks(stored)).toEqual(['once-1 ended as cancelled: null']);
    ledger.givenUp.add('once-1');
    expect(ledger.ofTasks(stored)).toEqual([]);
  });
});

test.each([
  ['passes writers that follow each other, and a cut entry', '<a:ada:w-1><a><a:ada:w<b>', []],
  ['finds a lost write', '<a>', ['w-1 was lost']],
  ['finds a repeated write', '<a:ada:w-1><b:ada:w-1>', ['w-1 ran twice']],
  [
    'finds two writers',
    '<a:ada:w-1><b><a>',
    ['the volume of ada had two writers: a wrote after its successor'],
  ],
  ["finds another caller's write", '<a:ada:w-1><a:bob:w-2>', ['w-2 of bob is in the volume of ada']],
])("a journal's check %s", (_name, journal, found) => {
  expect(checkJournal('ada', entriesOf(journal), ['w-1'])).toEqual(found);
});

describe('the check of refreshes', () => {
  const twice = [10_000, 20_000].map((at) => ({ token: 'r', user: 'ada', from: senderOf('worker-1'), at }));
  const disconnection = { user: 'ada', connectedAt: 0, at: 21_000 };
  const kill: Struck = { kind: 'kill: worker', target: 'worker-1', lastsMs: 1000, from: 10_100, to: 11_100 };

  test('passes a repeat after the death of its sender', () => {
    expect(checkRefreshes(twice, [disconnection], [kill])).toEqual([]);
  });

  test.each<[string, Partial<Struck>]>([
    ["another node's death", { target: 'worker-2' }],
    ['an earlier death', { from: 1000, to: 2000 }],
    ['a short freeze', { kind: 'freeze: worker' }],
    ["the database's outage", { kind: 'outage: PostgreSQL crashes', target: 'postgres', lastsMs: 12_000 }],
  ])('finds a repeat after %s', (_name, other) => {
    expect(checkRefreshes(twice, [], [{ ...kill, ...other }])).toEqual([
      expect.stringContaining('sent twice'),
    ]);
  });

  test('finds a connection that was lost without a repeat', () => {
    expect(checkRefreshes(twice.slice(0, 1), [disconnection], [kill])).toEqual([
      'the connection of ada was lost at 21000',
    ]);
  });
});

describe("the check of callers' tasks", () => {
  const asked: AskedTask = {
    id: '1',
    mark: 'm',
    callerId: 'ada',
    effects: ['m'],
    decision: 'approved',
    isDecided: true,
  };
  const stored: Stored = { status: 'completed', output: 'ada m.', caller_id: 'ada' };
  const ran = new Map([['m', 1]]);

  test.each<[string, string[], string[]]>([
    ['passes an approved call that ran', checkApproval(asked, 'approved', stored, ran), []],
    ['finds a lost task', checkTask(asked, undefined, ran), ['m was lost']],
    [
      'finds a task of the wrong caller',
      checkTask(asked, { ...stored, caller_id: 'bob' }, ran),
      ['m belongs to another caller'],
    ],
    [
      'finds a call that ran as another caller',
      checkTask(asked, { ...stored, output: 'bob m.' }, ran),
      ['m got the reply bob m.'],
    ],
    [
      'finds a result without its effect',
      checkTask(asked, stored, new Map()),
      ['m completed without running'],
    ],
    [
      'finds a failure that no fault explains',
      checkTask(asked, { ...stored, status: 'failed', output: 'internal' }, ran),
      ['m ended as failed: internal'],
    ],
    [
      'finds a lost decision',
      checkApproval(asked, 'pending', stored, ran),
      ['m was approved, but is pending'],
    ],
    [
      'finds a denied call that ran',
      checkApproval({ ...asked, decision: 'denied' }, 'denied', stored, ran),
      ['m ran while it was denied'],
    ],
  ])('%s', (_name, found, expected) => {
    expect(found).toEqual(expected);
  });
});
