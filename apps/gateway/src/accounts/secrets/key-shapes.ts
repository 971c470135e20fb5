import { providerOfKey } from '@berth/contracts';

/** It would let a value switch the other rules off, with a comment. */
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
  // It would keep a record of every run for as long as the process lives.
  secretLintProfiler.setEnabled(false);
  const chosen = rules.filter(({ meta }) => meta.id !== COMMENTS_RULE);
  const { messages } = await lintSource({
    source: { content, filePath: 'value', contentType: 'text' },
    options: {
      noPhysicFilePath: true,
      config: { rules: chosen.map((rule) => ({ id: rule.meta.id, rule })) },
    },
  });
  // Their texts quote the key.
  return messages[0]?.ruleId.replace('@secretlint/secretlint-rule-', '');
}

/** Whose key the text seems to hold, if anyone's. Some keys are known only by the `name` that they are given. */
export async function issuerOfKeyIn(text: string, name?: string): Promise<string | undefined> {
  const known = providerOfKey(text) ?? MORE_SHAPES.find(([, shape]) => shape.test(text))?.[0];
  if (known) return known;
  const rule = await firstRuleBrokenBy(name === undefined ? text : `${name}=${text}`);
  return rule && (ISSUER_OF_RULE[rule] ?? rule.charAt(0).toUpperCase() + rule.slice(1));
}

/** The first of a program's arguments that seems to hold a key. */
export async function keyAmong(args: string[]): Promise<{ index: number; issuer: string } | undefined> {
  for (const [index, given] of args.entries()) {
    // This stands for a variable, and is no key itself.
    const arg = given.replace(/\$\{\w+\}/g, '');
    const [, flag = args[index - 1], value = arg] = /^([\w-]+)=(.*)$/s.exec(arg) ?? [];
    const name = flag?.replace(/^-+/, '').replaceAll('-', '_').toUpperCase();
    const issuer = (await issuerOfKeyIn(arg)) ?? (await issuerOfKeyIn(value, name));
    if (issuer) return { index, issuer };
  }
  return undefined;
}
