import path from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: path.join(import.meta.dirname, '../..'),
  test: {
    include: ['test/checks/*.check.ts'],
    globalSetup: 'test/harness/global-setup.ts',
    testTimeout: 120_000,
  },
});
