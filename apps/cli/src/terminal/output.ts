import { stripVTControlCharacters, styleText } from 'node:util';
import type { JsonOption } from '../options.ts';

/** A server's names and logs are someone else's text, and must not drive the terminal. */
export const sanitize = (text: string) => stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');

/** A command's result. */
export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** JSON escapes only the first 32 control characters, and terminals obey the others too. */
const RAW_CONTROLS = /[\u007f-\u009f\p{Bidi_Control}]/gu;

export function printJson(value: unknown): void {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  print(JSON.stringify(value, null, 2).replace(RAW_CONTROLS, escaped));
}

/** Everything but the result, so that the result can be piped. */
export function note(...lines: string[]): void {
  process.stderr.write(`${sanitize(lines.join('\n'))}\n`);
}

function labelled(label: string, colour: 'yellow' | 'red', text: string): void {
  process.stderr.write(`${styleText(colour, label, { stream: process.stderr })} ${sanitize(text)}\n`);
}

export const warn = (text: string) => labelled('Warning:', 'yellow', text);
export const printError = (text: string) => labelled('Error:', 'red', text);

export function table(rows: string[][], indent = ''): string {
  const cells = rows.map((row) => row.map((cell) => sanitize(cell).replace(/\s+/g, ' ')));
  const widths = (cells[0] ?? []).map((_, column) =>
    Math.max(...cells.map((row) => row[column]?.length ?? 0)),
  );
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return cells.map((row) => indent + line(row).trimEnd()).join('\n');
}

/** Each heading, and how to fill its cell. */
type Columns<T> = Record<string, (item: T) => string | number | null | undefined>;

/** `empty` is said in place of a table with no rows. */
export function printTable<T>(items: T[], empty: string, columns: Columns<T>): void {
  if (items.length === 0) return note(empty);
  const rows = items.map((item) => Object.values(columns).map((cell) => String(cell(item) ?? '')));
  print(table([Object.keys(columns), ...rows]));
}

/** A list as the API gives it with `--json`, else a table. */
export function printList<T>({ json }: JsonOption, data: T[], empty: string, columns: Columns<T>): void {
  if (json) printJson({ data, next_cursor: null });
  else printTable(data, empty, columns);
}

/** Swedish is the locale that writes local time as 2026-12-31 23:59:59. */
export const localTime = (timestamp: string) => new Date(timestamp).toLocaleString('sv-SE');

export const shortened = (text: string, longest: number) =>
  text.length > longest ? `${text.slice(0, longest).toWellFormed()}…` : text;

export function sizeOf(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KB', 'MB', 'GB'][power]}`;
}

/** What a command did: the object with `--json`, else a sentence. */
export function report({ json }: JsonOption, value: unknown, sentence: string): void {
  if (json) printJson(value);
  else print(sanitize(sentence));
}
