import type { InstalledPackage, SecretVariables } from '@berth/contracts';

export const PACKAGE_TYPES = { npm: 'npm', pypi: 'PyPI', oci: 'Image' };

export const packageName = ({ type, name, version }: InstalledPackage) => `${type}:${name} ${version}`;

/** What stands before a connection's name, where a secret's could stand. */
const CONNECTION_MARK = 'connection:';

/** `env` as the CLI's `--secret` spells it. */
export const secretLines = (env: SecretVariables = {}) =>
  Object.entries(env).map(([name, source]) => {
    const named = 'secret' in source ? source.secret : CONNECTION_MARK + source.connection;
    return name === named ? name : `${name}=${named}`;
  });

export const sourceNamed = (named: string) =>
  named.startsWith(CONNECTION_MARK) ? { connection: named.slice(CONNECTION_MARK.length) } : { secret: named };
