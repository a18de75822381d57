import { defaultClientConditions, defineConfig } from 'vite';
import { inlineWorkerVite } from '../../packages/map/build/inline-worker.ts';

export default defineConfig({
  root: import.meta.dirname,
  plugins: [inlineWorkerVite()],
  resolve: { conditions: ['alpenglow-source', ...defaultClientConditions] },
});
