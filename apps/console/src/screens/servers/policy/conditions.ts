/** One test in a rule's condition. `name` is an argument's, as `joinPath` writes it, and `value` is a CEL literal. */
export interface Clause {
  test: TestId;
  name: string;
  value: string;
}

export interface Condition {
  join: '&&' | '||';
  clauses: Clause[];
}

export interface Test {
  subject: 'Argument' | 'Tool' | 'Caller';
  label: string;
  /** `same` is a value of the argument's own type. */
  takes?: 'same' | 'number' | 'text' | 'item' | 'label' | 'group';
  write: (value: string, argument: { read: string; has: string }) => string;
}

const RESERVED =
  /^(?:as|break|const|continue|else|false|for|function|if|import|in|let|loop|namespace|null|package|return|true|var|void|while)$/;
const TEXT = /'(?:[^'\\]|\\.)*'/;
const PLAIN = /-?\d+(?:\.\d+)?|true|false/;
const LITERALS = new RegExp(`${TEXT.source}|(?<![\\w.])(?:${PLAIN.source})`, 'g');

const KEY = new RegExp(`\\.(\\w+)(?![\\w(])|\\[(${TEXT.source})\\]`, 'g');
/** Texts are matched too, so that what is inside one is not taken for an argument. */
const READS = new RegExp(`${TEXT.source}|\\bargs(?:${KEY.source})*`, 'g');
/** A test and its guards, of which there is one for each level of nesting. */
const MOST_PIECES = 10;

/** `to.city` is a property of the argument `to`. A dot that is part of a name has a backslash before it. */
export const joinPath = (path: string[]) => path.map((key) => key.replace(/[\\.]/g, '\\$&')).join('.');
export const splitPath = (name: string) =>
  Array.from(`.${name}`.matchAll(/\.((?:\\[\\.]|[^.])*)/g), ([, key = '']) =>
    key.replace(/\\([\\.])/g, '$1'),
  );

export const isPlainLiteral = (text: string) => new RegExp(`^(?:${PLAIN.source})$`).test(text);
export const quote = (text: string) => `'${text.replace(/[\\']/g, '\\$&')}'`;
export const unquote = (literal: string) =>
  literal.startsWith("'") ? literal.slice(1, -1).replace(/\\(.)/g, '$1') : literal;

/** Reading an argument that a call left out would fail, and so deny the call. */
const onArgument = (
  label: string,
  takes: Test['takes'],
  write: (read: string, value: string) => string,
): Test => ({
  subject: 'Argument',
  label,
  takes,
  write: (value, { read, has }) => `${has} && ${write(read, value)}`,
});
const compares = (label: string, sign: string) =>
  onArgument(label, 'number', (read, value) => `${read} ${sign} ${value}`);
const onText = (label: string, method: string) =>
  onArgument(label, 'text', (read, value) => `${read}.${method}(${value})`);
const inList = (subject: Test['subject'], label: string, takes: Test['takes'], list: string): Test => ({
  subject,
  label,
  takes,
  write: (value) => `${value} in ${list}`,
});
const not = (label: string, test: Test): Test => ({
  ...test,
  label,
  write: (...parts) => `!(${test.write(...parts)})`,
});
const hint = (label: string, cel: string): Test => ({ subject: 'Tool', label, write: () => cel });

const is = onArgument('is', 'same', (read, value) => `${read} == ${value}`);
const given: Test = { subject: 'Argument', label: 'is given', write: (_value, { has }) => has };
const [starts, ends] = [onText('starts with', 'startsWith'), onText('ends with', 'endsWith')];
const labelled = inList('Tool', 'has the label', 'label', 'tool.labels');
const seen = inList('Caller', 'has seen', 'label', 'seen');
const member = inList('Caller', 'is in the group', 'group', 'caller.groups');

export const TESTS = {
  is,
  isNot: not('is not', is),
  over: compares('is more than', '>'),
  atLeast: compares('is at least', '>='),
  under: compares('is less than', '<'),
  atMost: compares('is at most', '<='),
  contains: onText('contains', 'contains'),
  starts,
  startsNot: not('does not start with', starts),
  ends,
  endsNot: not('does not end with', ends),
  includes: onArgument('has the item', 'item', (read, value) => `${value} in ${read}`),
  given,
  missing: not('is left out', given),
  labelled,
  unlabelled: not('lacks the label', labelled),
  reads: hint('only reads', 'tool.annotations.readOnlyHint'),
  writes: hint('is not read-only', '!tool.annotations.readOnlyHint'),
  destroys: hint('is destructive', 'tool.annotations.destructiveHint'),
  seen,
  unseen: not('has not seen', seen),
  member,
  outsider: not('is not in the group', member),
};
export type TestId = keyof typeof TESTS;
export const TEST_IDS = Object.keys(TESTS) as TestId[];

function writeClause({ test, name, value }: Clause): string {
  let read = 'args';
  const guards: string[] = [];
  for (const key of splitPath(name)) {
    const isPlain = /^[a-z_]\w*$/i.test(key) && !RESERVED.test(key);
    guards.push(isPlain ? `has(${read}.${key})` : `${quote(key)} in ${read}`);
    read += isPlain ? `.${key}` : `[${quote(key)}]`;
  }
  return TESTS[test].write(value, { read, has: guards.join(' && ') });
}

export const writeCondition = ({ join, clauses }: Condition) => clauses.map(writeClause).join(` ${join} `);

/** Whichever clause is written as exactly this text, so that reading can never change what a rule means. */
function readClause(cel: string): Clause | undefined {
  const literals = (cel.match(LITERALS) ?? []).filter(
    (it) => !it.startsWith("'") || quote(unquote(it)) === it,
  );
  const reads = [...(cel.match(READS) ?? [])];
  const last = reads.findLastIndex((each) => each.startsWith('args'));
  const path = Array.from(
    (reads[last] ?? '').matchAll(KEY),
    ([, plain, text = '']) => plain ?? unquote(text),
  );
  // A guard such as `'a-b' in args` has its last key before the rest.
  const names = [path, [...path, unquote(reads[last - 1] ?? '')]].map(joinPath);
  const fits = ({ takes }: Test, value: string) => {
    if (takes === undefined || value === '') return takes === undefined && value === '';
    if (takes === 'number') return /^-?\d/.test(value);
    return takes === 'same' || takes === 'item' || value.startsWith("'");
  };
  return TEST_IDS.flatMap((test) =>
    names.flatMap((name) => ['', ...literals].map((value) => ({ test, name, value }))),
  ).find((clause) => fits(TESTS[clause.test], clause.value) && writeClause(clause) === cel);
}

function readJoined(cel: string, join: Condition['join']): Condition | undefined {
  const sign = ` ${join} `;
  const pieces = [''];
  for (const [index, part] of cel.split(new RegExp(`(${TEXT.source})`)).entries()) {
    const [first, ...more] = index % 2 === 1 ? [part] : part.split(sign);
    pieces.push(`${pieces.pop()}${first}`, ...more);
  }
  const clauses: Clause[] = [];
  while (pieces.length > 0) {
    // The longest run wins, since each guard would also be read as a clause by itself.
    let count = Math.min(pieces.length, MOST_PIECES);
    let clause = readClause(pieces.slice(0, count).join(sign));
    while (!clause && --count > 0) clause = readClause(pieces.slice(0, count).join(sign));
    if (!clause) return undefined;
    clauses.push(clause);
    pieces.splice(0, count);
  }
  return { join, clauses };
}

/** Undefined for CEL that the builder would not have written. */
export const readCondition = (cel: string): Condition | undefined =>
  cel === '' ? { join: '&&', clauses: [] } : (readJoined(cel, '&&') ?? readJoined(cel, '||'));

export const describeCondition = ({ join, clauses }: Condition) =>
  clauses
    .map(({ test, name, value }) => {
      const { subject, label } = TESTS[test];
      return `${subject === 'Argument' ? name : `the ${subject.toLowerCase()}`} ${label} ${value}`.trim();
    })
    .join(join === '&&' ? ' and ' : ' or ');
