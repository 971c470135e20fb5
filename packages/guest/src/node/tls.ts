import type { ConnectionOptions, PeerCertificate } from 'node:tls';
import type { TlsRequest, TlsSession } from '@berth/contracts';
import { connectArguments, Socket } from './net.ts';
import type { TunnelInput } from './tunnel.ts';

/** The proxy makes the real context, so this one only carries the options to `connect`. */
class SecureContext {
  constructor(readonly options: ConnectionOptions = {}) {}
}

const pems = (value: unknown) =>
  value ? [value].flat().map((pem) => Buffer.from(pem as string).toString()) : undefined;

function tlsRequest(given: ConnectionOptions): TlsRequest {
  const context: unknown = given.secureContext;
  const options = { ...given, ...(context instanceof SecureContext && context.options) };
  return {
    type: 'tls',
    servername: given.servername || undefined,
    rejectUnauthorized: given.rejectUnauthorized ?? process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0',
    checkIdentity: !given.checkServerIdentity,
    ca: pems(options.ca),
    cert: pems(options.cert)?.join('\n'),
    key: pems(options.key)?.[0],
    ALPNProtocols: Array.isArray(given.ALPNProtocols) ? given.ALPNProtocols.map(String) : undefined,
    minVersion: options.minVersion as TlsRequest['minVersion'],
    maxVersion: options.maxVersion as TlsRequest['maxVersion'],
  };
}

/**
 * `tls.TLSSocket`, whose handshake the egress proxy makes. workerd cannot start TLS on a proxied socket.
 */
class TLSSocket extends Socket {
  readonly encrypted = true;
  readonly servername: string | undefined;
  authorized = false;
  authorizationError: string | null = null;
  alpnProtocol: string | false = false;
  readonly #options: ConnectionOptions;
  readonly #rejects: boolean;
  #session: TlsSession | undefined;

  constructor(plain: Socket, options: ConnectionOptions = {}) {
    super();
    const request = tlsRequest(options);
    this.#options = options;
    this.#rejects = request.rejectUnauthorized;
    this.servername = request.servername;
    this.succeed(plain).ask(request);
  }

  getPeerCertificate(): PeerCertificate {
    const certificate = this.#session?.certificate;
    return (
      certificate ? { ...certificate, raw: Buffer.from(certificate.raw, 'base64') } : {}
    ) as PeerCertificate;
  }

  getProtocol = () => this.#session?.protocol ?? null;
  getCipher = () => this.#session?.cipher;
  isSessionReused = () => false;

  /** Nothing is sent to a peer that has not been judged. */
  override _write(chunk: Buffer, encoding: BufferEncoding, done: () => void): void {
    if (this.#session) super._write(chunk, encoding, done);
    else this.once('secure', () => super._write(chunk, encoding, done));
  }

  protected override hear(heard: TunnelInput): void {
    if (heard.type === 'secure') return this.#secure(heard);
    // Bytes from before the handshake were sent in the clear, by anyone.
    if (heard.type !== 'data' || this.#session) super.hear(heard);
  }

  #secure(session: TlsSession): void {
    this.#session = session;
    const name = this.servername ?? this.remoteAddress ?? '';
    const mismatch =
      session.authorized && this.#options.checkServerIdentity?.(name, this.getPeerCertificate());
    if (mismatch && this.#rejects) return void this.destroy(mismatch);
    this.authorized = session.authorized && !mismatch;
    this.authorizationError = mismatch ? mismatch.message : session.authorizationError;
    this.alpnProtocol = session.alpnProtocol;
    this.emit('secure');
    this.emit('secureConnect');
  }
}

function connect(...args: unknown[]): TLSSocket {
  const [options, listener] = connectArguments<ConnectionOptions>(args);
  const { host, port, timeout, socket = new Socket().connect({ host, port }) } = options;
  const secure = new TLSSocket(socket as Socket, options);
  if (timeout) secure.setTimeout(timeout);
  return listener ? secure.once('secureConnect', listener) : secure;
}

export const tls = {
  TLSSocket,
  SecureContext,
  connect,
  createSecureContext: (options?: ConnectionOptions) => new SecureContext(options),
};
