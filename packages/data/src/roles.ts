import { escapeIdentifier, escapeLiteral } from 'pg';

/** `owner` is the project's code or a token that manages it, `user` a signed-in person, `public` anyone. */
export type Access = 'owner' | 'user' | 'public';

/** Also the name of the role that owns its tables. Roles belong to a whole server, and project ids are unique. */
export const schemaOf = (projectId: string) => `berth_${projectId}`;

export const roleOf = (projectId: string, access: Access) =>
  access === 'owner' ? schemaOf(projectId) : `${schemaOf(projectId)}_${access}`;

export function quotedRolesOf(projectId: string): Record<Access, string> {
  const quoted = (access: Access) => escapeIdentifier(roleOf(projectId, access));
  return { owner: quoted('owner'), user: quoted('user'), public: quoted('public') };
}

const lock = (projectId: string) => `SELECT pg_advisory_xact_lock(hashtext(${escapeLiteral(projectId)}))`;

/** Safe to repeat, and to run on several nodes at once. */
export function creation(projectId: string): string {
  const { owner, user, public: anyone } = quotedRolesOf(projectId);
  // It would end the block below. Berth makes no such id, but a backup could hold one.
  if (projectId.includes('$')) throw new Error("A project's id holds a dollar sign.");
  const create = (role: string) => `BEGIN CREATE ROLE ${role}; EXCEPTION WHEN duplicate_object THEN END;`;
  return `${lock(projectId)};
    DO $$ BEGIN ${[owner, user, anyone].map(create).join(' ')} END $$;
    GRANT ${user}, ${anyone} TO ${owner};
    CREATE SCHEMA IF NOT EXISTS ${owner};
    GRANT USAGE ON SCHEMA ${owner} TO ${user}, ${anyone};
    GRANT USAGE, CREATE ON SCHEMA ${owner} TO ${owner}`;
}

export function removal(projectId: string): string {
  const roles = quotedRolesOf(projectId);
  return `${lock(projectId)};
    DROP SCHEMA IF EXISTS ${roles.owner} CASCADE;
    DROP ROLE IF EXISTS ${Object.values(roles).join()}`;
}

/** Begins a transaction in which names mean the project's tables, and text is read as the parser read it. */
export const beginAs = (projectId: string, access: Access) =>
  `BEGIN ${access === 'public' ? 'READ ONLY' : ''}; ${actAs(projectId, access)}`;

export function actAs(projectId: string, access: Access): string {
  const roles = quotedRolesOf(projectId);
  return `SET LOCAL ROLE ${roles[access]};
    SET LOCAL search_path = ${roles.owner};
    SET LOCAL standard_conforming_strings = on;
    SET LOCAL timezone = 'UTC';
    SET LOCAL datestyle = ISO`;
}

/** A query's FROM and WHERE for the project's tables, as `c`. `pg_class` has no index on the schema. */
export const tablesIn = (projectId: string) => `
  pg_depend d JOIN pg_class c ON c.oid = d.objid
  WHERE d.refclassid = 'pg_namespace'::regclass AND d.classid = 'pg_class'::regclass AND c.relkind = 'r'
    AND d.refobjid = ${escapeLiteral(schemaOf(projectId))}::regnamespace`;
