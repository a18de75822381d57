import { latest, validateStyleMin } from '@maplibre/maplibre-gl-style-spec';
import { rewritePaint } from '../live-inputs.ts';
import { isRecord } from './parsers.ts';
import { ROOT_REFERENCE, type StyleSpecification } from './root-reference.ts';

/** The validator of the root `light` checks any set of properties that can ease. */
function problemsIn(value: unknown, path: string, light: object): string[] {
  if (value === undefined) return [];
  if (!isRecord(value)) return [`${path}: object expected`];
  const errors = validateStyleMin.light({ value, style: {}, styleSpec: { ...latest, light } });
  return errors.map(({ message }) => `${path}.${message}`);
}

function lightsProblems(lights: StyleSpecification['lights'] = []): string[] {
  if (!Array.isArray(lights)) return ['lights: array expected'];
  return lights.flatMap((light, index) => {
    const path = `lights[${index}]`;
    const type = light?.type;
    if (type !== 'ambient' && type !== 'directional') {
      return `${path}.type: expected one of [ambient, directional], ${JSON.stringify(type)} found`;
    }
    if (lights.findIndex((other) => other?.type === type) < index) {
      return `${path}: there can be only one ${type} light`;
    }
    return problemsIn(light.properties, `${path}.properties`, ROOT_REFERENCE[type]);
  });
}

/** What is wrong with a style's root `lights` and `fog`, which MapLibre's validator passes over. */
export function rootProblems({ lights, fog }: StyleSpecification): string[] {
  return [...lightsProblems(lights), ...problemsIn(rewritePaint(fog), 'fog', ROOT_REFERENCE.fog)];
}
