import { posix } from 'node:path';
import { MODULES, type ThrownError } from '@berth/contracts';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { MappedError } from '../../runtime.ts';
import { UPLOAD_NAMESPACE } from './upload-plugin.ts';

const FRAME = /^\s+at (?:([^()]*) \()?([^\s()]+):(\d+):(\d+)\)?$/;
const MAX_FRAMES = 30;
/** `console.error(error)` prints an error's own properties after its last frame, behind a brace. */
const LOGGED_FRAME = /^( +)(at .{0,500}?\.js:\d+:\d+\)?)( \{|,)?$/gm;

interface Frame {
  label: string | undefined;
  file: string;
  line: number;
  column: number;
}

function lineOf({ label, file, line, column }: Frame, indent = '    '): string {
  const place = `${file}:${line}:${column}`;
  return `${indent}at ${label ? `${label} (${place})` : place}`;
}

/** Rewrites a sandbox's stack traces to name the tenant's files and lines, and leaves out our own frames. */
export class StackMapper {
  #map: TraceMap | undefined;

  constructor(private readonly sourceMap: string) {}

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
    };
  }

  /** The same for stacks within a log line. Our own frames stay there, since code chose what to print. */
  mapLog(text: string): string {
    if (!text.includes(MODULES.server)) return text;
    return text.replace(LOGGED_FRAME, (whole, indent: string, at: string, after = '') => {
      const frame = this.#mapFrame(indent + at);
      return frame ? `${lineOf(frame, indent)}${after}` : whole;
    });
  }

  #mapFrame(text: string): Frame | undefined {
    const [, label, module, line, column] = FRAME.exec(text) ?? [];
    if (!module?.endsWith(MODULES.server) || Number(line) < 1) return undefined;
    this.#map ??= new TraceMap(this.sourceMap);
    const at = originalPositionFor(this.#map, {
      line: Number(line),
      column: Math.max(0, Number(column) - 1),
    });
    if (at.source === null || at.source.startsWith('berth:')) return undefined;
    const file = posix
      .normalize(at.source.replace(`${UPLOAD_NAMESPACE}:`, ''))
      .replace(/^.*node_modules\//, 'node_modules/');
    // esbuild names a module's top level after the module.
    const isTopLevel = label !== undefined && (label.includes(`${UPLOAD_NAMESPACE}:`) || label.includes('/'));
    return { label: isTopLevel ? undefined : label, file, line: at.line, column: at.column + 1 };
  }
}
