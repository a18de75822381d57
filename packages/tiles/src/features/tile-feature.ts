/** Tile units across one tile. */
export const EXTENT = 8192;

export const POINT = 1;
export const LINE = 2;
export const POLYGON = 3;

/** Flat x, y pairs in tile units, y pointing south. */
export type Ring = ArrayLike<number>;

/** One polygon with its holes, one line, or a feature's points, with its bounding box. */
export interface Part {
  rings: Ring[];
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** The features of one source layer, each read when asked for. An index may have none. */
export interface FeatureList {
  readonly length: number;
  at(index: number): TileFeature | undefined;
}

/** A tile's features by source layer. */
export type FeatureLayers = (name: string | undefined) => FeatureList;

export function allOf(list: FeatureList): TileFeature[] {
  const features: TileFeature[] = [];
  for (let index = 0; index < list.length; index++) {
    const feature = list.at(index);
    if (feature) features.push(feature);
  }
  return features;
}

/** Opens each source layer once, and reads each of its features once. */
export function byLayer(open: (name: string) => FeatureList): FeatureLayers {
  const layers = new Map<string, FeatureList>();
  return (name = '') => {
    if (!layers.has(name)) {
      const list = open(name);
      const read = Array<TileFeature | undefined>(list.length);
      layers.set(name, { length: list.length, at: (index) => (read[index] ??= list.at(index)) });
    }
    return layers.get(name)!;
  };
}

export interface FeatureFields {
  type: 0 | 1 | 2 | 3;
  id?: number | string;
  properties: Record<string, unknown>;
  /** Its place in its source layer, in its source tile. */
  index: number;
  /** The share of a whole line that this piece covers, where the source has line metrics. */
  lineSpan?: [start: number, end: number];
  /** Where the source reads Z coordinates: paths of x, y, Z and progress along the line. */
  elevated?: { paths: number[][]; isFromSea: boolean };
}

/** Twice the area; the sign tells the winding. */
export function signedArea(ring: Ring): number {
  let sum = 0;
  for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
    sum += ring[j] * ring[i + 1] - ring[i] * ring[j + 1];
  }
  return sum;
}

function partOf(ring: Ring): Part {
  let [minX, minY, maxX, maxY] = [ring[0], ring[1], ring[0], ring[1]];
  for (let i = 2; i < ring.length; i += 2) {
    minX = Math.min(minX, ring[i]);
    maxX = Math.max(maxX, ring[i]);
    minY = Math.min(minY, ring[i + 1]);
    maxY = Math.max(maxY, ring[i + 1]);
  }
  return { rings: [ring], minX, minY, maxX, maxY };
}

/** A ring wound like the first starts a polygon; one wound the other way is a hole in it. */
function polygonsOf(rings: Ring[]): Part[] {
  const polygons: Part[] = [];
  let outerSign = 0;
  for (const ring of rings) {
    const sign = Math.sign(signedArea(ring));
    outerSign ||= sign;
    if (sign === outerSign) polygons.push(partOf(ring));
    else if (sign !== 0) polygons.at(-1)!.rings.push(ring);
  }
  return polygons;
}

/** A feature in tile units. Its geometry is decoded only if some layer draws it. */
export class TileFeature implements FeatureFields {
  readonly type: FeatureFields['type'];
  readonly id: FeatureFields['id'];
  readonly properties: FeatureFields['properties'];
  readonly index: number;
  readonly lineSpan: FeatureFields['lineSpan'];
  elevated: FeatureFields['elevated'];
  readonly #readRings: () => Ring[];
  #parts: Part[] | undefined;

  constructor({ type, id, properties, index, lineSpan }: FeatureFields, readRings: () => Ring[]) {
    this.type = type;
    this.id = id;
    this.properties = properties;
    this.index = index;
    this.lineSpan = lineSpan;
    this.#readRings = readRings;
  }

  get parts(): Part[] {
    this.#parts ??=
      this.type === POLYGON ? polygonsOf(this.#readRings()) : this.#readRings().map(partOf);
    return this.#parts;
  }

  /** The form that the `within` and `distance` expressions read. */
  get geometry(): { x: number; y: number }[][] {
    return this.parts.flatMap(({ rings }) =>
      rings.map((ring) =>
        Array.from({ length: ring.length / 2 }, (_, i) => ({ x: ring[2 * i], y: ring[2 * i + 1] })),
      ),
    );
  }
}
