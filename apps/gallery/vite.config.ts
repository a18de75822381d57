import { defaultClientConditions, defineConfig } from 'vite';
import { inlineWorkerVite } from '../../packages/map/build/inline-worker.ts';

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  build: { target: 'esnext', chunkSizeWarningLimit: 1200 },
  // Finding the worker's libraries late would reload the page.
  optimizeDeps: { entries: ['index.html', 'src/world/worker.ts'] },
  plugins: [inlineWorkerVite()],
  resolve: { conditions: ['alpenglow-source', ...defaultClientConditions] },
});
