import { latAt, lngAt, type TileId } from '@alpenglow/projection';
import type { LayerSpecification } from '@alpenglow/style';
import { EXTENT, LINE, POINT, POLYGON, clippedPieces } from '@alpenglow/tiles';
import type { FeatureId, FeatureState, Ring, TileFeature } from '@alpenglow/tiles';
import type { Feature, Geometry, Position } from 'geojson';

/** Around a tile that is cut from a larger one, as in MapLibre. */
export const CUT_BUFFER: number = EXTENT / 8;

/** MapLibre's cut lists a point on the buffer's edge twice if the path leaves from it. */
function withExits(path: number[]): number[] {
  const beyond = (at: number): number =>
    Math.max(Math.abs(path[at] - EXTENT / 2), Math.abs(path[at + 1] - EXTENT / 2)) -
    (EXTENT / 2 + CUT_BUFFER);
  return path.flatMap((value, i) =>
    i & 1 && beyond(i - 1) === 0 && beyond(i + 1) > 0 ? [value, path[i - 1], value] : value,
  );
}

function geometryOf({ type, parts }: TileFeature, origin: TileId, tile: TileId): Geometry {
  const scale = 2 ** (tile.z - origin.z);
  const corner = [tile.x - origin.x * scale, tile.y - origin.y * scale];
  const pieces = (ring: Ring): Position[][] => {
    const moved = Array.from(ring, (value, i) => value * scale - corner[i & 1] * EXTENT);
    const isWhole = scale === 1 || type === POINT;
    const kept = isWhole
      ? [moved]
      : clippedPieces(type, withExits(moved), -CUT_BUFFER, EXTENT + CUT_BUFFER);
    return kept.map((points) =>
      Array.from({ length: points.length / 2 }, (_, i) => [
        lngAt((tile.x + points[2 * i] / EXTENT) / 2 ** tile.z),
        latAt((tile.y + points[2 * i + 1] / EXTENT) / 2 ** tile.z),
      ]),
    );
  };
  const polygons = parts.map(({ rings }) => rings.flatMap(pieces)).filter(({ length }) => length);
  const members = polygons.flat(POLYGON - type);
  const name = type === POINT ? 'Point' : type === LINE ? 'LineString' : 'Polygon';
  return (
    members.length === 1
      ? { type: name, coordinates: members[0] }
      : { type: `Multi${name}`, coordinates: members }
  ) as Geometry;
}

/** A feature that a query found. Its geometry is worked out when first read. */
export class GeoJSONFeature implements Feature {
  readonly type = 'Feature';
  id: FeatureId | undefined;
  // As loosely typed as in MapLibre, so that an app's code compiles unchanged.
  properties: NonNullable<Feature['properties']>;
  readonly #feature: TileFeature;
  readonly #origin: TileId;
  readonly #tile: TileId;
  #geometry: Geometry | undefined;

  /** The geometry is that of the source tile `origin`, cut to `tile` if that lies inside it. */
  constructor(feature: TileFeature, origin: TileId, tile: TileId = origin) {
    this.id = feature.id;
    this.properties = { ...feature.properties };
    this.#feature = feature;
    this.#origin = origin;
    this.#tile = tile;
  }

  get geometry(): Geometry {
    return (this.#geometry ??= geometryOf(this.#feature, this.#origin, this.#tile));
  }

  set geometry(geometry: Geometry) {
    this.#geometry = geometry;
  }

  toJSON(): Feature {
    return Object.assign({ geometry: this.geometry }, this);
  }
}

export interface MapGeoJSONFeature extends GeoJSONFeature {
  /** With its paint and layout evaluated for this feature. */
  layer: LayerSpecification & { source: string };
  source: string;
  sourceLayer?: string;
  state: FeatureState;
}
