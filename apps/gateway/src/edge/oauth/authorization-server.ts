import { BerthError } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Interaction, Provider } from 'oidc-provider';
import { Services } from './oidc-provider/services.ts';

/** Wraps oidc-provider, which is loaded when a client first needs it. */
@Injectable()
export class AuthorizationServer {
  #loading: Promise<{ provider: Provider; handle: ReturnType<Provider['callback']> }> | undefined;

  constructor(private readonly services: Services) {}

  async serve(reply: FastifyReply): Promise<void> {
    const { handle } = await this.#load();
    const { raw } = reply.request;
    // oidc-provider builds URLs and cookies from these headers, so they come from the settings and not from
    // the request.
    const { protocol, host } = new URL(this.services.settings.publicUrl);
    Object.assign(raw.headers, { 'x-forwarded-proto': protocol.slice(0, -1), 'x-forwarded-host': host });
    await handle(raw, reply.hijack().raw);
  }

  /** An authorization request that awaits consent. Only the browser that began it can read it. */
  async openRequest(
    { request, raw }: FastifyReply,
    id: string,
  ): Promise<{ interaction: Interaction; clientName?: string }> {
    const { provider } = await this.#load();
    try {
      const interaction = await provider.interactionDetails(request.raw, raw);
      const client =
        interaction.uid === id && (await provider.Client.find(String(interaction.params.client_id)));
      if (client) return { interaction, clientName: client.clientName };
    } catch (error) {
      const { errors } = await import('oidc-provider');
      if (!(error instanceof errors.OIDCProviderError)) throw error;
    }
    throw new BerthError(
      'link_expired',
      'This request has been answered, has expired, or began in another browser. Connect again from the client.',
    );
  }

  #load() {
    return (this.#loading ??= import('./oidc-provider/create-provider.ts').then(({ createProvider }) => {
      const provider = createProvider(this.services);
      return { provider, handle: provider.callback() };
    }));
  }
}
