import { eventually } from '@berth/db/testing';
import { serverWith } from '../support/sources.ts';
import { deployed } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { button, tracePath } from './support/console.ts';

const open = useBrowser();

test('the timeline folds a long wait, and zooms by pointer and by keyboard', async () => {
  const { tenant, server } = await deployed(
    serverWith({
      warm: `return text('');`,
      nap: `await ctx.span('brief', {}, () => sleep(40)); await sleep(1500); return text('');`,
    }),
  );
  await server.call('warm');
  const page = await open(tracePath(tenant, await server.call('nap')), tenant.token);
  const brief = page.getByRole('treeitem', { name: 'brief' });
  const bar = brief.locator('[data-status]');
  const widthOfBar = async () => (await bar.boundingBox())!.width;
  const expectWidth = (width: number) =>
    eventually(async () => expect(await widthOfBar()).toBeCloseTo(width, -0.5));
  const folded = await widthOfBar();
  await page.getByRole('switch', { name: 'Fold waits' }).uncheck();
  const whole = await widthOfBar();
  expect(folded).toBeGreaterThan(whole * 2);

  const track = (await bar.locator('..').boundingBox())!;
  await brief.press('+');
  await expectWidth(whole * 2);
  await page.keyboard.press('z');
  await expectWidth(track.width / 1.1);
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press('Shift+ArrowRight');
  await bar.waitFor({ state: 'detached' });
  await page.keyboard.press('0');
  await expectWidth(whole);

  await page.mouse.move(track.x + track.width / 2, track.y + 5);
  await page.mouse.down();
  await page.mouse.move(track.x, track.y + 5, { steps: 3 });
  await page.mouse.up();
  await expectWidth(whole * 2);
  await button(page, 'Show all').click();
  await page.mouse.move(track.x + 1, track.y + 5);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -150);
  await expectWidth(whole * 2);
});
