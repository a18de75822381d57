// Checks the built packages as a user gets them: without the condition that points at the source.
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { checkSnippets } from './check-snippets.ts';
import { NPM, ROOT, run } from './run.ts';

const SUN_POSITION_BYTES = 3000;

let status = 0;
const names: string[] = [];
for (const file of globSync(path.join(ROOT, 'packages/*/package.json'))) {
  const { name }: { name: string } = JSON.parse(readFileSync(file, 'utf8'));
  names.push(name);
  if (Object.keys(await import(name)).length === 0) throw new Error(`${name} exports nothing`);
  const folder = path.dirname(file);
  const exec = [...NPM, 'exec', '--'];
  // They are built already.
  const env = { npm_config_ignore_scripts: 'true' };
  status ||= run([...exec, 'publint', '--strict', '--level', 'warning', folder], env);
  status ||= run([...exec, 'attw', '--pack', folder, '--profile', 'esm-only', '--quiet'], env);
}

const { outputFiles } = await build({
  stdin: { contents: `export { sunPosition } from '@alpenglow/lighting';`, resolveDir: ROOT },
  bundle: true,
  format: 'esm',
  minify: true,
  write: false,
});
const bytes = gzipSync(outputFiles[0].contents).length;
console.log(`sunPosition alone is ${bytes} bytes gzipped, of ${SUN_POSITION_BYTES} allowed.`);

process.exitCode = status || Number(bytes > SUN_POSITION_BYTES) || checkSnippets(names);
