import { globSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';

/** A package may import only those before it. */
const ORDER = [
  'projection',
  'lighting',
  'elevation',
  'style',
  'tiles',
  'buildings',
  'sunlight',
  'labels',
  'gl',
  'shadows',
  'fog-sky',
  'renderer',
  'map',
].map((name) => `@alpenglow/${name}`);

/** Statements start their lines, which keeps examples in comments and strings out. */
const IMPORT =
  /^(?:import|export)\s[^;'"`()=]*?\bfrom\s+['"]([^'"]+)|^import\s+['"]([^'"]+)|\bimport\(\s*['"]([^'"]+)/gm;

interface Manifest {
  name: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

interface Importer {
  /** The workspace's folder and the file, both from the repository's root. */
  folder: string;
  file: string;
  manifest: Manifest;
  /** The root's development tools, which tests and build scripts share. */
  tools: Record<string, string>;
}

const readManifest = (folder: string): Manifest =>
  JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));

function isAgainstOrder(from: string, to: string): boolean {
  if (!ORDER.includes(from) || !to.startsWith('@alpenglow/')) return false;
  return !ORDER.slice(0, ORDER.indexOf(from)).includes(to);
}

function problemWith(specifier: string, importer: Importer): string | undefined {
  const { folder, file, manifest, tools } = importer;
  const isSource = file.startsWith(`${folder}/src/`);
  if (specifier.startsWith('.')) {
    const target = path.posix.join(file, '..', specifier);
    const isConfig = file.endsWith('.config.ts');
    if (isConfig || target.startsWith(isSource ? `${folder}/src/` : `${folder}/`)) return undefined;
    return 'which is outside its package: import a package by its name';
  }
  if (isBuiltin(specifier)) {
    return isSource && ORDER.includes(manifest.name) ? 'which browsers lack' : undefined;
  }
  // The build makes these modules, and writes imports of them in templates.
  if (/^(alpenglow:|\$\{)/.test(specifier)) return undefined;

  const [name] = /^(@[^/]+\/)?[^/]+/.exec(specifier)!;
  if (isSource && isAgainstOrder(manifest.name, name)) return 'against the order of the packages';
  if (ORDER.includes(name) && /\/(src|dist)\b/.test(specifier)) return `and not ${name} itself`;
  const mayUseTools = !isSource || !ORDER.includes(manifest.name);
  const declared = {
    ...manifest.dependencies,
    ...(mayUseTools && { ...tools, ...manifest.devDependencies }),
  };
  if (name in declared || `@types/${name}` in declared) return undefined;
  return `which ${folder}/package.json does not declare`;
}

/** One line for each import, in the workspaces under `root`, that breaks the repository's rules. */
export function importProblems(root: string): string[] {
  const find = (pattern: string): string[] =>
    globSync(pattern, { cwd: root, exclude: ['**/node_modules', '**/dist'] })
      .map((file) => file.replaceAll(path.sep, '/'))
      .sort();
  const tools = readManifest(root).devDependencies ?? {};
  const problems: string[] = [];
  for (const manifestFile of find('{packages,apps,tools}/*/package.json')) {
    const folder = path.posix.dirname(manifestFile);
    const manifest = readManifest(path.join(root, folder));
    if (folder.startsWith('packages/') && !ORDER.includes(manifest.name)) {
      problems.push(`${manifest.name} has no place in the order of the packages`);
    }
    for (const name of Object.keys(manifest.dependencies ?? {})) {
      if (!isAgainstOrder(manifest.name, name)) continue;
      problems.push(`${manifestFile} depends on ${name}, against the order of the packages`);
    }
    for (const file of find(`${folder}/**/*.ts`)) {
      for (const match of readFileSync(path.join(root, file), 'utf8').matchAll(IMPORT)) {
        const specifier = match[1] ?? match[2] ?? match[3];
        const problem = problemWith(specifier, { folder, file, manifest, tools });
        if (problem) problems.push(`${file} imports ${specifier}, ${problem}`);
      }
    }
  }
  return problems;
}
