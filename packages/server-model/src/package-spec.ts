import type { PackageSource } from '@berth/contracts';

/** The name, and then the version if there is one. An image's reference stays whole. */
const SPECS = {
  npm: /^(@?[^@]*)(?:@(.*))?$/s,
  pypi: /^([^@=<>!~]*)(?:@|==(?!=)|(?=.))?(.+)?$/s,
  oci: /^(.*)$/s,
};

/** Reads `npm:name@1.2` and its like, unchecked. Undefined without such a prefix. */
export function splitPackageSpec(text: string): Pick<PackageSource, 'type' | 'name' | 'version'> | undefined {
  const [, prefix, spec = ''] = /^(npm|pypi|oci):(?:\/\/)?(.*)$/is.exec(text) ?? [];
  if (!prefix) return undefined;
  const type = prefix.toLowerCase() as PackageSource['type'];
  const [, name = '', version] = SPECS[type].exec(spec) ?? [];
  return { type, name, version };
}
