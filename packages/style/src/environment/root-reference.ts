import type {
  ColorSpecification,
  PropertyValueSpecification as Value,
  StylePropertySpecification,
  StyleSpecification as MapLibreStyle,
  TransitionSpecification,
} from '@maplibre/maplibre-gl-style-spec';

type Eased<Values> = { [Name in keyof Values]?: Value<Values[Name]> } & {
  [Name in keyof Values & string as `${Name}-transition`]?: TransitionSpecification;
};

interface Lamp {
  color: ColorSpecification;
  intensity: number;
}

interface Beam extends Lamp {
  /** The azimuth, and the angle from the zenith. */
  direction: [number, number];
  'cast-shadows': boolean;
  'shadow-intensity': number;
}

/** One entry of a style's root `lights`. */
export type LightsSpecification =
  | { id?: string; type: 'ambient'; properties?: Eased<Lamp> }
  | { id?: string; type: 'directional'; properties?: Eased<Beam> };

export type FogSpecification = Eased<{
  color: ColorSpecification;
  'high-color': ColorSpecification;
  'space-color': ColorSpecification;
  range: [number, number];
  'horizon-blend': number;
  'vertical-range': [number, number];
  'star-intensity': number;
}>;

export type StyleSpecification = MapLibreStyle & {
  lights?: LightsSpecification[];
  fog?: FogSpecification;
};

function property(type: string, fallback: unknown, more?: object): StylePropertySpecification {
  const transition = type !== 'boolean';
  const expression = { interpolated: transition, parameters: ['zoom'] };
  return { type, default: fallback, transition, expression, ...more } as never;
}

const share = (fallback: number) => property('number', fallback, { minimum: 0, maximum: 1 });
const pair = (...fallback: number[]) => property('array', fallback, { value: 'number', length: 2 });

function sections() {
  const ambient = { color: property('color', 'white'), intensity: share(0.5) };
  return {
    ambient,
    directional: {
      ...ambient,
      direction: pair(210, 30),
      'cast-shadows': property('boolean', false),
      'shadow-intensity': share(1),
    },
    // A transition starts from a default. Otherwise the environment's own defaults apply.
    fog: {
      color: property('color', 'white'),
      'high-color': property('color', 'transparent'),
      'space-color': property('color', 'transparent'),
      range: pair(1.2, 24),
      'horizon-blend': share(12 / 90),
      'vertical-range': pair(0, 0),
      'star-intensity': share(0.6),
    },
  };
}

/** The properties of each kind of light in a root `lights`, and of a root `fog`. */
export const ROOT_REFERENCE: Record<
  'ambient' | 'directional' | 'fog',
  Record<string, StylePropertySpecification>
> = /* @__PURE__ */ sections();
