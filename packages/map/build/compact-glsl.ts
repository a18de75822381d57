import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';

const TAGGED_SHADER = /\/\* glsl \*\/ `([^`]*)`/g;

/** Line breaks stay, for the preprocessor and so that an error can quote its line. */
function compact(glsl: string): string {
  return glsl.replaceAll(/[ \t]*\/\/.*/g, '').replaceAll(/\n\s+/g, '\n');
}

/** Drops the comments and indentation of shaders, which a minifier keeps as part of a string. */
export function compactGlsl(): Plugin {
  return {
    name: 'compact-glsl',
    setup(bundler) {
      bundler.onLoad({ filter: /\.ts$/, namespace: 'file' }, async ({ path }) => {
        const source = await readFile(path, 'utf8');
        const contents = source.replaceAll(TAGGED_SHADER, (_, glsl) => `\`${compact(glsl)}\``);
        return { contents, loader: 'ts' };
      });
    },
  };
}
