import type { LayerSpecification, StyleSpecification } from '@alpenglow/map';
import { type Browser, chromium, type Page } from 'playwright-core';
import { test as base, expect, inject } from 'vitest';
import { MapHandle, type OpenOptions } from './map-handle.ts';
import { Site } from './site.ts';

export { expect };
export { loadEngine, MapHandle } from './map-handle.ts';
export { Picture, type Rgba } from './picture.ts';
export * from './shapes.ts';
export type { Answer } from './site.ts';
export type { Site };

interface Fixtures {
  browser: Browser;
  site: Site;
  /** A blank page of the site. An uncaught error or a WebGL error in it fails the test. */
  page: Page;
  /** Makes a map, and waits for its first `idle`. */
  open: (options: OpenOptions) => Promise<MapHandle>;
}

// Vitest reads a fixture's needs from its first parameter's pattern.
/* oxlint-disable no-empty-pattern */
export const test = base.extend<Fixtures>({
  browser: [
    async ({}, use) => {
      const browser = await chromium.connect(inject('browserEndpoint'));
      await use(browser);
      await browser.close();
    },
    { scope: 'file' },
  ],
  site: async ({}, use) => {
    const site = new Site();
    await site.start();
    await use(site);
    site.stop();
  },
  page: async ({ browser, site }, use) => {
    const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (/INVALID_[A-Z]+/.test(message.text())) faults.push(message.text());
    });
    await page.goto(site.origin);
    await use(page);
    await page.close();
    expect(faults).toEqual([]);
  },
  open: async ({ page }, use) => {
    await use(async (options) => (await MapHandle.create(page, options)).firstIdle());
  },
});

/** A style of these layers over a plain background, white unless given. */
export function styleOf({
  background = '#fff',
  layers = [],
  ...rest
}: Partial<StyleSpecification> & { background?: string }): StyleSpecification {
  const paint = { 'background-color': background };
  const ground: LayerSpecification = { id: 'background', type: 'background', paint };
  return { version: 8, sources: {}, layers: [ground, ...layers], ...rest };
}

/** Matches a colour whose channels are each within 2 of these. */
export const near = (...color: number[]) =>
  [...color, 255]
    .slice(0, 4)
    .map((wanted) => expect.toSatisfy((value: number) => Math.abs(value - wanted) <= 2));
