import type { Uniforms } from '@alpenglow/gl';
import { tileContains, type TileId } from '@alpenglow/projection';
import type { Frame, FrameLayer, PlacedTile, SceneLayer } from '../../frame.ts';
import type { Growth } from './growth.ts';

/** In camera distances: where buildings start to sink, and how far a fade range of 1 reaches. */
const CUTOFF_START = 1.4;
const CUTOFF_LENGTH = 1.3;
/** The strength of the contact shadow under a sun, unless the layer states one. */
const LIT_CONTACT = 0.2;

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

/** A fill-extrusion layer, evaluated for one frame. */
export class SolidLayer {
  readonly layer: SceneLayer;
  readonly visible: PlacedTile[];
  /** The visible tiles, and those whose buildings can shade the view. */
  readonly casters: PlacedTile[];
  /** NaN where it varies within the layer. */
  readonly opacity: number;
  readonly scale: number;
  /** The plane function of a local position that falls from 1 to 0 as buildings sink away. */
  readonly cutoff: number[] | undefined;
  /** The strength of the shadow on the ground round its buildings. */
  readonly contact: number;
  /** For the programs that place its vertices. */
  readonly defines: Record<string, boolean>;
  readonly uniforms: Uniforms;
  growth: Growth | undefined;
  readonly #frame: Frame;

  constructor({ layer, tiles }: FrameLayer, frame: Frame) {
    const { view, terrain, environment } = frame;
    this.#frame = frame;
    this.layer = layer;
    this.visible = wholeTiles(tiles.visible);
    this.casters = tiles.casters === tiles.visible ? this.visible : wholeTiles(tiles.casters);
    const hasOwnOpacity = layer.style.isPerFeature('fill-extrusion-opacity');
    const opacity = hasOwnOpacity ? NaN : this.value('opacity');
    this.opacity = opacity > 0 && this.states('pattern') ? NaN : opacity;
    this.scale = Math.max(this.value('vertical-scale'), 0);

    const length = this.value('cutoff-fade-range') * CUTOFF_LENGTH * view.distance;
    if (length > 0) {
      const eyeDepth = view.forward.reduce((sum, part, axis) => sum + part * view.eye[axis], 0);
      const atOrigin = 1 + (CUTOFF_START * view.distance + eyeDepth) / length;
      this.cutoff = [...view.forward.map((part) => -part / length), atOrigin];
    }
    const contact = 'ambient-occlusion-ground-intensity';
    const unstated = environment.sun ? LIT_CONTACT * Math.min(this.scale, 1) : 0;
    this.contact = this.states(contact) ? this.value(contact) : unstated;

    this.defines = {
      TERRAIN: terrain !== undefined,
      SHAPED: this.states('roof-shape') || this.states('edge-radius'),
      CUTOFF: length > 0,
      OWN_OPACITY: hasOwnOpacity,
    };
    this.uniforms = { u_cutoff: this.cutoff };
  }

  /** Properties are named without their prefix. */
  value<T = number>(name: string): T {
    return this.layer.style.value<T>(`fill-extrusion-${name}`, this.#frame.view.camera);
  }

  states(name: string): boolean {
    return this.layer.style.stated(`fill-extrusion-${name}`) !== undefined;
  }

  scaleIn(id: TileId): number {
    return this.scale * (this.growth?.scaleOf(id) ?? 1);
  }
}
