import {
  derefLayers,
  validateStyleMin,
  type ImageSourceSpecification,
  type StyleSpecification,
} from '@maplibre/maplibre-gl-style-spec';
import { withContourSources } from './contours.ts';
import { rootProblems } from './environment/root-problems.ts';
import { rewritePaint } from './live-inputs.ts';
import { REFERENCE } from './reference.ts';

export interface ValidatedStyle {
  /** The style without its broken parts, or nothing when too little of it is sound. */
  style: StyleSpecification | undefined;
  errors: Error[];
}

const MAX_NESTING = 256;
const REQUIRED_KEYS = ['version', 'sources', 'layers'];

function isNestedDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => isNestedDeeperThan(item, depth - 1));
}

/** Canvas sources exist only at run time, and are held to the rules of an image. */
function withCanvasesAsImages(style: StyleSpecification): StyleSpecification {
  const isCanvas = ([, source]: [string, unknown]): boolean => Object(source).type === 'canvas';
  const canvases = Object.entries(style.sources ?? {}).filter(isCanvas) as [
    string,
    ImageSourceSpecification,
  ][];
  if (canvases.length === 0) return style;
  const images = canvases.map(([id, { coordinates }]) => [
    id,
    { type: 'image', url: '', coordinates },
  ]);
  return { ...style, sources: { ...style.sources, ...Object.fromEntries(images) } };
}

function findProblems(style: StyleSpecification): string[] {
  if (!Array.isArray(style?.layers)) return ['a style must be an object with a "layers" array'];
  // Checked first, because the validator recurses.
  const tooDeep = style.layers.findIndex((layer) => isNestedDeeperThan(layer, MAX_NESTING + 2));
  if (tooDeep >= 0) return [`layers[${tooDeep}]: nested deeper than the limit of ${MAX_NESTING}`];
  const { sources, layers: _layers, ...roots } = style;
  const parts = Object.entries(sources ?? {}).map(([id, source]) => [
    `sources.${id}`,
    { ...source, data: 0, canvas: 0 },
  ]);
  const deep = [...parts, ...Object.entries(roots)].find(([, part]) =>
    isNestedDeeperThan(part, MAX_NESTING + 2),
  );
  if (deep) return [`${deep[0] as string}: nested deeper than the limit of ${MAX_NESTING}`];
  const layers = style.layers.map((layer) =>
    layer?.paint ? ({ ...layer, paint: rewritePaint(layer.paint) } as typeof layer) : layer,
  );
  return validateStyleMin(
    withCanvasesAsImages(withContourSources({ ...style, layers })),
    REFERENCE as never,
  )
    .filter(({ severity }) => severity !== 'warning')
    .map(({ message }) => message)
    .concat(rootProblems(style));
}

/** The style without the part that `problem` names, or nothing if it cannot do without it. */
function without(style: StyleSpecification, problem: string): StyleSpecification | undefined {
  const source = Object.keys(style?.sources ?? {}).find((id) =>
    ['.', ':'].some((end) => problem.startsWith(`sources.${id}${end}`)),
  );
  if (source !== undefined) {
    const { [source]: _broken, ...sources } = style.sources;
    const layers = style.layers.filter(
      (layer) => (layer as { source?: string })?.source !== source,
    );
    return { ...style, sources, layers };
  }
  const [key] = /^[\w-]+/.exec(problem) ?? [''];
  if (REQUIRED_KEYS.includes(key) || !Object.hasOwn(style ?? {}, key)) return undefined;
  const { [key as 'light']: _broken, ...rest } = style;
  return rest;
}

function layerIndexIn(problem: string): number | undefined {
  const index = /^layers\[(\d+)]/.exec(problem)?.[1];
  return index === undefined ? undefined : Number(index);
}

/** Checks a style. Each error names its layer and property, and costs only the part it names. */
export function validateStyle(input: StyleSpecification): ValidatedStyle {
  const errors: Error[] = [];
  let style: StyleSpecification | undefined = input;
  // Dropping a part can break another that named it, so the rest is checked again.
  do {
    const checked: StyleSpecification = style;
    const problems = findProblems(checked);
    if (problems.length === 0) {
      return { style: { ...checked, layers: derefLayers(checked.layers) }, errors };
    }
    const broken = new Set(problems.map(layerIndexIn));
    broken.delete(undefined);
    if (broken.size > 0) {
      for (const problem of problems) {
        const index = layerIndexIn(problem);
        if (index === undefined) continue;
        errors.push(new Error(`Layer "${checked.layers[index]?.id ?? index}": ${problem}`));
      }
      style = { ...checked, layers: checked.layers.filter((_, index) => !broken.has(index)) };
    } else {
      errors.push(new Error(`Style: ${problems[0]}`));
      style = without(checked, problems[0]);
    }
  } while (style);
  return { style, errors };
}
