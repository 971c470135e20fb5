import { BerthError, formatBytes, isJsonObject, type JsonObject, type Limits } from '@berth/contracts';
import type { Access } from '../roles.ts';
import {
  FIELDS,
  FUNCTIONS,
  IMPLIED_FIELDS,
  IMPLIED_TYPES,
  NODES,
  STATEMENTS,
  TYPES,
  VALUES,
} from './vocabulary.ts';

export interface Statement {
  text: string;
  /** Such as `SELECT`. */
  operation: string;
  /** It may take up more room, or make a table. */
  mayGrow: boolean;
  /** It may delete or replace rows, or drop something. */
  mayFree: boolean;
}

const POSITIONS = /location$|list_(start|end)$/;
const NEVER_GROW = new Set(['SelectStmt', 'DeleteStmt', 'TruncateStmt', 'DropStmt', 'RenameStmt']);
const NEVER_FREE = new Set(['SelectStmt', 'InsertStmt', 'CreateStmt', 'IndexStmt', 'RenameStmt']);
const DEFINITIONS = new Set(['CreateStmt', 'AlterTableStmt', 'IndexStmt']);
/** The columns that the allowed functions name themselves. No function has any of these names. */
const OWN_COLUMNS = ['key', 'value', 'ordinality'];
const EXPLAINED: Partial<Record<string, string>> = {
  schemaname: "A name with a schema is not allowed. Name the project's own tables alone.",
  catalogname: "A name with a schema is not allowed. Name the project's own tables alone.",
  relpersistence: 'Temporary and unlogged tables are not allowed.',
  intoClause: 'SELECT INTO is not allowed. Use CREATE TABLE, then INSERT … SELECT.',
  concurrent: 'CONCURRENTLY is not allowed. Leave it out.',
};

const refuse = (detail: string) => new BerthError('sql_refused', detail);
const outside = (what: string, name = what) =>
  refuse(EXPLAINED[name] ?? `${what} is outside the SQL that Berth allows.`);

/** The parts of a dotted name. Whatever is no word, such as `*`, is empty. */
const partsOf = (list: unknown): string[] =>
  ((list ?? []) as { String?: { sval?: string } }[]).map((part) => part.String?.sval ?? '');

/** The grammar itself puts `pg_catalog` before what it has a keyword for. */
const builtIn = (list: unknown) =>
  partsOf(list)
    .join('.')
    .replace(/^pg_catalog\./, '');

function checkOwnName(name: string): void {
  if (name.startsWith('pg_'))
    throw refuse(`"${name}" is not allowed: names that start with pg_ are PostgreSQL's.`);
}

/** One walk over one parse tree. */
class Inspection {
  readonly statements = new Set<string>();
  /** It locks rows, or updates them on a conflict. */
  claimsRows = false;
  readonly #qualified: [string, string][] = [];
  /** For each name that a function has in FROM, the columns that every function of that name is sure to have. */
  readonly #functionColumns = new Map<string, Set<string>>();

  constructor(
    tree: unknown,
    private readonly isFromCatalog = false,
  ) {
    // Not recursive: the tree is as deep as the parser allows.
    const pending = [tree];
    while (pending.length > 0) {
      const next = pending.pop();
      if (Array.isArray(next)) for (const item of next) pending.push(item);
      else if (isJsonObject(next)) {
        for (const [key, value] of Object.entries(next)) {
          if (/^[A-Z]/.test(key)) this.#node(key, value as JsonObject);
          else if (!POSITIONS.test(key)) this.#field(key, value);
          pending.push(value);
        }
      }
    }
    // If `t` is a function's plain value and has no column `f`, PostgreSQL reads `t.f` as a call of `f(t)`.
    for (const [source, column] of this.#qualified) {
      if (this.#functionColumns.get(source)?.has(column) === false)
        throw refuse(`Name the columns of "${source}", as in \`AS ${source}(${column})\`.`);
    }
  }

  #node(type: string, node: JsonObject): void {
    if (STATEMENTS.has(type)) this.statements.add(type);
    else if (!NODES.has(type)) throw outside(`This kind of expression or clause (${type})`);
    if (type === 'LockingClause') this.claimsRows = true;
    if (type === 'RangeFunction') this.#functionInFrom(node);
    if (type === 'A_Expr' && partsOf(node.name).length > 1) throw outside('', 'schemaname');
    if (type === 'ColumnRef') {
      const [source = '', column, ...more] = partsOf(node.fields);
      if (more.length > 0) throw outside('', 'schemaname');
      if (column) this.#qualified.push([source, column]);
    }
  }

  #field(name: string, value: unknown): void {
    if (this.isFromCatalog && IMPLIED_FIELDS.has(name)) return;
    if (!FIELDS.has(name)) throw outside(`This clause (${name})`, name);
    if (VALUES[name]?.test(String(value)) === false) throw outside(String(value), name);
    switch (name) {
      case 'action':
        return void (this.claimsRows ||= value === 'ONCONFLICT_UPDATE');
      case 'relname':
      case 'newname':
      case 'idxname':
        return checkOwnName(value as string);
      case 'funcname':
        if (!FUNCTIONS.has(builtIn(value))) throw outside(`The function ${builtIn(value)}()`);
        return;
      case 'names':
        if (this.isFromCatalog && IMPLIED_TYPES.has(builtIn(value))) return;
        if (!TYPES.has(builtIn(value))) throw outside(`The type ${builtIn(value)}`);
        return;
      case 'indirection':
        // `(x).f` is also a way to call `f(x)`.
        if (partsOf(value).some(Boolean)) throw outside('Selecting a field of a value in parentheses');
        return;
      case 'objects':
        for (const { List } of value as { List?: { items: unknown } }[]) {
          const [own = '', ...more] = partsOf(List?.items);
          if (more.length > 0) throw outside('', 'schemaname');
          checkOwnName(own);
        }
        return;
      case 'collname':
      case 'collation':
      case 'opclass':
      case 'operName':
        if (partsOf(value).length > 1) throw outside('', 'schemaname');
    }
  }

  #functionInFrom(node: JsonObject): void {
    const { functions, alias, coldeflist } = node as {
      functions: { List: { items: { FuncCall?: { funcname: unknown } }[] } }[];
      alias?: { aliasname: string; colnames?: unknown };
      coldeflist?: { ColumnDef: { colname: string } }[];
    };
    const call = functions[0]?.List.items[0]?.FuncCall;
    if (!call) throw outside('This kind of expression in FROM');
    const source = alias?.aliasname ?? builtIn(call.funcname);
    const columns = [
      ...OWN_COLUMNS,
      builtIn(call.funcname),
      ...partsOf(alias?.colnames),
      ...(coldeflist ?? []).map(({ ColumnDef }) => ColumnDef.colname),
    ];
    const others = this.#functionColumns.get(source);
    this.#functionColumns.set(source, new Set(columns.filter((column) => others?.has(column) ?? true)));
  }
}

async function parseOne(text: string): Promise<JsonObject> {
  // The parser would stop at a NUL, and so judge only a part of the text.
  if (/[\0\p{Cs}]/u.test(text)) throw refuse('The statement holds a NUL or half a character.');
  const { parse, SqlError } = await import('libpg-query');
  const { stmts = [] } = await parse(text.trim() ? text : ';').catch((error: unknown) => {
    if (!(error instanceof SqlError)) throw error;
    const at = (error.sqlDetails?.cursorPosition ?? 0) + 1;
    throw new BerthError('sql_failed', `${error.message.slice(0, 300)}, at character ${at}.`);
  });
  if (stmts.length !== 1) throw refuse(`Send exactly one statement; this has ${stmts.length}.`);
  return stmts[0]?.stmt as JsonObject;
}

/** Throws unless all of the statement is in the subset, and within what `access` may do to any table. */
export async function checkStatement(
  query: string,
  access: Access,
  limits: Pick<Limits, 'sql_bytes'>,
): Promise<Statement> {
  if (Buffer.byteLength(query) > limits.sql_bytes) {
    const detail = `The statement is over the limit of ${formatBytes(limits.sql_bytes)} (sql_bytes). Put values in params.`;
    throw new BerthError('too_large', detail);
  }
  const text = query.replace(/^\uFEFF/, '');
  const tree = await parseOne(text);
  const operation = STATEMENTS.get(Object.keys(tree)[0] ?? '');
  if (!operation) {
    throw refuse(
      'This kind of statement is not allowed. Use SELECT, INSERT, UPDATE, DELETE or TRUNCATE, or CREATE, ALTER or DROP for a table or an index. Each statement is a transaction of its own.',
    );
  }
  const { statements, claimsRows } = new Inspection(tree);
  const isAnyOutside = (types: Set<string>) => [...statements].some((type) => !types.has(type));
  const allowed = new Set(access === 'user' ? ['SelectStmt', 'InsertStmt'] : ['SelectStmt']);
  if (access !== 'owner' && (claimsRows || isAnyOutside(allowed))) {
    const who =
      access === 'user' ? 'A signed-in user may only read and add rows' : 'The publishable key only reads';
    throw new BerthError('forbidden', `${who}. Do this in a function, with its own key.`);
  }
  return {
    text,
    operation,
    mayGrow: isAnyOutside(NEVER_GROW),
    mayFree: claimsRows || isAnyOutside(NEVER_FREE),
  };
}

/** The same for a statement of a backup, which defines a table or an index in the catalog's own spelling. */
export async function checkDefinition(text: string): Promise<void> {
  const { statements } = new Inspection(await parseOne(text), true);
  if (statements.size !== 1 || ![...statements].every((type) => DEFINITIONS.has(type)))
    throw refuse('The statement defines no table or index.');
}
