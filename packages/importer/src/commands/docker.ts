import { CannotHost, type Launch } from '../entry.ts';
import { type Command, leadingFlags } from './flags.ts';

/** Every other flag of `docker run` takes a value. */
const SWITCHES =
  /^(-[itdqP]+|--(rm|interactive|tty|detach|init|quiet|privileged|read-only|publish-all|no-healthcheck|sig-proxy|oom-kill-disable))$/;

const isNamedVolume = (mount: string) =>
  /^[\w][\w.-]+:\//.test(mount) || /(^|,)type=(volume|tmpfs)/.test(mount);

export function dockerLaunch({ words, env, envFiles }: Command): Launch {
  const flags = leadingFlags(words, (flag) => !SWITCHES.test(flag));
  const [name, ...args] = flags.rest;
  if (!name) throw new CannotHost('Its command names no image.');
  if (!flags.all('-v', '--volume', '--mount').every(isNamedVolume))
    throw new CannotHost('It mounts a folder of your machine, which a hosted server cannot see.');

  // A container gets only the variables that `-e` names. Without a value, that is docker's own.
  const passed = flags.all('-e', '--env').flatMap((flag): [string, string][] => {
    const [, variable = flag, value] = /^([^=]*)=(.*)$/s.exec(flag) ?? [];
    const filled = value?.replace(/\$\{(\w+)\}/g, (whole, other: string) =>
      Object.hasOwn(env, other) ? (env[other] ?? '') : whole,
    );
    return [
      [variable, filled ?? (Object.hasOwn(env, variable) ? (env[variable] ?? '') : `\${env:${variable}?}`)],
    ];
  });
  return {
    package: { type: 'oci', name, bin: flags.all('--entrypoint').at(-1) },
    args,
    env: Object.fromEntries(passed),
    envFiles: [...envFiles, ...flags.all('--env-file')],
    notes:
      flags.all('-v', '--volume', '--mount').length > 0
        ? ['It starts without the files of its docker volume.']
        : [],
  };
}
