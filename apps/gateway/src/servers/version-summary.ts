import type { Manifest, ServerSettings } from '@berth/contracts';

/** All that lists show of a version. It is stored beside the manifest, which may be megabytes. */
export interface VersionSummary {
  name: string;
  auth: ServerSettings['auth'];
  tools: string[];
}

type Source = { manifest: Manifest; settings: ServerSettings };

export const summaryOf = ({ manifest, settings }: Source): VersionSummary => ({
  name: manifest.info.name,
  auth: settings.auth,
  tools: manifest.tools.map(({ name }) => name),
});

export const storedSummary = ({ summary }: { summary: string }) => JSON.parse(summary) as VersionSummary;
