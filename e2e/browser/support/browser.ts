import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { ALLOWED, FORBIDDEN } from '../../support/mock-server.ts';
import { sharedSite, type Site } from '../../support/platform.ts';

/** The first that is installed. The headless shell takes an eighth of the CPU to open a profile. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
/** Chromium is to talk to the platform under test, and to nobody else. */
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

function findChromium(): string {
  const { CHROMIUM_PATH, PATH = '' } = process.env;
  const candidates = NAMES.flatMap((name) => PATH.split(delimiter).map((directory) => join(directory, name)));
  const found = CHROMIUM_PATH ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error('Install Chromium, or set CHROMIUM_PATH to a Chromium or Chrome.');
  return found;
}

/**
 * Gives a test file its browser, and returns how to open the console in a fresh profile. A test fails
 * if a page throws, breaks the content security policy, opens a dialog, asks another origin for anything, or sends
 * the API a parameter that it does not know.
 */
export function useBrowser(site: () => Site = sharedSite) {
  let browser: Browser;
  const faults: string[] = [];
  beforeAll(
    async () => void (browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS })),
  );
  afterAll(() => browser?.close());
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    if (faults.length > 0) throw new Error(`The page misbehaved:\n${faults.splice(0).join('\n')}`);
  });

  /** For a page that is not the console's, and so is not held to its rules. */
  async function elsewhere(url: string, options?: BrowserContextOptions): Promise<Page> {
    const page = await (await browser.newContext(options)).newPage();
    await page.goto(url);
    return page;
  }

  async function open(path: string, token?: string, options?: BrowserContextOptions): Promise<Page> {
    const { url } = site();
    const context = await browser.newContext({ baseURL: url, reducedMotion: 'reduce', ...options });
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`));
    context.on('request', (request) => {
      // Signing in goes by way of a provider, and consent ends at a client on loopback. Both are mocks.
      const isTrip =
        request.isNavigationRequest() && [ALLOWED, FORBIDDEN].includes(new URL(request.url()).hostname);
      if (!isTrip && !request.url().startsWith(`${url}/`)) faults.push(`request: ${request.url()}`);
    });
    context.on('response', async (response) => {
      const text = response.status() === 400 ? await response.text().catch(() => '') : '';
      if (text.includes('is not a query parameter')) faults.push(`unknown parameter: ${response.url()}`);
    });
    context.on('console', (message) => {
      // Chromium logs every refusal by the API or a function, and several tests cause one. Violations are logged as errors too.
      const isRefusal =
        message.text().startsWith('Failed to load resource') && /\/(v1|fn)\//.test(message.location().url);
      if (message.type() === 'error' && !isRefusal) faults.push(message.text());
    });
    const page = await context.newPage();
    await page.goto(`${url}/console${path}${token ? `#token=${token}` : ''}`);
    return page;
  }
  return Object.assign(open, { elsewhere });
}
