import { DeploySettings, OpenApiSettings, Slug } from '@berth/contracts';
import { z } from 'zod';
import { parseJsonFile } from '../json-file.ts';

// A fraction or a huge number may not survive being read as one: 1.10 would become "1.1".
const VarValue = z.union([z.string(), z.int(), z.boolean()], { error: 'must be text in double quotes' });

export const BerthJson = z.strictObject({
  $schema: z.string().optional(),
  slug: Slug.optional().describe('Deploy one server, under this name'),
  entry: z.string().min(1).optional().describe('The file that exposes the servers'),
  vars: z
    .record(z.string(), VarValue.transform(String))
    .default({})
    .describe('Plain settings, read as `env.NAME` and `process.env.NAME`'),
  ...DeploySettings.shape,
  openapi: OpenApiSettings.extend({ document: z.string().min(1).describe('Its file') })
    .optional()
    .describe('In place of code: a tool for each operation of an HTTP API'),
  auth: DeploySettings.shape.auth.unwrap().optional().describe('`none` makes the server public'),
});
export type BerthJson = z.output<typeof BerthJson>;

export const berthJsonSchema = () => z.toJSONSchema(BerthJson, { io: 'input', target: 'draft-7' });

/** What other tools call our keys. */
const SYNONYMS = new Map(Object.entries({ name: 'slug', main: 'entry', secrets: 'env', public: 'auth' }));

export const parseBerthJson = (text: string, file = 'berth.json'): BerthJson =>
  parseJsonFile(BerthJson, text, file, SYNONYMS) ?? BerthJson.parse({});
