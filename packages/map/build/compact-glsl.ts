import type { Plugin } from 'rolldown';

const TAGGED_SHADER = /\/\* glsl \*\/ `([^`]*)`/g;
/** A directive, or a line with TypeScript in it. */
const KEPT_LINE = /^#|\$\{|^\}\S/;

/**
 * Line breaks stay, for the preprocessor and so that an error can quote its line. So do the spaces
 * around a sign that follows another, as in `a - -b`.
 */
function compact(glsl: string): string {
  const lines = glsl.replaceAll(/[ \t]*\/\/.*/g, '').split(/\n\s*/);
  const tighten = (line: string): string =>
    line.replaceAll(/ ?([=*/,<>?:{}|&]) ?| ([+-]) (?![+-])/g, '$1$2');
  return lines.map((line) => (KEPT_LINE.test(line) ? line : tighten(line))).join('\n');
}

/** Drops the comments and spaces of shaders, which a minifier keeps as part of a string. */
export function compactGlsl(): Plugin {
  return {
    name: 'compact-glsl',
    transform: {
      filter: { code: '/* glsl */' },
      // Every other line keeps its number, so the source map still holds.
      handler: (source) => ({
        code: source.replaceAll(TAGGED_SHADER, (shader: string, glsl: string) => {
          const compacted = compact(glsl);
          const lostLines = shader.split('\n').length - compacted.split('\n').length;
          return `\`${compacted}\`${'\n'.repeat(lostLines)}`;
        }),
        map: null,
      }),
    },
  };
}
