import { resolve } from 'node:path';
import { inspect } from 'node:util';
import { DEFAULT_LIMITS } from '../src/limits.ts';
import { readSettings } from '../src/settings.ts';

const DATABASE_URL = 'postgresql://localhost/berth';
const REDIS_URL = 'redis://localhost';

function refusalOf(variables: Record<string, string>): unknown {
  try {
    return readSettings(variables);
  } catch (error) {
    return error;
  }
}

test('with nothing set, Berth is embedded and listens on loopback', () => {
  expect(readSettings({})).toMatchObject({
    host: '127.0.0.1',
    publicUrl: 'http://localhost:8700',
    dataDir: resolve('.berth'),
    databaseUrl: undefined,
    redisUrl: undefined,
    egressAllow: [],
    limits: DEFAULT_LIMITS,
  });
});

test('a blank setting counts as unset', () => {
  expect(readSettings({ BERTH_PORT: ' ', DATABASE_URL: '', BERTH_LIMIT_CPU_MS: '' })).toEqual(
    readSettings({}),
  );
});

test('lists, URLs and choices are normalised', () => {
  const settings = readSettings({
    BERTH_PUBLIC_URL: 'https://Berth.example/base//',
    BERTH_ALLOWED_HOSTS: 'A.example, b.example c.example,',
    BERTH_ALLOWED_ORIGINS: 'https://app.example:443/page',
    BERTH_SANDBOX: ' Strict ',
  });
  expect(settings).toMatchObject({
    publicUrl: 'https://berth.example/base',
    allowedHosts: ['a.example', 'b.example', 'c.example'],
    allowedOrigins: ['https://app.example'],
    sandbox: 'strict',
  });
});

test.each([
  'BERTH_PORT',
  'BERTH_PUBLIC_URL',
  'BERTH_ADMIN_TOKEN',
  'BERTH_MASTER_KEY',
  'DATABASE_URL',
  'REDIS_URL',
  'BERTH_REDIS_PREFIX',
  'BERTH_EGRESS_ALLOW',
  'BERTH_ALLOWED_ORIGINS',
  'BERTH_SANDBOX',
  'BERTH_LOG_LEVEL',
  'OTEL_EXPORTER_OTLP_ENDPOINT',
  'OTEL_EXPORTER_OTLP_PROTOCOL',
  'OTEL_RESOURCE_ATTRIBUTES',
  'OTEL_TRACES_SAMPLER',
  'OTEL_TRACES_SAMPLER_ARG',
  'HTTPS_PROXY',
  'BERTH_DIRECT_DATABASE_URL',
  'BERTH_LIMIT_CPU_MS',
  'BERTH_LIMIT_UNHEARD_OF',
])('a bad %s is refused by name, and its value is not repeated', (name) => {
  const error = refusalOf({ [name]: 'hunter2 hunter2!' });
  expect(error).toMatchObject({ name: 'SetupError', message: expect.stringMatching(`^${name}: `) });
  expect(inspect(error)).not.toContain('hunter2');
});

test('Redis needs a shared database and a shared key', () => {
  expect(() => readSettings({ REDIS_URL })).toThrow('REDIS_URL needs DATABASE_URL');
  expect(() => readSettings({ REDIS_URL, DATABASE_URL })).toThrow('REDIS_URL needs BERTH_MASTER_KEY');
  const BERTH_MASTER_KEY = Buffer.alloc(32, 0xfb).toString('base64');
  expect(readSettings({ REDIS_URL, DATABASE_URL, BERTH_MASTER_KEY }).redisUrl).toBe(REDIS_URL);
});

test('a limit can be changed by itself, and a retention may outlast any timer', () => {
  const { limits } = readSettings({ BERTH_LIMIT_CPU_MS: '50', BERTH_LIMIT_TRACE_RETENTION_MS: `${2 ** 32}` });
  expect(limits).toEqual({ ...DEFAULT_LIMITS, cpu_ms: 50, trace_retention_ms: 2 ** 32 });
});

test('every limit takes its own default', () => {
  const given = Object.entries(DEFAULT_LIMITS).map(([name, value]) => [
    `BERTH_LIMIT_${name.toUpperCase()}`,
    `${value}`,
  ]);
  expect(readSettings(Object.fromEntries(given)).limits).toEqual(DEFAULT_LIMITS);
});

test.each(['0', '-1', '1.5', `${2 ** 31}`])('%s is refused as a time limit', (value) => {
  expect(() => readSettings({ BERTH_LIMIT_CALL_WALL_MS: value })).toThrow('must be a whole number');
});

test.each([
  ['sslmode=require', 'sslmode=require&uselibpqcompat=true'],
  ['sslmode=verify-ca&sslrootcert=ca.pem', 'sslmode=verify-ca&sslrootcert=ca.pem&uselibpqcompat=true'],
  ['sslmode=verify-ca', 'sslmode=verify-ca'],
  ['sslmode=no-verify', 'sslmode=no-verify'],
  ['sslrootcert=system', 'sslmode=verify-full'],
  ['sslrootcert=system&application_name=a', 'application_name=a&sslmode=verify-full'],
])('the driver is given %s as %s', (given, passed) => {
  expect(readSettings({ DATABASE_URL: `${DATABASE_URL}?${given}` }).databaseUrl).toBe(
    `${DATABASE_URL}?${passed}`,
  );
});

test('a direct URL alone is refused, and does not leave Berth on the embedded database', () => {
  expect(() => readSettings({ BERTH_DIRECT_DATABASE_URL: DATABASE_URL })).toThrow('needs DATABASE_URL');
});

test("a proxy's password may hold a plain %", () => {
  const { proxies } = readSettings({ https_proxy: 'ada:50%off%40@proxy.example:3128' });
  expect(decodeURIComponent(new URL(proxies.https!).password)).toBe('50%off@');
});

test.each([{ OTEL_SDK_DISABLED: 'TRUE' }, { OTEL_TRACES_EXPORTER: 'none' }])(
  '%j exports no traces',
  (off) => {
    expect(
      readSettings({ OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector.example', ...off }).collector,
    ).toBeUndefined();
  },
);
