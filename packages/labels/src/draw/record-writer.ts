import type { Lens } from '../place/lens.ts';
import { pathFrom, spanOf } from '../place/line-path.ts';
import { FORESHORTENING } from '../place/line-pose.ts';
import type { Surroundings } from '../place/sight.ts';
import { slopeOf } from '../place/slope.ts';
import type { Showing } from '../place/tracks.ts';
import { FLAG, KIND_BITS, RECORD_TEXTURE_WIDTH } from './mesh-format.ts';

function isOnIcon({ figure: { box, shift, scale }, site }: Showing): boolean {
  const icon = site.design.choices[0]?.[0].icon;
  if (!icon || icon.id !== 'icon') return Boolean(icon);
  return [0, 1].every((axis) => {
    const middle = (box[axis] + box[axis + 2]) / 2 + shift[axis] * scale;
    return Math.abs(middle - (icon.box[axis] + icon.box[axis + 2]) / 2) < 3;
  });
}

/** Writes the records of a `LabelMesh`. */
export class RecordWriter {
  hasUprightLines = false;
  readonly #lens: Lens;
  readonly #around: Surroundings;
  /** No record starts at texel 0, so that 0 can mean none. */
  readonly #records = [0, 0, 0, 0];

  constructor(lens: Lens, around: Surroundings) {
    this.#lens = lens;
    this.#around = around;
  }

  /** Gives the texel at which they start. */
  addValues(values: number[]): number {
    return (this.#records.push(...values) - values.length) / 4;
  }

  /** Gives the reference that its vertices need. */
  add(showing: Showing, row: number, paint: number): number {
    const { figure, site, opacity, was, is } = showing;
    const { anchor, design, x, y } = site;
    const { rules } = anchor.home;
    const { followsLine, liesOnMap, turns } = figure.rules;
    const { surface } = this.#lens;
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
    this.hasUprightLines ||= followsLine && !liesOnMap;

    // Without the exaggeration, which may change while these labels show.
    const ground = terrain && rules.standsOnGround ? terrain.heightAt(x, y) : 0;
    const records = this.#records;
    const record = (records.length / 4) << KIND_BITS;
    records.push(x - surface.x, y - surface.y, ground, design.lift);
    records.push(row, flags, opacity, paint);
    if (followsLine) this.#addLine(showing);
    else records.push(figure.shift[0], figure.shift[1], 0, 0);
    return record;
  }

  finish(): Float32Array {
    const row = 4 * RECORD_TEXTURE_WIDTH;
    const records = new Float32Array(Math.ceil(this.#records.length / row) * row);
    records.set(this.#records);
    return records;
  }

  #addLine({ figure, site, isFlipped }: Showing): void {
    const { anchor, y } = site;
    const records = this.#records;
    const way = isFlipped ? -1 : 1;
    const extent = Math.max(...spanOf(figure, isFlipped).map(Math.abs)) + Math.abs(figure.shift[1]);
    // Enough line for the camera to back away by two zoom levels.
    const room = Math.max(site.depth, 1) * (figure.rules.liesOnMap ? 4 : FORESHORTENING);
    const reach = way * (extent + 1) * figure.scale * room * this.#lens.pixelAt(y);
    const [ahead, behind] = [pathFrom(anchor, reach), pathFrom(anchor, -reach)];
    const slope = way * slopeOf(site, this.#around);
    const counts = (ahead.length + 256 * behind.length) / 2;
    records.push(way * figure.shift[0], way * figure.shift[1], slope, counts);
    for (let i = 0; i < ahead.length || i < behind.length; i += 2) {
      records.push(ahead[i] ?? 0, ahead[i + 1] ?? 0, behind[i] ?? 0, behind[i + 1] ?? 0);
    }
  }
}
