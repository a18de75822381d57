import { tileContains, type TileId } from '@alpenglow/projection';
import type { StyleLayer } from '@alpenglow/style';
import type { Frame, FrameLayer, PlacedTile, SceneLayer } from '../../frame.ts';
import type { Growth } from './growth.ts';

/** In camera distances: where buildings start to sink, and how far a fade range of 1 reaches. */
const CUTOFF_START = 1.4;
const CUTOFF_LENGTH = 1.3;
/** The strength of the contact shadow under a sun, unless the layer states one. */
const LIT_CONTACT = 0.2;

export const SIZES: readonly string[] = ['height', 'base', 'roof-height'];

/** Solids cannot be cut to the area that a tile stands in for, so a stand-in replaces all in it. */
function wholeTiles(placed: readonly PlacedTile[]): PlacedTile[] {
  const tiles = placed.filter(({ data }) => data.buildings);
  const standIns = tiles.filter(({ id, area }) => id.z < area.z);
  return tiles.filter(
    (tile) =>
      !standIns.some(
        (other, index) =>
          other !== tile &&
          tileContains(other.id, tile.id) &&
          (other.id.z < tile.id.z || !standIns.slice(0, index).includes(tile)),
      ),
  );
}

/**
 * The plane function of a local position that falls from 1 to 0 as a layer's buildings sink away.
 */
export function cutoffOf(style: StyleLayer, { view }: Frame): number[] | undefined {
  const range = style.value('fill-extrusion-cutoff-fade-range', view.camera);
  const length = range * CUTOFF_LENGTH * view.distance;
  if (!(length > 0)) return undefined;
  const eyeDepth = view.forward.reduce((sum, part, axis) => sum + part * view.eye[axis], 0);
  const atOrigin = 1 + (CUTOFF_START * view.distance + eyeDepth) / length;
  return [...view.forward.map((part) => -part / length), atOrigin];
}

/** The strength of the shadow on the ground round a layer's buildings. */
export function contactOf(style: StyleLayer, { view, environment }: Frame): number {
  if (style.type !== 'fill-extrusion' || style.stated('fill-extrusion-translate')) return 0;
  const name = 'fill-extrusion-ambient-occlusion-ground-intensity';
  if (style.stated(name) !== undefined) return style.value(name, view.camera);
  const scale = style.value('fill-extrusion-vertical-scale', view.camera);
  return environment.sun ? LIT_CONTACT * Math.min(scale, 1) : 0;
}

/** A fill-extrusion layer, evaluated for one frame. */
export class SolidLayer {
  readonly layer: SceneLayer;
  readonly visible: PlacedTile[];
  /** The visible tiles, and those whose buildings can shade the view. */
  readonly casters: PlacedTile[];
  /** NaN where it varies within the layer. */
  readonly opacity: number;
  readonly scale: number;
  readonly cutoff: number[] | undefined;
  readonly contact: number;
  /** For the programs that place its vertices. */
  readonly defines: Record<string, boolean>;
  growth: Growth | undefined;
  readonly #frame: Frame;
  readonly #values: Record<string, unknown> = {};

  constructor({ layer, tiles }: FrameLayer, frame: Frame) {
    this.#frame = frame;
    this.layer = layer;
    this.visible = wholeTiles(tiles.visible);
    this.casters = tiles.casters === tiles.visible ? this.visible : wholeTiles(tiles.casters);
    const hasOwnOpacity = layer.style.isPerFeature('fill-extrusion-opacity');
    const opacity = hasOwnOpacity ? NaN : this.value('opacity');
    this.opacity = opacity > 0 && this.states('pattern') ? NaN : opacity;
    this.scale = Math.max(this.value('vertical-scale'), 0);

    this.cutoff = cutoffOf(layer.style, frame);
    this.contact = contactOf(layer.style, frame);
    this.defines = {
      TERRAIN: frame.terrain !== undefined,
      SHAPED: this.states('roof-shape') || this.states('edge-radius'),
      CUTOFF: this.cutoff !== undefined,
      OWN_OPACITY: hasOwnOpacity,
    };
  }

  get screenOcclusion(): number {
    return this.value('ambient-occlusion-screen-intensity');
  }

  /** Whether it needs no picture of its own before it goes to the screen. */
  get isDirect(): boolean {
    return this.opacity === 1 && this.screenOcclusion === 0;
  }

  get casts(): boolean {
    return this.value('cast-shadows');
  }

  /** False if values that all its features share keep them off the ground, or flat on it. */
  get isStanding(): boolean {
    const varies = (name: string): boolean =>
      this.layer.style.isPerFeature(`fill-extrusion-${name}`);
    return (
      (varies('height') || this.value('height') > 0) && (varies('base') || this.value('base') <= 0)
    );
  }

  /** Whether feature state can change its shadows. A highlight's colour cannot. */
  get readsState(): boolean {
    const { style } = this.layer;
    return [...SIZES, 'opacity'].some((name) => style.readsFeatureState(`fill-extrusion-${name}`));
  }

  /** Properties are named without their prefix. */
  value<T = number>(name: string): T {
    const { camera } = this.#frame.view;
    return (this.#values[name] ??= this.layer.style.value(`fill-extrusion-${name}`, camera)) as T;
  }

  states(name: string): boolean {
    return this.layer.style.stated(`fill-extrusion-${name}`) !== undefined;
  }

  scaleIn(id: TileId): number {
    return this.scale * (this.growth?.scaleOf(id) ?? 1);
  }
}
