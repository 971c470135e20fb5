import { stringify } from 'csv-stringify/sync';

export const CSV_TYPE = 'text/csv; charset=utf-8';

/** Formulas are escaped, because callers choose their own names and a spreadsheet would run them. */
export const asCsv = (rows: object[], columns: string[], header = true) =>
  stringify(rows, { columns, header, bom: header, escape_formulas: true, record_delimiter: 'windows' });
