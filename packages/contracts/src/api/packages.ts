import { z } from 'zod';
import { NamedConnection } from './connections.ts';
import { isReservedName, providerOfKey, SecretName, VARIABLE_NAME } from './secrets.ts';

export const RuntimeName = z
  .enum(['isolate', 'process'])
  .describe('What its sandbox is: an `isolate` runs JavaScript, and a `process` any Linux program');
export type RuntimeName = z.infer<typeof RuntimeName>;

const NamedSecret = z.strictObject(
  { secret: SecretName.refine((name) => !providerOfKey(name), "looks like a key. Give a secret's name") },
  {
    error: ({ code }) =>
      code === 'invalid_type'
        ? 'must name a secret, as in {"secret": "API_KEY"}. Plain text goes in `vars`'
        : undefined,
  },
);

export const Arguments = z
  .array(
    z
      .string()
      .max(32_768)
      .regex(/^[^\0]*$/, 'must hold no NUL character'),
  )
  .max(256);

const PackageType = z.enum(['npm', 'pypi', 'oci']);

/** Registries' packages only. npm and uv also take URLs, folders and flags in these places. */
const SHAPES = {
  npm: {
    name: /^(@\w[\w.-]*\/)?\w[\w.-]*$/,
    version: /^[\w^~<>=*][\w.+^~<>=*| -]*$/,
    examples: { name: '@scope/name', version: '1.2.3, ^1.2 or next' },
  },
  pypi: {
    name: /^[a-z\d][\w.-]*(\[[\w.,-]+\])?$/i,
    version: /^[\w<>=!~][\w.+*<>=!~, -]*$/,
    examples: { name: 'mcp-server-git or name[extra]', version: '1.2.3 or >=1.2,<2' },
  },
  oci: {
    name: /^(([\w.-]+|\[[\da-f:]+\])(:\d+)?\/)?[a-z\d][a-z\d._/-]*(:\w[\w.-]*)?(@sha256:[\da-f]{64})?$/,
    version: /^(\w[\w.-]*|sha256:[\da-f]{64})$/,
    examples: { name: 'registry.example/team/server', version: '1.2 or sha256:…' },
  },
};

export const PackageSource = z
  .strictObject({
    type: PackageType,
    name: z.string().trim().max(500).describe("The package's name, or an image's reference"),
    version: z
      .string()
      .trim()
      .max(200)
      .optional()
      .describe('A version, range, tag or digest. Left out: the latest'),
    bin: z.string().min(1).max(500).optional().describe('Which of its programs to run, if it has several'),
    args: Arguments.optional().describe("The program's arguments. `${NAME}` stands for a variable of `env`"),
    credentials: NamedSecret.optional().describe(
      "For an image: a secret with its registry's `user:password`",
    ),
  })
  .superRefine((source, context) => {
    const shapes = SHAPES[source.type];
    for (const field of ['name', 'version'] as const) {
      const text = source[field];
      if (text === undefined || (shapes[field].test(text) && !text.includes('..'))) continue;
      context.addIssue({ code: 'custom', path: [field], message: `must be like ${shapes.examples[field]}` });
    }
    if (source.credentials && source.type !== 'oci')
      context.addIssue({
        code: 'custom',
        path: ['credentials'],
        message: "is for images. The operator's settings sign in to npm and PyPI registries",
      });
  });
export type PackageSource = z.infer<typeof PackageSource>;

export const InstalledPackage = z.object({
  type: PackageType,
  name: z.string(),
  version: z.string().describe('Exactly what was installed'),
  digest: z
    .string()
    .describe("npm's integrity value, an image's digest, or the SHA-256 of a PyPI package's files"),
});
export type InstalledPackage = z.infer<typeof InstalledPackage>;

export const SecretVariables = z
  .record(
    z
      .string()
      .regex(VARIABLE_NAME, 'must be up to 128 letters, digits and underscores, with no digit first')
      .refine((name) => !isReservedName(name), 'is reserved, as is every name that starts with BERTH_'),
    z.union([NamedSecret, NamedConnection], {
      error: 'must name a secret, as in {"secret": "API_KEY"}, or a connection. Plain text goes in `vars`',
    }),
  )
  .refine((variables) => Object.keys(variables).length <= 128, 'may name at most 128 secrets')
  .describe(
    "The secrets and connections that it gets, by variable. Left out, a package gets none, and code all of its project's",
  );
export type SecretVariables = z.infer<typeof SecretVariables>;

/** `~/.kube/config`, `/data/.kube/config` and `.kube/config` are the same file. */
export const pathUnderHome = (path: string) => path.replace(/^(~|\/data|\.)\//, '');

const isPlainPath = (path: string) =>
  path
    .split('/')
    .every((name) => !['', '.', '..'].includes(name) && !name.includes('\0') && name.length <= 255);

export const ConfigFiles = z
  .record(
    z
      .string()
      .max(500)
      .refine(
        (path) => isPlainPath(pathUnderHome(path)),
        'must be a path under the home, such as .kube/config',
      ),
    z.union([z.string().max(256 * 1024), NamedSecret, NamedConnection], {
      error: 'must be text, {"secret": "NAME"} or {"connection": "name"}',
    }),
  )
  .refine((files) => Object.keys(files).length <= 32, 'may hold at most 32 files')
  .describe('For a process: read-only files, by their paths under its home');
