// Checks the built packages as a user gets them: without the condition that points at the source.
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { NPM, ROOT, run } from './run.ts';

const names = globSync(path.join(ROOT, 'packages/*/package.json')).map(
  (file): string => JSON.parse(readFileSync(file, 'utf8')).name,
);
for (const name of names) {
  if (Object.keys(await import(name)).length === 0) throw new Error(`${name} exports nothing`);
}

const folder = path.join(ROOT, 'out/check-build');
const compilerOptions = {
  module: 'nodenext',
  lib: ['esnext', 'dom'],
  types: [],
  strict: true,
  noEmit: true,
};
mkdirSync(folder, { recursive: true });
writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
writeFileSync(
  path.join(folder, 'user.ts'),
  names.map((name, index) => `export * as package${index} from '${name}';\n`).join(''),
);
process.exitCode = run([...NPM, 'exec', '--', 'tsc', '-p', folder]);
