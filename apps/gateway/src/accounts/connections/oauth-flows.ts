import { OAuthClient, OAuthFailure } from '@berth/connections';
import {
  type AsShown,
  type BeginConnecting,
  BerthError,
  type Destination,
  invalid,
  type Settings,
} from '@berth/contracts';
import { purposeOfClientSecret, Sealer } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS } from '../../core/dependencies.ts';
import { Outbound } from '../../core/outbound.ts';
import type { SignedIn } from '../../core/principal.ts';
import { CredentialWriter } from './credential-writer.ts';
import { OwnConnections } from './own-connections.service.ts';
import { isRecorded, oauthOf, redirectUriOf, type StoredConnection } from './stored-connection.ts';

const PURPOSE = 'connecting';
const FLOW_MS = 15 * 60_000;

/** Sent encrypted, as OAuth's `state` parameter. */
interface Flow extends AsShown {
  id: string;
  verifier: string;
  next: string;
}

/** A person's OAuth flow at a service. Only the person who began it can finish it, so nobody connects for someone else. */
@Injectable()
export class OAuthFlows {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly sealer: Sealer,
    private readonly outbound: Outbound,
    private readonly own: OwnConnections,
    private readonly writer: CredentialWriter,
  ) {}

  async begin(by: SignedIn, id: string, { next, ...shown }: BeginConnecting): Promise<Destination> {
    const connection = await this.own.asShown(by, id, shown);
    const flow: Flow = {
      id,
      for: by.id,
      revision: connection.revision,
      is_recorded: isRecorded(connection),
      verifier: OAuthClient.newVerifier(),
      next: next ?? `/console/connect/${id}`,
    };
    const state = await this.sealer.seal(PURPOSE, JSON.stringify(flow), FLOW_MS);
    const client = await this.#clientOf(connection);
    return {
      url: await client.authorizationUrl(
        redirectUriOf(this.settings.publicUrl, connection),
        state,
        flow.verifier,
      ),
    };
  }

  async finish(by: SignedIn, { pathname, searchParams }: URL): Promise<Destination> {
    const text = await this.sealer.unseal(PURPOSE, searchParams.get('state') ?? '');
    if (!text)
      throw new BerthError(
        'link_expired',
        'This attempt to connect has expired, or did not begin here. Begin again.',
      );
    const flow = JSON.parse(text) as Flow;
    const connection = await this.own.asShown(by, flow.id, flow);
    const redirectUri = redirectUriOf(this.settings.publicUrl, connection);
    if (pathname !== new URL(redirectUri).pathname)
      throw invalid('This answer is from another service than the one that you were sent to.');
    const client = await this.#clientOf(connection);
    const grant = await client.exchange(searchParams, redirectUri, flow.verifier).catch((error: unknown) => {
      throw error instanceof OAuthFailure ? invalid(`Nothing was connected: ${error.message}`) : error;
    });
    await this.writer.store(by, connection, { personId: by.id }, grant);
    return { url: this.settings.publicUrl + flow.next };
  }

  async #clientOf(connection: StoredConnection): Promise<OAuthClient> {
    const oauth = oauthOf(connection);
    if (!oauth) throw invalid('This connection takes a key, and has no sign-in.');
    const { clientSecret, project } = connection;
    const secret =
      clientSecret && (await this.sealer.unseal(purposeOfClientSecret(connection), clientSecret));
    return new OAuthClient(oauth, secret, this.outbound.forProjects([project]));
  }
}
