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

const rootKeyOf = (problem: string): string => /^[\w-]*/.exec(problem)![0];

function problemsIn(style: StyleSpecification): string[] {
  try {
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
  } catch (error) {
    return [`it is malformed (${(error as Error).message})`];
  }
}

/** A part's path, what a style needs to check it alone, and its JSON but for a source's data. */
type Part = [path: string, alone: object, json: unknown];

function partsOf({ sources, layers, ...roots }: StyleSpecification): Part[] {
  return [
    ...Object.entries(roots).map(([key, value]): Part => [key, { [key]: value }, value]),
    ...Object.entries(sources ?? {}).map(([id, source]): Part => [
      `sources.${id}`,
      { sources: { [id]: source } },
      { ...source, data: 0, canvas: 0 },
    ]),
    ...layers.map((layer, index): Part => [
      `layers[${index}]`,
      { ...roots, sources, layers: [layer] },
      layer,
    ]),
  ];
}

function findProblems(style: StyleSpecification): string[] {
  if (!Array.isArray(style?.layers)) return ['a style must be an object with a "layers" array'];
  const parts = partsOf(style);
  // Checked first, because the validator recurses.
  const deep = parts.find(([, , part]) => isNestedDeeperThan(part, MAX_NESTING + 2));
  if (deep) return [`${deep[0]}: nested deeper than the limit of ${MAX_NESTING}`];
  const problems = problemsIn(style);
  if (problems.every((problem) => Object.hasOwn(style, rootKeyOf(problem)))) return problems;
  // The library names no root for some faults, and throws on others, so each part is tried alone.
  for (const [path, alone] of parts) {
    const [problem] = problemsIn({ version: 8, sources: {}, layers: [], ...alone });
    if (problem) return [`${path}: ${problem.replace(/^layers\[0]\W*/, '')}`];
  }
  return problems;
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
  const key = rootKeyOf(problem);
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
