// Mapbox Vector Tile 2.1. Every length is checked against the message that holds it, so that a
// corrupt tile costs no more time or memory than a sound one of its size.
import type { PromoteIdSpecification } from '@alpenglow/style';
import { PbfReader } from 'pbf';
import { idProperty, promotedId } from './feature-id.ts';
import { EXTENT, TileFeature, byLayer } from './tile-feature.ts';
import type { FeatureLayers, FeatureList, Ring } from './tile-feature.ts';

/** Every field of a tile is a layer or an extension, and encoders write the layers first. */
const LAYER_TAG = 0x1a;
const [MOVE_TO, LINE_TO, CLOSE_PATH] = [1, 2, 7];
/** Inheriting from this, properties have no `__proto__` or `constructor`, and keep a fast shape. */
const BARE = Object.create(null) as object;

type Span = [start: number, end: number];

function corrupt(): never {
  throw new Error('the vector tile is corrupt or cut short');
}

/** Reads a length, and gives the end of what follows. */
function endOf(reader: PbfReader, limit: number): number {
  const end = reader.readVarint() + reader.pos;
  return end <= limit ? end : corrupt();
}

/** `read` says whether it has read the field with that tag. */
function eachField(reader: PbfReader, [start, end]: Span, read: (tag: number) => unknown): void {
  for (reader.pos = start; reader.pos < end;) {
    const tag = reader.readVarint();
    if (read(tag) === false) reader.skip(tag);
  }
  if (reader.pos !== end) corrupt();
}

function skipSpan(reader: PbfReader, limit: number): Span {
  const end = endOf(reader, limit);
  return [reader.pos, (reader.pos = end)];
}

function readText(reader: PbfReader, limit: number): string {
  const start = reader.pos;
  endOf(reader, limit);
  reader.pos = start;
  return reader.readString();
}

function readValue(reader: PbfReader, span: Span): unknown {
  let value: unknown = null;
  eachField(reader, span, (tag) => {
    if (tag === 0x0a) value = readText(reader, span[1]);
    else if (tag === 0x15) value = reader.readFloat();
    else if (tag === 0x19) value = reader.readDouble();
    else if (tag === 0x20 || tag === 0x28) value = reader.readVarint(tag === 0x20);
    else if (tag === 0x30) value = reader.readSVarint();
    else if (tag === 0x38) value = reader.readBoolean();
    else return false;
    return true;
  });
  return value;
}

function readRings(reader: PbfReader, start: number, end: number, scale: number): Ring[] {
  const rings: number[][] = [];
  let ring: number[] | undefined;
  let x = 0;
  let y = 0;
  for (reader.pos = start; reader.pos < end;) {
    const word = reader.readVarint();
    const command = word & 7;
    if (command === CLOSE_PATH) ring?.push(ring[0], ring[1]);
    else if (command !== MOVE_TO && command !== LINE_TO) corrupt();
    for (
      let count = command === CLOSE_PATH ? 0 : word >>> 3;
      count > 0 && reader.pos < end;
      count--
    ) {
      x += reader.readSVarint();
      y += reader.readSVarint();
      if (command === MOVE_TO) rings.push((ring = [x * scale, y * scale]));
      else ring?.push(x * scale, y * scale);
    }
  }
  return rings;
}

function openLayer(reader: PbfReader, span: Span, idKey: string | undefined): FeatureList {
  const features: Span[] = [];
  const keys: string[] = [];
  const values: unknown[] = [];
  let scale = EXTENT / 4096;
  eachField(reader, span, (tag) => {
    if (tag === 0x12) features.push(skipSpan(reader, span[1]));
    else if (tag === 0x1a) keys.push(readText(reader, span[1]));
    else if (tag === 0x22) values.push(readValue(reader, skipSpan(reader, span[1])));
    else if (tag === 0x28) scale = EXTENT / (reader.readVarint() || corrupt());
    else return false;
    return true;
  });

  const at = (index: number): TileFeature | undefined => {
    if (!features[index]) return undefined;
    const [start, end] = features[index];
    const properties = Object.create(BARE) as Record<string, unknown>;
    let id: number | undefined;
    let type = 0;
    let geometry: Span = [0, 0];
    for (reader.pos = start; reader.pos < end;) {
      const tag = reader.readVarint();
      if (tag === 0x08) id = reader.readVarint();
      else if (tag === 0x18) type = reader.readVarint() & 3;
      else if (tag === 0x22) geometry = skipSpan(reader, end);
      else if (tag !== 0x12) reader.skip(tag);
      else {
        for (const last = endOf(reader, end); reader.pos < last;) {
          properties[keys[reader.readVarint()]] = values[reader.readVarint()];
        }
      }
    }
    const fields = {
      type: type as 0,
      id: idKey ? promotedId(properties[idKey]) : id,
      properties,
      index,
    };
    return new TileFeature(fields, () => readRings(reader, geometry[0], geometry[1], scale));
  };
  return { length: features.length, at };
}

/** Throws if the bytes are something else, or cut short. A layer is read when first asked for. */
export function decodeVectorTile(
  bytes: ArrayBuffer,
  promoteId?: PromoteIdSpecification,
): FeatureLayers {
  const reader = new PbfReader(bytes);
  if (reader.length > 0 && reader.buf[0] !== LAYER_TAG) throw new Error('it is not a vector tile');
  const layers: Span[] = [];
  eachField(
    reader,
    [0, reader.length],
    (tag) => tag === LAYER_TAG && layers.push(skipSpan(reader, reader.length)),
  );
  const byName = new Map<string, Span>();
  for (const span of layers) {
    eachField(reader, span, (tag) => tag === 0x0a && byName.set(readText(reader, span[1]), span));
  }
  return byLayer((name) =>
    byName.has(name) ? openLayer(reader, byName.get(name)!, idProperty(promoteId, name)) : [],
  );
}
