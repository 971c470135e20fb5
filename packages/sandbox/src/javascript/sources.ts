/** Reads a project's source as text, for when it is not bundled. */
import { KIT_NAMES } from './specifiers.ts';

type Files = Record<string, string>;

const CODE = /\.[cm]?[jt]sx?$/;
/** Tests, and the copy of the kit that `berth init` makes. */
const NOT_SERVED = /\.(test|spec)\.\w+$|^vendor\/berth-mcp\//;

export const servedCode = (files: Files) =>
  Object.entries(files).flatMap(([path, text]) => (CODE.test(path) && !NOT_SERVED.test(path) ? text : []));

export const importsPackage = (code: string[], name: string) =>
  code.some((text) => new RegExp(`(from|import|require)\\s*\\(?['"]${name}['"/]`).test(text));

export const usesKit = (files: Files) => KIT_NAMES.some((name) => importsPackage(servedCode(files), name));
