import { stringify } from 'csv-stringify/sync';

export const CSV_TYPE = 'text/csv; charset=utf-8';

/** Names are anyone's text, and a spreadsheet must not run them. */
export const asCsv = (rows: object[], columns: string[], header = true) =>
  stringify(rows, { columns, header, bom: header, escape_formulas: true, record_delimiter: 'windows' });
