// oxlint-disable-next-line import/no-unassigned-import -- The certificate library needs it loaded first.
import 'reflect-metadata';
import { KeyObject, type webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import { createSecureContext, type SecureContext } from 'node:tls';
import * as x509 from '@peculiar/x509';
import { LRUCache } from 'lru-cache';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY_MS = 86_400_000;

const newKeys = () => crypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);

/** Some clients refuse a certificate that is good for much longer than a year. */
const validity = () => ({
  notBefore: new Date(Date.now() - DAY_MS),
  notAfter: new Date(Date.now() + 360 * DAY_MS),
  signingAlgorithm: ALGORITHM,
});

/** A certificate authority that one sandbox trusts, and nothing else does. Its key is only ever in the worker's memory. */
export class Authority {
  readonly #contexts = new LRUCache<string, Promise<SecureContext>>({ max: 32 });

  private constructor(
    private readonly keys: webcrypto.CryptoKeyPair,
    private readonly own: x509.X509Certificate,
  ) {}

  static async create(): Promise<Authority> {
    const keys = await newKeys();
    const certificate = await x509.X509CertificateGenerator.createSelfSigned({
      ...validity(),
      name: 'CN=Berth sandbox',
      keys,
      // Python 3.13 insists on each of these.
      extensions: [
        new x509.BasicConstraintsExtension(true, 0, true),
        new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
        await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
      ],
    });
    return new Authority(keys, certificate);
  }

  /** In PEM. */
  get certificate(): string {
    return this.own.toString();
  }

  contextFor(hosts: string[]): Promise<SecureContext> {
    const key = hosts.join();
    const context = this.#contexts.get(key) ?? this.#issue(hosts);
    this.#contexts.set(key, context);
    return context;
  }

  async #issue(hosts: string[]): Promise<SecureContext> {
    const { publicKey, privateKey } = await newKeys();
    const certificate = await x509.X509CertificateGenerator.create({
      ...validity(),
      subject: 'CN=Berth egress',
      issuer: this.own.subject,
      publicKey,
      signingKey: this.keys.privateKey,
      extensions: [
        new x509.SubjectAlternativeNameExtension(
          hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value })),
        ),
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
        await x509.AuthorityKeyIdentifierExtension.create(this.keys.publicKey),
      ],
    });
    return createSecureContext({
      cert: certificate.toString(),
      key: KeyObject.from(privateKey).export({ type: 'pkcs8', format: 'pem' }),
    });
  }
}
