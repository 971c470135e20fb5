import type { z } from 'zod';
import { pageOf, PageQuery } from '../api/common.ts';

/** Who may use an operation, as the API reference says it. */
export const PERMISSIONS = {
  probe: 'Needs no token.',
  self: 'Checks its callers itself.',
  public: 'Needs no token.',
  token: 'Any token or login will do.',
  person: 'Needs a person who is signed in, in a browser or with `berth login`.',
  read: 'Needs the `read` scope.',
  manage: 'Needs the `manage` scope.',
  'secrets:write': 'Needs the `secrets:write` scope, which `manage` does not include.',
  owner: "Needs one of the tenant's owners, or an operator.",
  operator: "Needs an operator, or the operator's token.",
};
export type Permission = keyof typeof PERMISSIONS;

/** How the management server describes a tool to a model. */
export interface ToolDescription {
  name: string;
  description: string;
  /** `runs` is for code whose effects we cannot know. */
  effect: 'reads' | 'changes' | 'destroys' | 'runs';
  /** Of a tool that does not only read: calling it twice does no more than once. */
  isRepeatable?: boolean;
  /** Fields that are not worth their tokens to an agent, and are left out of its schema. */
  unlisted?: string[];
}

/** The guards, the OpenAPI document, the management server's tool and the typed client all follow from it. */
export interface Operation {
  /** Its `operationId`, from which generated clients take their names. */
  id: string;
  summary: string;
  permission: Permission;
  /** A token of one project may use it, though its route has `:tid`. */
  projectTokens?: boolean;
  body?: z.ZodType;
  query?: z.ZodObject;
  /** Another party chooses the query's parameters. Elsewhere, one that `query` lacks is refused. */
  foreignQuery?: boolean;
  reply?: z.ZodType;
  /** 200 with a reply, and otherwise 204. */
  status?: number;
  /** The body holds source files, and may be as large as they are allowed to be. */
  upload?: boolean;
  /** It can take minutes, and reports progress to a client that accepts `PROGRESS_TYPE`. */
  slow?: boolean;
  /** Its input is the route's parameters beside the fields of the body or query. `names` renames a parameter. */
  tool?: ToolDescription & { names?: Record<string, string> };
}

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export const operations = <const Group extends Record<`${Method} /${string}`, Operation>>(group: Group) =>
  group;

/** An operation that lists these, a page at a time. */
export const paged = <Item extends z.ZodType>(item: Item) => ({ query: PageQuery, reply: pageOf(item) });
