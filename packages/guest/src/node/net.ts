import { Duplex } from 'node:stream';
import { Tunnel, type TunnelInput } from './tunnel.ts';

export interface Destination {
  host?: string;
  port?: number | string;
  path?: string;
  timeout?: number;
}

/** Node's `connect` takes `(options)` or `(port, host?, options?)`, and then perhaps a listener. */
export function connectArguments<T extends Destination>(args: unknown[]): [T, (() => void) | undefined] {
  const [first, second] = args;
  const objects = args.filter((value) => typeof value === 'object');
  const positional = typeof first === 'object' ? {} : Number(first) >= 0 ? { port: first } : { path: first };
  return [
    Object.assign(positional, typeof second === 'string' && { host: second }, ...objects) as T,
    args.find((value) => typeof value === 'function') as (() => void) | undefined,
  ];
}

const codedError = (code: string, message: string) => Object.assign(new Error(message), { code });

/** `net.Socket` over a tunnel. workerd's own cannot be upgraded to TLS behind a proxy. */
export class Socket extends Duplex {
  connecting = false;
  remoteAddress: string | undefined;
  remotePort: number | undefined;
  bytesRead = 0;
  bytesWritten = 0;
  timeout: number | undefined;
  /** Set once a TLS socket has taken over what arrives. */
  #successor: Socket | undefined;
  #tunnel: Tunnel | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor({ allowHalfOpen = false }: { allowHalfOpen?: boolean } = {}) {
    super({ allowHalfOpen });
  }

  get pending(): boolean {
    return this.connecting || !this.#tunnel;
  }

  get readyState(): string {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }

  connect(...args: unknown[]): this {
    const [{ host, port, path, timeout }, listener] = connectArguments(args);
    if (path)
      return this.destroy(codedError('ENOENT', `Cannot connect to ${path}: a sandbox has no Unix sockets.`));
    if (listener) this.once('connect', listener);
    if (timeout) this.setTimeout(timeout);
    this.connecting = true;
    this.remoteAddress = host || 'localhost';
    this.remotePort = Number(port);
    this.#tunnel = new Tunnel(this.remoteAddress, this.remotePort, (heard) => {
      this.#idle?.refresh();
      if (!this.#successor || heard.type === 'open') this.hear(heard);
      if (!this.#successor) return;
      this.#successor.#idle?.refresh();
      this.#successor.hear(heard);
    });
    this.emit('tunnel');
    return this;
  }

  setTimeout(ms: number, listener?: () => void): this {
    clearTimeout(this.#idle);
    this.timeout = ms;
    this.#idle = ms > 0 && !this.destroyed ? setTimeout(() => this.emit('timeout'), ms) : undefined;
    if (listener) this[ms > 0 ? 'once' : 'off']('timeout', listener);
    return this;
  }

  // The proxy sets the real socket's options, and a sandbox does not end for want of work.
  setNoDelay = () => this;
  setKeepAlive = () => this;
  ref = () => this;
  unref = () => this;
  address = () => ({});

  destroySoon(): void {
    this.end(() => this.destroy());
  }

  override _read(): void {}

  override _write(chunk: Buffer, encoding: BufferEncoding, done: () => void): void {
    if (!this.#tunnel) return void this.once('tunnel', () => this._write(chunk, encoding, done));
    this.#idle?.refresh();
    this.bytesWritten += chunk.length;
    this.#tunnel.write(chunk);
    done();
  }

  override _final(done: () => void): void {
    this.#tunnel?.ask({ type: 'end' });
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.connecting = false;
    clearTimeout(this.#idle);
    this.#idle = undefined;
    this.#tunnel?.close();
    this.#successor?.destroy();
    done(error);
  }

  /** Takes over another socket's connection. The two then close together. */
  protected succeed(plain: Socket): Tunnel {
    if (!(plain instanceof Socket && plain.#tunnel))
      throw new TypeError(
        'In a sandbox, TLS can be started only on a net.Socket that is connected or connecting.',
      );
    plain.#successor = this;
    this.once('close', () => plain.destroy());
    ({ connecting: this.connecting, remoteAddress: this.remoteAddress, remotePort: this.remotePort } = plain);
    return (this.#tunnel = plain.#tunnel);
  }

  protected hear(heard: TunnelInput): void {
    switch (heard.type) {
      case 'open':
        this.connecting = false;
        this.emit('connect');
        return void this.emit('ready');
      case 'data':
        this.bytesRead += heard.bytes.length;
        return void this.push(heard.bytes);
      case 'error':
        return void this.destroy(codedError(heard.code, heard.message));
      case 'secure':
        return;
      case 'end':
      case 'close':
        // Not destroyed at once: what has arrived may not have been read yet.
        this.push(null);
        this.read(0);
        if (heard.type === 'close' && this.writable) this.end();
    }
  }
}

const connect = (...args: unknown[]) =>
  new Socket(connectArguments<Destination & { allowHalfOpen?: boolean }>(args)[0]).connect(...args);

export const net = { Socket, Stream: Socket, connect, createConnection: connect };
