import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { TestPlatform } from '../support/platform.ts';
import { deployProbe, PROBE, Probe } from '../support/process-servers.ts';
import { mayMount, mountSmallDisk } from '../support/small-disk.ts';
import { newTenant } from '../support/tenant.ts';
import { npmRegistry, NPM_TOKEN } from './support/npm-registry.ts';

// NFS cannot hold an overlay's changes, and neither can another overlay, which needs no server.
(mayMount() ? describe : describe.skip)('on a disk such as NFS', () => {
  test("a server's own folder keeps what is written there, and follows its versions", async () => {
    await using running = new AsyncDisposableStack();
    const disk = running.use(mountSmallDisk(512)!);
    const [lower, upper, work, files] = ['lower', 'upper', 'work', 'files'].map((name) =>
      join(disk.path, name),
    ) as [string, string, string, string];
    for (const folder of [lower, upper, work, files]) mkdirSync(folder);
    execFileSync('mount', [
      '-t',
      'overlay',
      '-o',
      `lowerdir=${lower},upperdir=${upper},workdir=${work}`,
      'overlay',
      files,
    ]);
    running.defer(() => void execFileSync('umount', ['--lazy', files]));
    const registry = running.use(await npmRegistry());
    const platform = running.adopt(
      await TestPlatform.create({
        BERTH_FILES_DIR: files,
        BERTH_NPM_REGISTRY: registry.url,
        [`npm_config_${registry.url.replace('http:', '')}/:_authToken`]: NPM_TOKEN,
      }),
      (each) => each.remove(),
    );
    const tenant = await newTenant(await platform.start());
    const deploy = (version: string) =>
      deployProbe(
        tenant,
        { entry: 'server.js' },
        {
          'in/version': version,
          'in/edited': version,
          [`in/only-${version}`]: '',
          'node_modules/a/index.js': '',
        },
      );
    const look = 'cd /app/in; ls; cat version edited written';

    const probe = await deploy('1');
    await probe.sh('cd /app/in; printf e > edited; printf w > written');
    expect(await probe.sh('touch /app/node_modules/a/new')).toContain('Read-only file system');
    await deploy('2');
    expect(await probe.sh(look)).toBe('edited\nonly-2\nversion\nwritten\n2ew');
    expect(await probe.as((await tenant.newToken(['mcp'])).token).sh('cat /app/in/edited')).toBe('2');

    registry.publish({ name: 'probe', version: '1.0.0', main: 'server.js' }, { 'server.js': PROBE });
    const { body } = await tenant.api('POST', '/servers', {
      slug: 'published',
      package: { type: 'npm', name: 'probe' },
    });
    expect(body).toMatchObject({ kind: 'package' });
    const published = new Probe(body.url, tenant.token);
    expect(await published.sh('echo kept > /app/node_modules/probe/graph; touch /app/other')).toMatch(
      /^touch.*Read-only file system$/,
    );

    await platform.stop();
    const moved = join(platform.storage.dataDir, 'moved');
    cpSync(files, moved, { recursive: true, preserveTimestamps: true });
    await platform.start({ BERTH_FILES_DIR: moved });
    await tenant.api('POST', '/servers/app/rollback', {});
    expect(await probe.sh(look)).toBe('edited\nonly-1\nversion\nwritten\n1ew');
    expect(await published.sh('cat /app/node_modules/probe/graph')).toBe('kept');
  });
});
