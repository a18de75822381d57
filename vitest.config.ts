import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { inlineWorkerVite } from './packages/map/build/inline-worker.ts';
import { CHROMIUM_FLAGS, findChromium } from './scripts/chromium.ts';

const conditions = ['alpenglow-source'];

export default defineConfig({
  plugins: [inlineWorkerVite()],
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'host',
          include: ['{packages,apps,tools}/*/test/**/*.test.ts', 'scripts/test/*.test.ts'],
          exclude: ['**/*.gl.test.ts', '**/node_modules/**'],
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'gl',
          include: ['packages/*/test/**/*.gl.test.ts'],
          fileParallelism: false,
          testTimeout: 60_000,
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            instances: [{ browser: 'chromium' }],
            provider: playwright({
              launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
            }),
          },
        },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['test/**/*.test.ts'],
          globalSetup: 'test/harness/global-setup.ts',
          fileParallelism: false,
          testTimeout: 120_000,
          // After the others, so that two browsers never compete for the processor.
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
