import { posix } from 'node:path';
import { MODULES } from '@berth/contracts';
import { originalPositionFor, sourceContentFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Locator } from '../../calls/stack-mapper.ts';
import { UPLOAD_NAMESPACE } from './upload-plugin.ts';

export function bundleLocator(sourceMap: string): Locator {
  let map: TraceMap | undefined;
  return ({ label, file: module, line, column }) => {
    if (!module.endsWith(MODULES.server) || line < 1) return undefined;
    map ??= new TraceMap(sourceMap);
    const at = originalPositionFor(map, { line, column: Math.max(0, column - 1) });
    if (at.source === null || at.source.startsWith('berth:')) return undefined;
    const file = posix
      .normalize(at.source.replace(`${UPLOAD_NAMESPACE}:`, ''))
      .replace(/^.*node_modules\//, 'node_modules/');
    // esbuild names a module's top level after the module.
    const isTopLevel = label !== undefined && (label.includes(`${UPLOAD_NAMESPACE}:`) || label.includes('/'));
    const source = sourceContentFor(map, at.source) ?? undefined;
    return { label: isTopLevel ? undefined : label, file, line: at.line, column: at.column + 1, source };
  };
}
