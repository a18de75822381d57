import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { NPM, ROOT, run } from './run.ts';

const PAGES = ['README.md', 'docs/*.md', 'packages/*/README.md'];
const FOLDER = path.join(ROOT, 'out/snippets');

/** Type-checks the manual's `ts` blocks, which may take a `map` for granted, and the packages. */
export function checkSnippets(packages: string[]): number {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const write = (file: string, text: string): void => writeFileSync(path.join(FOLDER, file), text);
  for (const page of globSync(PAGES, { cwd: ROOT })) {
    const text = readFileSync(path.join(ROOT, page), 'utf8');
    for (const { 1: code, index } of text.matchAll(/^```ts\n([^]*?)^```/gm)) {
      // An error then gives the line of the page.
      const line = text.slice(0, index).split('\n').length;
      write(`${page.replaceAll(/\W/g, '-')}-${line}.ts`, '\n'.repeat(line) + code);
    }
  }
  write('map.d.ts', `declare const map: import('@alpenglow/map').Map;`);
  write('all.ts', packages.map((name, i) => `export * as package${i} from '${name}';\n`).join(''));
  const compilerOptions = {
    module: 'nodenext',
    lib: ['esnext', 'dom'],
    types: [],
    strict: true,
    noEmit: true,
  };
  write('tsconfig.json', JSON.stringify({ compilerOptions }));
  return run([...NPM, 'exec', '--', 'tsc', '-p', FOLDER]);
}
