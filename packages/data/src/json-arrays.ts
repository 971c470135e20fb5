import pg from 'pg';

const JSON_TYPES: number[] = [pg.types.builtins.JSON, pg.types.builtins.JSONB];

/** Has the server parse the statement, and runs nothing. */
function parameterTypesOf(client: pg.Client, text: string): Promise<number[]> {
  return new Promise((resolve, reject) => {
    let types: number[] = [];
    const note = ({ dataTypeIDs }: { dataTypeIDs: number[] }) => (types = dataTypeIDs);
    const description = {
      submit(connection: pg.Connection) {
        connection.once('parameterDescription', note);
        connection.parse({ name: '', text, types: [] }, true);
        connection.describe({ type: 'S' }, true);
        connection.sync();
      },
      handleRowDescription() {},
      handleReadyForQuery: () => resolve(types),
      handleError(error: Error) {
        client.connection.off('parameterDescription', note);
        reject(error);
      },
    };
    client.query(description);
  });
}

/** Writes an array as JSON where the statement takes JSON. As PostgreSQL's, an empty one would be read as `{}`. */
export async function withJsonArrays(client: pg.Client, text: string, values: unknown[]): Promise<unknown[]> {
  if (!values.some(Array.isArray)) return values;
  const types = await parameterTypesOf(client, text);
  return values.map((value, at) =>
    Array.isArray(value) && JSON_TYPES.includes(types[at] ?? 0) ? JSON.stringify(value) : value,
  );
}
