import { defineConfig } from 'tsup';
import shared from '../../tsup.config.ts';
import { inlineWorkerEsbuild } from './build/inline-worker.ts';

export default defineConfig({ ...shared, esbuildPlugins: [inlineWorkerEsbuild()] });
