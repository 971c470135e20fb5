import { Changes } from '@berth/cluster';
import {
  CallerStatements,
  ConnectionLinks,
  type CredentialKey,
  Credentials,
  OAuthFailure,
} from '@berth/connections';
import { ACCESS_TOPIC, type Caller, type Failure, identityOf } from '@berth/contracts';
import type { CallerCredentials, Environment } from '@berth/sandbox';
import { EgressRefusal, guardedFetch } from '@berth/sandbox/guarded-fetch';
import type { WorkerDependencies } from '../dependencies.ts';
import type { Deployment } from './environments.ts';

/** Gives each sandbox the credentials of the one caller whom it serves. */
export class CallerAccounts {
  readonly #credentials: Credentials;
  readonly #links: ConnectionLinks;
  readonly #statements: CallerStatements;
  readonly #watched = new Set<{ key: CredentialKey; onGone: () => void }>();

  private constructor({ database: { prisma }, sealer, settings }: WorkerDependencies, changes: Changes) {
    this.#credentials = new Credentials({
      prisma,
      sealer,
      changes,
      fetchFor: ({ egressAllow, egressCa }) =>
        guardedFetch({
          allow: [...settings.egressAllow, ...egressAllow],
          ca: egressCa,
          proxies: settings.proxies,
        }),
    });
    this.#links = new ConnectionLinks(prisma, this.#credentials, settings.publicUrl);
    this.#statements = new CallerStatements(sealer);
    // The credentials cache hears each change first, so only invalidated entries are read again.
    changes.listen(() => {
      for (const { key, onGone } of this.#watched)
        this.#credentials.has(key).then(
          (has) => has || onGone(),
          () => {},
        );
    });
  }

  static async open(dependencies: WorkerDependencies): Promise<CallerAccounts> {
    return new CallerAccounts(dependencies, await Changes.open(dependencies.cluster.bus, ACCESS_TOPIC));
  }

  /** Undefined if the caller has a credential for every connection. */
  async failureFor(projectId: string, connections: string[], caller: Caller): Promise<Failure | undefined> {
    const missing = await this.#links.missingFor(projectId, connections, caller);
    return missing.length > 0 ? ConnectionLinks.failureOf(missing) : undefined;
  }

  /** Only for a sandbox that serves no other caller. */
  bind(environment: Environment, { projectId, signsCaller }: Deployment, caller: Caller): Environment {
    const issuer = signsCaller && environment.callerIssuer;
    const identify = issuer
      ? (audience: string) => this.#statements.sign({ issuer, audience, projectId, caller })
      : undefined;
    const keyOf = (connection: string) => ({ projectId, connection, holder: identityOf(caller) });
    const credentials: CallerCredentials = {
      valueFor: (connection, url) =>
        this.#credentials.valueFor(keyOf(connection), url).catch((error: unknown) => {
          const why = error instanceof OAuthFailure ? error.message : 'it cannot be read now.';
          throw new EgressRefusal(
            `the caller's credential at "${connection}" could not be renewed: ${why} Try again.`,
          );
        }),
      refused: (connection, value, isFinal) => this.#credentials.refused(keyOf(connection), value, isFinal),
      watch: (connection, onGone) => {
        const watch = { key: keyOf(connection), onGone };
        this.#watched.add(watch);
        return () => void this.#watched.delete(watch);
      },
    };
    return { ...environment, egress: { ...environment.egress, credentials, identify } };
  }
}
