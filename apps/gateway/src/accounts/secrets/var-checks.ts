import { formatBytes, invalid, isReservedName, type Limits, tooLarge, VARIABLE_NAME } from '@berth/contracts';
import { issuerOfKeyIn, keyAmong } from './key-shapes.ts';

/** Far longer than a valid name, and short enough to scan for keys. */
const SEARCHED_NAME_CHARACTERS = 1000;

/** An invalid name is often a whole `NAME=value`, or a value, so errors show only its start. */
async function checkName(name: string): Promise<void> {
  const issuer = await issuerOfKeyIn(name.slice(0, SEARCHED_NAME_CHARACTERS));
  if (!VARIABLE_NAME.test(name)) {
    const start = issuer ? name.slice(0, 3) : /^[\w .-]{0,40}/.exec(name)?.[0];
    throw invalid(
      `vars: the name that starts "${start}" must be up to 128 letters, digits and underscores, with no digit first.`,
    );
  }
  if (issuer)
    throw invalid(
      `vars: the name that starts "${name.slice(0, 3)}" looks like a key for ${issuer}. Deploy without it, and have a person set the key as a secret.`,
    );
  if (isReservedName(name))
    throw invalid(`vars.${name}: is reserved, as are all names that start with BERTH_. Rename it.`);
}

/** Errors name a variable, and never repeat its value. */
export async function checkVars(vars: Record<string, string>, limits: Limits): Promise<void> {
  for (const [name, value] of Object.entries(vars)) {
    await checkName(name);
    if (Buffer.byteLength(value) > limits.variable_bytes)
      throw tooLarge(
        `vars.${name}: is over the limit of ${formatBytes(limits.variable_bytes)} (variable_bytes).`,
      );
    const issuer = await issuerOfKeyIn(value, name);
    if (issuer)
      throw invalid(
        `vars.${name}: looks like a key for ${issuer}, and vars are not kept secret. Deploy without it, and have a person set it as a secret (\`berth secrets set ${name}\`); code reads that as env.${name} too.`,
      );
  }
}

/** A key may be known by its own shape, or by the flag before it. The error repeats no value. */
export async function checkArguments(field: string, args: string[] = []): Promise<void> {
  const found = await keyAmong(args);
  if (found)
    throw invalid(
      `${field}[${found.index}]: looks like a key for ${found.issuer}, and arguments are not kept secret. Set it as a secret, name that in \`env\` (--secret NAME), and write \${NAME} here.`,
    );
}

/** For a URL or a file in a deploy, which is stored and shown unredacted. */
export async function checkHoldsNoKey(field: string, url: string | undefined): Promise<void> {
  const issuer = url && (await issuerOfKeyIn(url));
  if (issuer)
    throw invalid(
      `${field}: looks as if it holds a key for ${issuer}, and settings are not kept secret. Have a person set the key as a secret, and name that secret instead.`,
    );
}
