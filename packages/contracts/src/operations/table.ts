import type { z } from 'zod';
import { ACCESS } from './access.ts';
import { POLICIES } from './policies.ts';
import { CONNECTIONS } from './connections.ts';
import { FUNCTIONS } from './functions.ts';
import { HEALTH, OPERATOR } from './installation.ts';
import type { Operation } from './operation.ts';
import { CONNECTED_CLIENTS, MEMBERS, PEOPLE, YOUR_ACCOUNT } from './people.ts';
import { SECRETS } from './secrets.ts';
import { SERVERS } from './servers.ts';
import { PROVIDERS, SIGNING_IN } from './sign-in.ts';
import { TABLES } from './tables.ts';
import { TASKS } from './tasks.ts';
import { AUDIT, PROJECTS, TENANTS, TOKENS } from './tenants.ts';
import { TRACES } from './traces.ts';
import { VOLUMES } from './volumes.ts';
import { CATALOGUE } from './catalogue.ts';
import { WEBHOOKS } from './webhooks.ts';

/** By the heading under which the API reference lists them. */
const GROUPS = {
  Servers: SERVERS,
  Volumes: VOLUMES,
  Functions: FUNCTIONS,
  Secrets: SECRETS,
  Connections: CONNECTIONS,
  Tables: TABLES,
  Tasks: TASKS,
  Traces: TRACES,
  Tenants: TENANTS,
  Projects: PROJECTS,
  Tokens: TOKENS,
  Audit: AUDIT,
  'Your account': YOUR_ACCOUNT,
  People: PEOPLE,
  Members: MEMBERS,
  Access: ACCESS,
  Catalogue: CATALOGUE,
  Policies: POLICIES,
  Webhooks: WEBHOOKS,
  'Connected clients': CONNECTED_CLIENTS,
  'Signing in': SIGNING_IN,
  Providers: PROVIDERS,
  Operations: OPERATOR,
  Health: HEALTH,
};

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/** Every operation of the management API, by its route. */
export type Operations = Intersection<(typeof GROUPS)[keyof typeof GROUPS]>;
export type Route = keyof Operations;

export const OPERATIONS = Object.entries(GROUPS).flatMap(([heading, group]) =>
  Object.entries<Operation>(group).map(([route, operation]) => {
    const [method = '', path = ''] = route.split(' ');
    const parameters = Array.from(path.matchAll(/:(\w+)/g), ([, name = '']) => name);
    const status = operation.status ?? (operation.reply ? 200 : 204);
    return { ...operation, route: route as Route, heading, method, path, parameters, status };
  }),
);

/** The names after the colons of a route. */
export type ParameterOf<R extends string> = R extends `${string}/:${infer Rest}`
  ? Rest extends `${infer Name}/${infer After}`
    ? Name | ParameterOf<`/${After}`>
    : Rest
  : never;

/** Undefined where the operation has no such part. */
export type SchemaOf<R extends Route, Part extends 'body' | 'query' | 'reply'> =
  Operations[R] extends Record<Part, infer Schema extends z.ZodType> ? Schema : z.ZodUndefined;
