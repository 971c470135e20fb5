import axe from 'axe-core';
import type { Page } from 'playwright-core';

const SCHEMES = ['light', 'dark'] as const;
const STANDARDS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'];

async function violationsOf(page: Page, options: axe.RunOptions): Promise<string[]> {
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(options)})`);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}\n${failureSummary}`),
  );
}

/** Checks what is on screen against WCAG 2.1 AA, in both themes. Call it once the view has loaded. */
export async function expectAccessible(page: Page): Promise<void> {
  // Evaluated, since the content security policy would refuse it as a script tag.
  if (!(await page.evaluate(`'axe' in window`))) await page.evaluate(axe.source);
  const found: string[] = [];
  for (const colorScheme of SCHEMES) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    // Colours that are still changing would be measured halfway.
    await page.evaluate(
      `document.getAnimations().filter((each) => each instanceof CSSTransition).forEach((each) => each.finish())`,
    );
    // Only colours differ between the themes.
    const runOnly = colorScheme === 'light' ? STANDARDS : ['color-contrast'];
    const violations = await violationsOf(page, { runOnly, resultTypes: ['violations'], preload: false });
    found.push(...violations.map((violation) => `${page.url()} (${colorScheme}) ${violation}`));
  }
  await page.emulateMedia({ colorScheme: null });
  expect(found).toEqual([]);
}
