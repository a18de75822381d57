import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  resolve: { conditions: ['alpenglow-source', ...defaultClientConditions] },
  build: { rolldownOptions: { input: ['three-town.html', 'lit-maplibre.html'] } },
});
