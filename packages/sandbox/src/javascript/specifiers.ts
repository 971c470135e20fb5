import { isBuiltin } from 'node:module';

export const KIT_NAMES = ['@berth/mcp', '@rudderjs/mcp', '@gemstack/mcp'];

/** No segment starts with a dot, so a path cannot climb out of its package. */
const SUPPLIED = /^(zod|@modelcontextprotocol\/(sdk|server))(\/[\w-][\w.-]*)*$/;

export const isKit = (specifier: string) => KIT_NAMES.includes(specifier.replace(/\/testing$/, ''));

/** Packages that an upload may import without bringing them. */
export const isSupplied = (specifier: string) => SUPPLIED.test(specifier);

/** Apps from @rudderjs/mcp import this for their decorators. The kit does not need it. */
export const isReflectionPolyfill = (specifier: string) => specifier === 'reflect-metadata';

/** A module of Node's, by its name without `node:`. */
export const builtinName = (specifier: string) =>
  isBuiltin(specifier) ? specifier.replace(/^node:/, '') : undefined;

/** The name of the package that a file belongs to, if it lies under a `node_modules`. */
export const packageOf = (path: string) => /.*(?:^|\/)node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1];
