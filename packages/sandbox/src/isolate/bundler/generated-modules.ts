import type { OnResolveResult, PluginBuild } from 'esbuild';

/** The namespace of modules that a plugin writes itself. */
export const GENERATED = 'berth';

export const generated = (name: string, source: string): OnResolveResult => ({
  path: name,
  namespace: GENERATED,
  pluginData: source,
});

export const loadGenerated = (build: PluginBuild) =>
  build.onLoad({ filter: /.*/, namespace: GENERATED }, ({ pluginData }) => ({
    contents: pluginData as string,
  }));
