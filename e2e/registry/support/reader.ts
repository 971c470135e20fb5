import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Run, Terminal } from '../../cli/support/terminal.ts';
import { newEmail, PASSWORD, secretOf, Visitor } from '../../support/people.ts';
import { ROOT, type Site } from '../../support/platform.ts';

/** Every test starts from a built checkout, with its `berth` on the PATH. */
const ALREADY_DONE = ['npm run build', 'export PATH="$PWD/bin:$PATH"'];
const KEEPS_RUNNING = /^berth (start|dev)\b/;
const NEEDS_BROWSER = /^berth login \S+$/;

const linesOf = (text: string) => text.split('\n').filter((line) => line.trim());

/** Lines must come in order. `…` stands for any text, and runs of spaces are alike. */
function patternOf(lines: string[]): RegExp {
  const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/ +/g, ' +');
  return new RegExp(lines.map((line) => literal(line.trim()).replaceAll('…', '.*')).join('[^]*?'));
}

/** Does what a page of the docs says, on ports that are free and with the token that the platform printed. */
export class Reader {
  readonly site: Site;
  readonly #runs: Run[] = [];
  #running: Run | undefined;

  constructor(
    private readonly terminal: Terminal,
    private readonly port: number,
  ) {
    this.site = { url: `http://localhost:${port}`, adminToken: '' };
    Object.assign(terminal.env, {
      BERTH_PORT: String(port),
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
    });
  }

  async follow(page: string): Promise<void> {
    const blocks = readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(\w*)\n([^]*?)^```$/gm);
    for (const [, kind, body = ''] of blocks) {
      if (kind === 'text') await this.#running!.prints(patternOf(linesOf(body)));
      else if (kind === 'console') {
        for (const [command, ...shown] of body.split(/^\$ /m).slice(1).map(linesOf)) {
          if (!ALREADY_DONE.includes(command!)) await this.#type(command!, shown);
        }
      } else this.terminal.write({ [/^(?:\/\/|#) (\S+)\n/.exec(body)![1]!]: body });
    }
  }

  /** The first group of the pattern, in all that the commands have printed. */
  printed(pattern: RegExp): string | undefined {
    return pattern.exec(this.#runs.map(({ output }) => output).join('\n'))?.[1];
  }

  #adapted(text: string): string {
    return text
      .replaceAll('localhost:8700', `localhost:${this.port}`)
      .replaceAll('localhost:8710', this.printed(/(localhost:\d+)\/mcp\/dev/) ?? '…')
      .replace('<token>', this.printed(/--token (\S+)/) ?? '');
  }

  async #type(command: string, shown: string[]): Promise<void> {
    const { terminal } = this;
    if (command.startsWith('cd ')) {
      terminal.cwd = join(terminal.cwd, command.slice(3));
      return;
    }
    const needsBrowser = NEEDS_BROWSER.test(command);
    const expected = patternOf(shown.map((line) => this.#adapted(line)));
    const run = terminal.start('sh', [
      '-c',
      `exec ${this.#adapted(command)}${needsBrowser ? ' --no-open' : ''}`,
    ]);
    this.#runs.push(run);
    if (needsBrowser) await this.#approve(run);
    if (KEEPS_RUNNING.test(command)) this.#running = run;
    else {
      await run.ended;
      const code = shown.some((line) => line.startsWith('Error:')) ? 1 : 0;
      assert.equal(run.code, code, `${command} exited with ${run.code}:\n${run.output}`);
    }
    await run.prints(expected);
  }

  /** As the account that the set-up link creates. */
  async #approve(login: Run): Promise<void> {
    const owner = new Visitor(this.site);
    const secret = secretOf(this.printed(/(http\S+\/setup#\S+)/)!);
    await owner.api('POST', '/v1/setup', { secret, name: 'Owner', email: newEmail(), password: PASSWORD });
    await Promise.all([owner.load(), login.prints('must show the code')]);
    await owner.api('POST', `/v1/cli-logins/${this.printed(/\/console\/cli\/(\S+)/)}`, { allow: true });
  }
}
