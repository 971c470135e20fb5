import { providerOfKey } from '@berth/contracts';

/** This rule is left out, because it lets a comment in the value switch the other rules off. */
const COMMENTS_RULE = '@secretlint/secretlint-rule-filter-comments';

/** Shapes that secretlint has no rule for. */
const MORE_SHAPES: [issuer: string, shape: RegExp][] = [
  ['Berth', /(?<![\w-])berth_(?=[\w-]*[A-Z])[\w-]{43}(?![\w-])/],
  ['Hugging Face', /(?<![\w-])hf_[A-Za-z\d]{34}(?![\w-])/],
  ['a queue or a cache (it holds a password)', /\b(rediss?|amqps?):\/\/[^\s/:@]{0,256}:[^\s/@]{1,256}@/],
  ['Google', /(?<![\w-])AIza[\w-]{35}(?![\w-])/],
];

/** The rules whose ids do not read as a name. */
const ISSUER_OF_RULE: Partial<Record<string, string>> = {
  aws: 'AWS',
  basicauth: 'a web address (it holds a password)',
  'database-connection-string': 'a database (it holds a password)',
  gcp: 'Google Cloud',
  github: 'GitHub',
  gitlab: 'GitLab',
  npm: 'npm',
  openai: 'OpenAI',
  privatekey: 'signing or decrypting (it is a private key)',
};

/** Loaded on demand, because most deploys have no vars. */
async function firstRuleBrokenBy(content: string): Promise<string | undefined> {
  const [{ lintSource }, { secretLintProfiler }, { rules }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/profiler'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  // The profiler would keep a record of every run in memory.
  secretLintProfiler.setEnabled(false);
  const chosen = rules.filter(({ meta }) => meta.id !== COMMENTS_RULE);
  const { messages } = await lintSource({
    source: { content, filePath: 'value', contentType: 'text' },
    options: {
      noPhysicFilePath: true,
      config: { rules: chosen.map((rule) => ({ id: rule.meta.id, rule })) },
    },
  });
  // Only the rule's id is returned, because the messages quote the key.
  return messages[0]?.ruleId.replace('@secretlint/secretlint-rule-', '');
}

/** The service whose key the text seems to hold. Some keys can be recognised only by their variable's `name`. */
export async function issuerOfKeyIn(text: string, name?: string): Promise<string | undefined> {
  const known = providerOfKey(text) ?? MORE_SHAPES.find(([, shape]) => shape.test(text))?.[0];
  if (known) return known;
  const rule = await firstRuleBrokenBy(name === undefined ? text : `${name}=${text}`);
  return rule && (ISSUER_OF_RULE[rule] ?? rule.charAt(0).toUpperCase() + rule.slice(1));
}

/** The first of a program's arguments that seems to hold a key. */
export async function keyAmong(args: string[]): Promise<{ index: number; issuer: string } | undefined> {
  for (const [index, given] of args.entries()) {
    // `${NAME}` is a placeholder for a variable, not a key.
    const arg = given.replace(/\$\{\w+\}/g, '');
    const [, flag = args[index - 1], value = arg] = /^([\w-]+)=(.*)$/s.exec(arg) ?? [];
    const name = flag?.replace(/^-+/, '').replaceAll('-', '_').toUpperCase();
    const issuer = (await issuerOfKeyIn(arg)) ?? (await issuerOfKeyIn(value, name));
    if (issuer) return { index, issuer };
  }
  return undefined;
}
