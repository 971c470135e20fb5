import type { IncomingMessage } from 'node:http';
import { isIP, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { checkServerIdentity, connect, type TLSSocket } from 'node:tls';
import { type TlsRequest, type TlsSession, type TunnelEvent, TunnelRequest } from '@berth/contracts';
import { type WebSocket, WebSocketServer } from 'ws';
import type { TlsContexts } from './tls-contexts.ts';

/** Room for the bundles of authorities that cloud databases publish. */
const MAX_MESSAGE_BYTES = 512 * 1024;

const handshakes = new WebSocketServer({
  noServer: true,
  clientTracking: false,
  maxPayload: MAX_MESSAGE_BYTES,
});

function sessionOf(socket: TLSSocket): TlsSession {
  const { raw, pubkey: _pubkey, ...certificate } = socket.getPeerCertificate();
  return {
    type: 'secure',
    authorized: socket.authorized,
    authorizationError: socket.authorized ? null : String(socket.authorizationError),
    alpnProtocol: socket.alpnProtocol ?? false,
    protocol: socket.getProtocol(),
    cipher: socket.getCipher(),
    certificate: { ...certificate, raw: raw.toString('base64') },
  };
}

/** The proxy's end of a sandbox's TCP connection; @berth/contracts describes the messages. */
class Tunnel {
  #remote: Socket;
  #secured = false;

  constructor(
    private readonly sandbox: WebSocket,
    remote: Socket,
    private readonly host: string,
    private readonly tlsContexts: TlsContexts,
  ) {
    this.#remote = this.#relay(remote);
    sandbox.on('error', () => sandbox.terminate());
    sandbox.on('message', (data: Buffer, isBinary) => {
      try {
        if (!isBinary) this.#handle(TunnelRequest.parse(JSON.parse(data.toString())));
        else if (!this.#remote.write(data)) sandbox.pause();
      } catch (error) {
        const { issues, message } = error as Error & { issues?: Error[] };
        this.#remote.destroy(new Error(`TLS could not be started: ${issues?.[0]?.message ?? message}`));
      }
    });
    sandbox.on('close', () => this.#remote.destroySoon());
  }

  #relay(remote: Socket): Socket {
    const isCurrent = () => remote === this.#remote;
    return remote
      .on('data', (chunk: Buffer) => {
        remote.pause();
        this.sandbox.send(chunk, () => remote.resume());
      })
      .on('drain', () => this.sandbox.resume())
      .on('end', () => isCurrent() && this.#send({ type: 'end' }))
      .on('error', ({ code = 'ECONNRESET', message }: NodeJS.ErrnoException) =>
        this.#send({ type: 'error', code, message }),
      )
      .on('close', () => {
        if (!isCurrent()) return;
        this.sandbox.resume();
        this.sandbox.close();
      });
  }

  #handle(request: TunnelRequest): void {
    if (request.type === 'end') this.#remote.end();
    else this.#secure(request);
  }

  #secure({ ca, cert, key, minVersion, maxVersion, ...request }: TlsRequest): void {
    if (this.#secured) throw new Error('it is in use on this connection already');
    this.#secured = true;
    const name = request.servername ?? this.host;
    const secure = connect({
      socket: this.#remote,
      host: name,
      servername: isIP(name) ? undefined : name,
      secureContext: this.tlsContexts.context({ ca, cert, key, minVersion, maxVersion }),
      rejectUnauthorized: request.rejectUnauthorized,
      checkServerIdentity: request.checkIdentity ? checkServerIdentity : () => undefined,
      ALPNProtocols: request.ALPNProtocols,
    });
    this.#remote = this.#relay(secure.once('secureConnect', () => this.#send(sessionOf(secure))));
  }

  #send(event: TunnelEvent): void {
    this.sandbox.send(JSON.stringify(event));
  }
}

/** Joins a sandbox's request for a WebSocket to a connection that has been checked and made. */
export function acceptTunnel(
  { request, socket, head }: { request: IncomingMessage; socket: Duplex; head: Buffer },
  remote: Socket,
  host: string,
  tlsContexts: TlsContexts,
): void {
  let tunnel: Tunnel | undefined;
  // Calls back at once, or never if the request is no proper handshake.
  handshakes.handleUpgrade(
    request,
    socket,
    head,
    (sandbox) => (tunnel = new Tunnel(sandbox, remote, host, tlsContexts)),
  );
  if (!tunnel) remote.destroy();
}
