export interface SqlResult<Row> {
  rows: Row[];
  /** The rows returned, or those that a write changed. */
  row_count: number;
}

/** Runs one statement on the project's tables. In a template, each `${value}` is sent as a parameter. */
export interface Sql {
  <Row = Record<string, unknown>>(query: string, params?: readonly unknown[]): Promise<SqlResult<Row>>;
  <Row = Record<string, unknown>>(parts: TemplateStringsArray, ...values: unknown[]): Promise<SqlResult<Row>>;
}

export class SqlError extends Error {
  override name = 'SqlError';

  constructor(
    /** One of the API's codes, such as `sql_failed`. */
    readonly code: string,
    /** 409 if a unique constraint refused the row. */
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const withBigInts = (_key: string, value: unknown) => (typeof value === 'bigint' ? String(value) : value);

export function sqlOf({ BERTH_URL, BERTH_SECRET_KEY }: Readonly<Record<string, string | undefined>>): Sql {
  return async <Row>(text: string | TemplateStringsArray, ...values: unknown[]) => {
    if (!BERTH_URL) {
      throw new Error(
        "ctx.sql needs a project's tables. Outside Berth, set BERTH_URL to the project's data_url, and BERTH_SECRET_KEY to a token with the manage scope.",
      );
    }
    const statement =
      typeof text === 'string'
        ? { query: text, params: values[0] }
        : { query: text.reduce((query, part, index) => `${query}$${index}${part}`), params: values };
    const response = await fetch(`${BERTH_URL}/sql`, {
      method: 'POST',
      headers: { authorization: `Bearer ${BERTH_SECRET_KEY}`, 'content-type': 'application/json' },
      body: JSON.stringify(statement, withBigInts),
    });
    if (response.ok) return (await response.json()) as SqlResult<Row>;
    const { code, detail } = (await response.json()) as { code: string; detail: string };
    throw new SqlError(code, response.status, detail);
  };
}
