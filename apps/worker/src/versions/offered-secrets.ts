import { BerthError } from '@berth/contracts';
import type { openSecrets } from '@berth/db';

type Secret = Awaited<ReturnType<typeof openSecrets>>['secrets'][number];

const cannotStart = (detail: string) => new BerthError('startup_failed', detail);

/** The secrets of a project that one deploy may have. */
export class OfferedSecrets {
  constructor(
    private readonly all: Secret[],
    private readonly sealedOnly: boolean,
  ) {}

  get names(): string[] {
    return this.all.filter((secret) => !this.#isWithheld(secret)).map(({ name }) => name);
  }

  get(name: string): Secret & { plain: string } {
    const secret = this.all.find((each) => each.name === name);
    if (!secret)
      throw cannotStart(
        `The server needs the secret ${name}, which is not set. A person can set it: berth secrets set ${name}`,
      );
    if (this.#isWithheld(secret))
      throw cannotStart(
        `The server needs the secret ${name}, but this project gives only sealed secrets to what an agent deployed. A person can seal it, or deploy the server.`,
      );
    const { plain } = secret;
    if (plain === undefined)
      throw cannotStart(
        `The secret ${name} was stored under a master key that Berth no longer has. Set it again, or put that key in BERTH_OLD_MASTER_KEYS.`,
      );
    return { ...secret, plain };
  }

  #isWithheld({ hosts }: Secret): boolean {
    return this.sealedOnly && hosts.length === 0;
  }
}
