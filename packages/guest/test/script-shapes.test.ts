import { compile } from '../src/scripts/compile.ts';

const tools = { next: async (n: number) => n + 1 };
const run = async (code: string) => (await compile(code))(tools, console, JSON);
const WORK = 'return await tools.next(await tools.next(0));';

test.each([
  WORK,
  `\`\`\`js\n${WORK}\n\`\`\`\n`,
  `async () => { ${WORK} }`,
  `(async (tools) => { ${WORK} });`,
  `async ({ tools }: any): Promise<number> => { ${WORK} }`,
  `(async () => { ${WORK} })()`,
  `await (async () => { ${WORK} })();`,
  `async function main() { ${WORK} }`,
  `async function main() { ${WORK} }\nmain() // go`,
  `const main = async () => { ${WORK} }\nawait main();`,
  `async function main() { ${WORK} }\nmain().catch(console.error);`,
  `export default async function () { ${WORK} }`,
  `async function main() { ${WORK} }\nexport default main;`,
  `return helper();\nasync function helper() { ${WORK} }`,
])('%j runs to its end, and gives its result', async (code) => expect(await run(code)).toBe(2));

test.each([
  `let n = 0;\nasync function unused() { throw new Error('Ran.'); }`,
  `async function unused() {}\nawait tools.next(0);`,
])('%j returns nothing', async (code) => expect(await run(code)).toBeUndefined());

test.each([
  ['```ts\nconst a = 1;\nconst = 2;\n```', 3],
  ["\nimport fs from 'node:fs';\nreturn fs;", 2],
])('%j is refused at line %i', (code, line) => expect(run(code)).rejects.toMatchObject({ line }));
