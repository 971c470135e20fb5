import { hash } from 'node:crypto';
import type { ThrownError } from '@berth/contracts';
import type { MappedError } from '../runtime.ts';

const FRAME = /^\s+at (?:([^()]*) \()?([^\s()]+):(\d+):(\d+)\)?$/;
const MAX_FRAMES = 30;
const SITE_CHARACTERS = 200;
/** `console.error(error)` prints an error's own properties after its last frame, behind a brace. */
const LOGGED_FRAME = /^( +)(at .{0,500}?\.js:\d+:\d+\)?)( \{|,)?$/gm;

export interface Frame {
  label: string | undefined;
  file: string;
  line: number;
  column: number;
  /** The source text of `file`. */
  source?: string;
}

/** Maps a frame to the tenant's files. Undefined for a frame in Berth's own code. */
export type Locator = (frame: Frame) => Frame | undefined;

function lineOf({ label, file, line, column }: Frame, indent = '    '): string {
  const place = `${file}:${line}:${column}`;
  return `${indent}at ${label ? `${label} (${place})` : place}`;
}

/** A digest of the statement at the frame: the rest of its line, and the lines that clearly continue it. */
function siteOf({ source, line, column }: Frame): string | undefined {
  const code = source
    ?.split('\n', line + 2)
    .slice(line - 1)
    .join('\n')
    .slice(column - 1, column + SITE_CHARACTERS);
  const statement = code && /^(?:.*[(,+]\s*\n)*.*/.exec(code)?.[0];
  return statement ? hash('sha256', statement.replace(/\s+/g, '')).slice(0, 16) : undefined;
}

/** Rewrites a sandbox's stack traces to name the tenant's files and lines, and leaves out our own frames. */
export class StackMapper {
  constructor(private readonly locate: Locator) {}

  map({ name, message, stack }: ThrownError): MappedError {
    const frames = stack
      .split('\n')
      .slice(-MAX_FRAMES)
      .flatMap((line) => this.#mapFrame(line.slice(0, 500)) ?? []);
    const own = frames.find(({ file }) => !file.startsWith('node_modules/'));
    return {
      name,
      message,
      stack: [`${name}: ${message}`, ...frames.map((frame) => lineOf(frame))].join('\n'),
      origin: own ? { file: own.file, line: own.line, column: own.column } : {},
      site: own && siteOf(own),
    };
  }

  /** Like `map`, for stacks in a log line. Berth's own frames are kept, because the code chose to print them. */
  mapLog(text: string): string {
    if (!text.includes('.js:')) return text;
    return text.replace(LOGGED_FRAME, (whole, indent: string, at: string, after = '') => {
      const frame = this.#mapFrame(indent + at);
      return frame ? `${lineOf(frame, indent)}${after}` : whole;
    });
  }

  #mapFrame(text: string): Frame | undefined {
    const [, label, file, line, column] = FRAME.exec(text) ?? [];
    return file ? this.locate({ label, file, line: Number(line), column: Number(column) }) : undefined;
  }
}
