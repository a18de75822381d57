import type { Options } from 'tsup';

// Declarations come from tsc: tsup's own dts step does not run on TypeScript 7.
export default {
  entry: ['src/index.ts'],
  format: 'esm',
  target: 'es2024',
  sourcemap: true,
  clean: true,
} satisfies Options;
