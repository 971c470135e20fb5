import type { Manifest, ServerSettings } from '@berth/contracts';

/** All that lists show of a version. It is stored beside the manifest, which may be megabytes. */
export interface VersionSummary {
  name: string;
  auth: ServerSettings['auth'];
  tools: string[];
}

export const summaryOf = ({
  manifest,
  settings,
}: {
  manifest: Manifest;
  settings: ServerSettings;
}): VersionSummary => ({
  name: manifest.info.name,
  auth: settings.auth,
  tools: manifest.tools.map(({ name }) => name),
});

export const storedSummary = ({ summary }: { summary: string }) => JSON.parse(summary) as VersionSummary;
