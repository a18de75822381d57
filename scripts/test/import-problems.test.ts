import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { importProblems } from '../import-problems.ts';

/** The problems of a repository whose one package, `tiles`, has these files. */
function problemsOf(files: Record<string, string>, manifest = {}) {
  using root = mkdtempDisposableSync(path.join(tmpdir(), 'imports-'));
  const dependencies = { '@alpenglow/style': '*', earcut: '*', '@types/geojson': '*' };
  const all = {
    '../../package.json': JSON.stringify({ devDependencies: { vitest: '*' } }),
    'package.json': JSON.stringify({ name: '@alpenglow/tiles', dependencies, ...manifest }),
    ...files,
  };
  for (const [name, text] of Object.entries(all)) {
    const file = path.join(root.path, 'packages/tiles', name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return importProblems(root.path);
}

test('declared packages from earlier in the order, and own files, pass', () => {
  const source = [
    `import { StyleLayer } from '@alpenglow/style';`,
    `import type { GeoJSON } from 'geojson';`,
    `export * from '../lru.ts';`,
    `// import { Map } from '@alpenglow/map';`,
  ].join('\n');
  const testFile = `import { test } from 'vitest';\nimport 'node:fs';\nimport '../src/lru.ts';`;
  expect(problemsOf({ 'src/mesh/a.ts': source, 'test/a.test.ts': testFile })).toEqual([]);
});

test.each([
  [`import { Map } from '@alpenglow/map';`, '@alpenglow/map, against the order'],
  [`import type {\n  A,\n  B,\n} from '@alpenglow/gl';`, '@alpenglow/gl, against the order'],
  [`export * from '@alpenglow/labels';`, '@alpenglow/labels, against the order'],
  [`const lazy = () => import('@alpenglow/map');`, '@alpenglow/map, against the order'],
  [`import '@alpenglow/lighting';`, 'does not declare'],
  [`import { test } from 'vitest';`, 'does not declare'],
  [`import '@alpenglow/style/src/reference.ts';`, 'and not @alpenglow/style itself'],
  [`import '../../style/src/index.ts';`, 'outside its package'],
  [`import fs from 'node:fs';`, 'browsers lack'],
])('source may not say %j', (source, message) => {
  expect(problemsOf({ 'src/a.ts': source })).toEqual([expect.stringContaining(message)]);
});

test('a dependency against the order is refused even if nothing imports it', () => {
  expect(problemsOf({}, { dependencies: { '@alpenglow/gl': '*' } })).toEqual([
    'packages/tiles/package.json depends on @alpenglow/gl, against the order of the packages',
  ]);
});

test('a new package must be given a place in the order', () => {
  expect(problemsOf({}, { name: '@alpenglow/new' })).toEqual([
    '@alpenglow/new has no place in the order of the packages',
  ]);
});
