import type { Settings } from '@berth/contracts';
import { type ErrorOut, errors, type KoaContextWithOIDC, type Provider } from 'oidc-provider';
import { INSTALLATION } from '../../../core/audit-log.ts';
import { explainFailure } from '../../../core/outbound.ts';
import type { Refusal } from '../../../core/refusals.ts';
import { isTokenId } from './clients.ts';
import type { Services } from './services.ts';

/** oidc-provider hides the cause, but the client's developer needs it. The cause never holds a secret. */
function explain({ error, error_description = error }: ErrorOut, thrown: Error): string {
  if (!(thrown instanceof errors.OIDCProviderError))
    return "Berth failed; the cause is in the gateway's log.";
  if (thrown instanceof errors.SessionNotFound)
    return 'This request has been answered, has expired, or began in another browser.';
  // The parser's message would reveal part of the fetched document to an unauthenticated caller.
  if (thrown.cause instanceof SyntaxError) return `${error_description}: it is not JSON.`;
  const cause = thrown.cause instanceof Error ? explainFailure(thrown.cause) : thrown.error_detail;
  return cause ? `${error_description}: ${cause}` : error_description;
}

const START_AGAIN = 'Remove the server from the client, and add it again.';

/** Undefined unless the client is known by a metadata document that Berth does not have. */
function missingDocument(
  { oidc }: KoaContextWithOIDC,
  out: ErrorOut,
  thrown: Error,
  { clientMetadataDocuments }: Settings,
): string | undefined {
  const id = oidc.params?.client_id;
  if (!(thrown instanceof errors.InvalidClient) || typeof id !== 'string' || !id.startsWith('https://'))
    return undefined;
  if (!clientMetadataDocuments)
    return `This Berth takes no client ID metadata documents, so the client has to register. ${START_AGAIN}`;
  if (!thrown.error_description?.endsWith('fetch failed')) return undefined;
  const cause = explain(
    { ...out, error_description: `Berth could not fetch the client's metadata document, ${id}` },
    thrown,
  );
  return `${cause.replace(/\.?$/, '.')} Berth's operator can let it reach that address, or set BERTH_CLIENT_METADATA_DOCUMENTS=off so that clients register instead.`;
}

/** For an error that cannot be redirected to the client. It is plain text, because it quotes untrusted input. */
export function renderError(ctx: KoaContextWithOIDC, out: ErrorOut, thrown: Error, settings: Settings): void {
  const reason = missingDocument(ctx, out, thrown, settings) ?? `${explain(out, thrown)}\n\n${START_AGAIN}`;
  ctx.type = 'text';
  ctx.set('x-content-type-options', 'nosniff');
  ctx.body = `Berth cannot connect this client (${out.error}).\n\n${reason}\n`;
}

async function auditPlaceOf(
  { oidc }: KoaContextWithOIDC,
  { prisma, grants }: Services,
): Promise<Pick<Refusal, 'place' | 'target'>> {
  const grantId = oidc.entities.Grant?.jti;
  const id = oidc.client?.clientId ?? '';
  const token =
    isTokenId(id) && (await prisma.token.findUnique({ where: { id }, select: { tenantId: true } }));
  if (token) return { place: token, target: `token:${id}` };
  return (
    (grantId && (await grants.auditPlaceOf(grantId))) || {
      place: INSTALLATION,
      target: `oauth:${oidc.route}`,
    }
  );
}

export function watchFailures(provider: Provider, services: Services): void {
  const { origins, refusals } = services;
  const { log } = services.telemetry;
  const refused = (ctx: KoaContextWithOIDC, thrown: errors.OIDCProviderError) => {
    // A denial is audited by `Consents`.
    if (thrown.error === 'access_denied') return;
    const origin = origins.of(ctx.req, 'mcp');
    auditPlaceOf(ctx, services).then(
      (where) => refusals.record({ ...where, origin, reason: thrown.error }),
      (err: unknown) => log.error({ err }, 'could not audit a refusal'),
    );
  };
  provider.on('authorization.error', refused);
  provider.on('revocation.error', refused);
  provider.on('grant.error', (ctx, thrown) => {
    const out = ctx.body as ErrorOut | string;
    if (typeof out === 'object') {
      out.error_description =
        thrown instanceof errors.InvalidGrant
          ? explain(out, thrown)
          : (missingDocument(ctx, out, thrown, services.settings) ?? out.error_description);
    }
    refused(ctx, thrown);
  });
  provider.on('server_error', (ctx, err) =>
    log.error({ err, route: ctx.oidc.route }, 'an OAuth request failed'),
  );
  // Koa would print these, which are mostly connections that broke.
  provider.onerror = (err) => log.warn({ err }, 'an OAuth response failed');
}
