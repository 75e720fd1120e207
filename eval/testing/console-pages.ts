// What the console's tests do in a browser.
import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import type { World } from '#infra/world/world.ts';

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

/** A page seldom waits for background work, and looking for that takes the processor from the browser. */
export const UNHURRIED = { tickMs: 250, longestPollMs: 2000 };

/** These act on the page, or on the dialog over it. */
export interface ConsolePage extends Page {
  visit(path: string): Promise<unknown>;
  press(name: string): Promise<void>;
  enter(label: string, value: string): Promise<void>;
  words(): Promise<string>;
}

interface Visitors {
  asAdmin(method: string, path: string, body?: object): Promise<unknown>;
  /** A fresh browser, far from the site's time zone, in which a script error or a breach of the policy fails the test. */
  device(url: string, options?: BrowserContextOptions): Promise<ConsolePage>;
  signIn(path: string, grant?: object, options?: BrowserContextOptions): Promise<ConsolePage>;
}

export function visitorsOf(world: World, browser: Browser): Visitors {
  async function asAdmin(method: string, path: string, body?: object): Promise<unknown> {
    const headers = {
      authorization: `Bearer ${world.adminToken}`,
      ...(body && { 'content-type': 'application/json' }),
    };
    return (await fetch(`${world.url}/api/${path}`, { method, headers, body: JSON.stringify(body) })).json();
  }

  async function device(url: string, options?: BrowserContextOptions): Promise<ConsolePage> {
    const context = await browser.newContext({ timezoneId: 'Asia/Tokyo', locale: 'en-US', ...options });
    const page = await context.newPage();
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => {
      if (line.type() === 'error' && !line.text().startsWith('Failed to load resource')) faults.push(line.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    const front = (): Locator => page.locator('dialog[open], main').last();
    return Object.assign(page, {
      visit: (path: string) => page.goto(`${world.url}/#/sites/${path}`),
      press: (name: string) => front().getByRole('button', { name, exact: true }).click(),
      enter: (label: string, value: string) => front().getByLabel(label).first().fill(value),
      words: async () => (await front().innerText()).replace(/\s+/g, ' '),
    });
  }

  async function signIn(path: string, grant = {}, options?: BrowserContextOptions): Promise<ConsolePage> {
    const { url } = (await asAdmin('POST', 'users', { name: 'Sam', sites: 'all', ...grant })) as { url: string };
    const page = await device(url, options);
    await page.waitForURL(/today$/);
    await page.visit(path);
    return page;
  }

  return { asAdmin, device, signIn };
}

export const sees = (page: ConsolePage, words: string): Promise<void> => expect.poll(page.words).toContain(words);
export const misses = (page: ConsolePage, words: string): Promise<void> => expect.poll(page.words).not.toContain(words);

/** Runs axe on a dark phone and a light desktop, where nothing may scroll sideways either. SHOTS names a folder for pictures of both. */
export async function expectAccessible(page: Page): Promise<void> {
  await expect
    .poll(() => page.locator('.skeleton, [aria-busy=true], [aria-disabled=true], fieldset:disabled').count())
    .toBe(0);
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  for (const [colorScheme, size] of [['dark', PHONE] as const, ['light', DESKTOP] as const]) {
    await Promise.all([page.emulateMedia({ colorScheme }), page.setViewportSize(size)]);
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${Date.now()}-${colorScheme}.png` });
    const { violations } = await page.evaluate<axe.AxeResults>(
      'axe.run({ preload: false, resultTypes: ["violations"] })',
    );
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(size.width);
  }
}
