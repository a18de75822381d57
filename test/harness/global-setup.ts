import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';
import type { TestProject } from 'vitest/node';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/chromium.ts';

declare module 'vitest' {
  interface ProvidedContext {
    bundleFolder: string;
    browserEndpoint: string;
  }
}

/** Bundles the engine as `npm run build` does, and starts the one browser that all files share. */
export default async function setup(project: TestProject) {
  const bundleFolder = mkdtempSync(path.join(tmpdir(), 'alpenglow-'));
  const bundler = path.join(import.meta.dirname, '../../packages/map/build/browser-bundle.ts');
  execFileSync(process.execPath, [bundler, bundleFolder]);
  const browser = await chromium.launchServer({
    executablePath: findChromium(),
    args: CHROMIUM_FLAGS,
    host: '127.0.0.1',
  });
  project.provide('bundleFolder', bundleFolder);
  project.provide('browserEndpoint', browser.wsEndpoint());
  return async () => {
    await browser.close();
    rmSync(bundleFolder, { recursive: true });
  };
}
