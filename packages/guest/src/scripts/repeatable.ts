import { createHash } from 'node:crypto';

function unavailable(what: string) {
  return () => {
    throw new Error(`A script has no ${what}. It can only call tools.`);
  };
}

/** Takes away all that would make a second run of a script differ from the first. */
export function makeRepeatable(now: number, seed: string): void {
  let drawn = 0;
  const draw = () => createHash('sha256').update(`${seed} ${drawn++}`).digest();
  Math.random = () => draw().readUIntBE(0, 6) / 2 ** 48;
  Object.assign(crypto, {
    randomUUID: () =>
      draw()
        .toString('hex')
        .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5'),
    getRandomValues: unavailable('getRandomValues'),
  });
  globalThis.Date = new Proxy(Date, {
    construct: (target, given, created) =>
      Reflect.construct(target, given.length > 0 ? given : [now], created) as Date,
    apply: (target) => new target(now).toString(),
    get: (target, key) => (key === 'now' ? () => now : Reflect.get(target, key)) as unknown,
  });
  Object.assign(globalThis, {
    fetch: unavailable('network'),
    setTimeout: unavailable('timers'),
    setInterval: unavailable('timers'),
  });
}
