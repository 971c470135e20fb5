import type { BuiltCode, InstalledPackage, Manifest, ServerSettings } from '@berth/contracts';

/** All that lists show of a version. It is stored beside the manifest, which may be megabytes. */
export interface VersionSummary {
  name: string;
  auth: ServerSettings['auth'];
  tools: string[];
  package?: InstalledPackage;
}

type Source = { manifest: Manifest; settings: ServerSettings; build: BuiltCode };

export const toolNames = ({ tools }: Manifest) => tools.map(({ name }) => name);

export const summaryOf = ({ manifest, settings, build }: Source): VersionSummary => ({
  name: manifest.info.name,
  auth: settings.auth,
  tools: toolNames(manifest),
  ...(build.package && { package: build.package }),
});

export const storedSummary = ({ summary }: { summary: string }) => JSON.parse(summary) as VersionSummary;
