import type { Color, Scope, StyleLayer } from '@alpenglow/style';
import type { Lens } from '../place/lens.ts';
import { pathFrom, spanOf } from '../place/line-path.ts';
import { FORESHORTENING } from '../place/line-pose.ts';
import type { Surroundings } from '../place/sight.ts';
import { slopeOf } from '../place/slope.ts';
import type { Showing } from '../place/tracks.ts';
import type { Quad } from '../sprite.ts';
import type { AtlasPacker } from './atlas-packer.ts';
import { FLAG, KIND, KIND_BITS, RECORD_TEXTURE_WIDTH, VERTEX_BYTES } from './mesh-format.ts';
import type { LabelMesh } from './mesh-format.ts';
import { PAINT, paintValues, type PartName } from './paint.ts';

const VERTEX_WORDS = VERTEX_BYTES / 4;
/** Pixels. A wider halo reaches the next glyph, so all of a label's halos are drawn first. */
const NARROW_HALO = 1;

function packColor({ r, g, b, a }: Color): number {
  return [r, g, b, a].reduce((word, value, i) => word | (Math.round(value * 255) << (8 * i)), 0);
}

function isOnIcon({ figure: { box, shift, scale }, site }: Showing): boolean {
  const icon = site.design.choices[0]?.[0].icon;
  if (!icon || icon.id !== 'icon') return Boolean(icon);
  return [0, 1].every((axis) => {
    const middle = (box[axis] + box[axis + 2]) / 2 + shift[axis] * scale;
    return Math.abs(middle - (icon.box[axis] + icon.box[axis + 2]) / 2) < 3;
  });
}

/** Writes placed labels as quads and records, layer by layer. */
export class MeshWriter {
  readonly #lens: Lens;
  readonly #around: Surroundings;
  readonly #atlas: AtlasPacker;
  /** No record starts at texel 0, so that 0 can mean none. */
  readonly #records = [0, 0, 0, 0];
  readonly #mesh: Omit<LabelMesh, 'vertices' | 'records' | 'isFading'>;
  #floats = new Float32Array(2 ** 16);
  #words = new Uint32Array(this.#floats.buffer);
  #length = 0;

  constructor(lens: Lens, around: Surroundings, atlas: AtlasPacker) {
    this.#lens = lens;
    this.#around = around;
    this.#atlas = atlas;
    this.#mesh = {
      layers: new Map(),
      origin: [lens.surface.x, lens.surface.y],
      paintZoom: Math.floor(lens.view.camera.zoom),
      hasUprightLines: false,
    };
  }

  addLayer(
    layer: StyleLayer,
    showings: Showing[],
    stateOf: (scope: Scope) => Scope['featureState'],
  ): void {
    if (showings.length === 0) return;
    const { layers, paintZoom } = this.#mesh;
    const { camera, pixelRatio } = this.#lens.view;
    const firstQuad = this.#length / (4 * VERTEX_WORDS);
    const [iconPaint, textPaint] = (['icon', 'text'] as PartName[]).map((part) => {
      const varies = PAINT[part].some((name) => layer.isPerFeature(name));
      const written = new Map<Scope, number>();
      return (scope: Scope): number => {
        if (varies && !written.has(scope)) {
          written.set(scope, this.#records.length / 4);
          const featureState = stateOf(scope);
          for (const zoom of [paintZoom, paintZoom + 1]) {
            this.#records.push(...paintValues(layer, part, { ...scope, zoom, featureState }));
          }
        }
        return written.get(scope) ?? 0;
      };
    });
    const halo = layer.isPerFeature('text-halo-width')
      ? Infinity
      : layer.value('text-halo-width', camera);

    const rows = new Map<PartName, number>();
    const hasOwnSizes = layer.isPerFeature('icon-size');
    /** Text whose halos are written. Its glyphs go over all halos of its tile, unless the layer has sort keys. */
    let haloed: [Showing, number][] = [];
    const add = (showing: Showing, reference: number): void => {
      const { isText, turn, scale, quads } = showing.figure;
      const { turns, liesOnMap } = showing.site.anchor.home.rules[isText ? 'text' : 'icon'];
      const isPlain =
        turn % (Math.PI / 2) === 0 &&
        !turns &&
        !liesOnMap &&
        (isText || (scale === 1 && !hasOwnSizes));
      for (const quad of quads) {
        if (quad.sprite.sdf) this.#addQuad(showing, quad, reference);
        else if (reference & KIND.fill) {
          const crisp = isPlain && quad.sprite.pixelRatio === pixelRatio ? KIND.crisp : 0;
          this.#addQuad(showing, quad, (reference & ~KIND.halo) | KIND.picture | crisp);
        }
      }
    };
    const fill = (): void => {
      for (const [showing, record] of haloed) add(showing, record | KIND.fill);
      haloed = [];
    };
    for (const showing of showings) {
      const { figure, site } = showing;
      const { home } = site.anchor;
      if (home.rules.hasSortKey || home !== haloed[0]?.[0].site.anchor.home) fill();
      const paint = (figure.isText ? textPaint : iconPaint)(site.design.scope);
      const row = 2 * layers.size + Number(figure.isText);
      rows.set(figure.isText ? 'text' : 'icon', row);
      const record = this.#addRecord(showing, row, paint);
      const isLayered = figure.isText && halo > (site.design.isTight ? 0 : NARROW_HALO);
      add(showing, record | KIND.halo | (isLayered ? 0 : KIND.fill));
      if (isLayered) haloed.push([showing, record]);
    }
    fill();
    layers.set(layer.id, { firstQuad, quads: this.#length / (4 * VERTEX_WORDS) - firstQuad, rows });
  }

  finish(): Omit<LabelMesh, 'isFading'> {
    const row = 4 * RECORD_TEXTURE_WIDTH;
    const records = new Float32Array(Math.ceil(this.#records.length / row) * row);
    records.set(this.#records);
    return { ...this.#mesh, vertices: this.#floats.slice(0, this.#length), records };
  }

  #addRecord(showing: Showing, row: number, paint: number): number {
    const { figure, site, opacity, was, is, isFlipped } = showing;
    const { anchor, design, x, y } = site;
    const { rules } = anchor.home;
    const { followsLine, liesOnMap, turns } = figure.isText ? rules.text : rules.icon;
    const mesh = this.#mesh;
    const { terrain } = this.#around;
    const flags =
      Number(figure.isText) * FLAG.isText +
      Number(followsLine) * FLAG.followsLine +
      Number(liesOnMap) * FLAG.liesOnMap +
      Number(turns) * FLAG.turns +
      Number(rules.hasPerspective) * FLAG.hasPerspective +
      Number(was > 0) * FLAG.wasFadingIn +
      Number(is > 0) * FLAG.isFadingIn +
      Number(figure.isText && isOnIcon(showing)) * FLAG.isOnIcon;
    mesh.hasUprightLines ||= followsLine && !liesOnMap;

    // Without the exaggeration, which may change while these labels show.
    const ground = terrain && rules.standsOnGround ? terrain.heightAt(x, y) : 0;
    const records = this.#records;
    const record = (records.length / 4) << KIND_BITS;
    records.push(x - mesh.origin[0], y - mesh.origin[1], ground, design.lift);
    records.push(row, flags, opacity, paint);
    if (!followsLine) return (records.push(figure.shift[0], figure.shift[1], 0, 0), record);

    const way = isFlipped ? -1 : 1;
    const extent = Math.max(...spanOf(figure, isFlipped).map(Math.abs)) + Math.abs(figure.shift[1]);
    // Enough line for the camera to back away by two zoom levels.
    const room = Math.max(site.depth, 1) * (liesOnMap ? 4 : FORESHORTENING);
    const reach = way * (extent + 1) * figure.scale * room * this.#lens.pixelAt(y);
    const [ahead, behind] = [pathFrom(anchor, reach), pathFrom(anchor, -reach)];
    const slope = way * slopeOf(site, this.#around);
    const counts = (ahead.length + 256 * behind.length) / 2;
    records.push(way * figure.shift[0], way * figure.shift[1], slope, counts);
    for (let i = 0; i < ahead.length || i < behind.length; i += 2) {
      records.push(ahead[i] ?? 0, ahead[i + 1] ?? 0, behind[i] ?? 0, behind[i + 1] ?? 0);
    }
    return record;
  }

  #addQuad({ figure, site }: Showing, quad: Quad, reference: number): void {
    if (this.#length + 4 * VERTEX_WORDS > this.#floats.length) {
      this.#floats = new Float32Array(this.#floats.buffer.transfer(2 * this.#floats.byteLength));
      this.#words = new Uint32Array(this.#floats.buffer);
    }
    const [floats, words] = [this.#floats, this.#words];
    const { box, source, isTurned, color } = quad;
    const { rules } = site.anchor.home;
    const { followsLine } = figure.isText ? rules.text : rules.icon;
    const place = this.#atlas.placeOf(quad.sprite);
    const cos = Math.cos(figure.turn);
    const sin = Math.sin(figure.turn);
    const atX = quad.x + figure.origin[0];
    const atY = quad.y + figure.origin[1];
    for (let corner = 0; corner < 4; corner++) {
      const right = corner & 1;
      const low = corner >> 1;
      const x = box[2 * right] + (followsLine ? 0 : atX);
      const y = box[1 + 2 * low] + (followsLine ? 0 : atY);
      const u = place[0] + source[2 * (isTurned ? 1 - low : right)];
      const v = place[1] + source[1 + 2 * (isTurned ? right : low)];
      const at = this.#length;
      floats[at] = x * cos - y * sin;
      floats[at + 1] = x * sin + y * cos + (followsLine ? atY : 0);
      floats[at + 2] = followsLine ? atX : 0;
      words[at + 3] = u | (v << 16);
      words[at + 4] = reference | (color ? KIND.ownColor : 0);
      words[at + 5] = color ? packColor(color) : 0;
      this.#length += VERTEX_WORDS;
    }
  }
}
