import type { InstalledPackage, SecretVariables } from '@berth/contracts';

export const PACKAGE_TYPES = { npm: 'npm', pypi: 'PyPI', oci: 'Image' };

export const packageName = ({ type, name, version }: InstalledPackage) => `${type}:${name} ${version}`;

/** `env` as the CLI's `--secret` spells it. */
export const secretLines = (env: SecretVariables = {}) =>
  Object.entries(env).map(([name, { secret }]) => (name === secret ? name : `${name}=${secret}`));
