import { SPAN_STRIDE } from '@alpenglow/buildings';
import { Frustum, areaBox, tileContains, type TileId, type Vec3 } from '@alpenglow/projection';
import type { Context } from '../../context.ts';
import type { Frame, PlacedTile } from '../../frame.ts';
import { serialOf } from '../../tile-hash.ts';
import { drawBuildings, groundOf } from './draw-buildings.ts';
import { CASTER_PROGRAM } from './caster-program.ts';
import { SIZES, type SolidLayer } from './solid-layer.ts';

/** Metres by which a caster's walls go into the terrain. */
const FOOTING = 10;
/** Tiles that may have come and gone before the pages are drawn afresh. */
const MAX_REMEMBERED = 400;

/** One layer's buildings in one tile. */
interface Caster {
  solid: SolidLayer;
  tile: PlacedTile;
  revision: number | undefined;
}

/** Changes only when the shapes of a layer's buildings do, which is seldom with the zoom. */
function shapeOf(solid: SolidLayer, { view }: Frame): unknown {
  const { style } = solid.layer;
  const { zoom } = view.camera;
  const sizes = SIZES.map((name) => {
    if (!style.isPerFeature(`fill-extrusion-${name}`)) return solid.value(name);
    return style.changesWithZoom(`fill-extrusion-${name}`, zoom) ? zoom : 0;
  });
  const followsCamera = solid.cutoff || solid.states('translate');
  const growing = solid.growth?.isGrowing && performance.now();
  return [style.id, sizes, solid.scale, followsCamera && view.camera, growing];
}

/**
 * The buildings that cast. A tile that comes into reach is only added to the cached pages, and one
 * that leaves stays in them, so a camera that moves does not make them out of date.
 */
export class ShadowCasters {
  /** Changes when something that the pages hold has changed or gone. */
  revision = '';
  /** The same object for as long as a layer's tile is the same. */
  casters: Caster[] = [];
  /** The local z of the casters and of the ground around them. */
  heightRange: [number, number] = [0, 0];
  /** Whether the pages may still hold a tile that one of another zoom has replaced. */
  isUnfinished = false;
  readonly #context: Context;
  readonly #known = new Map<string, Caster>();
  #epoch = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Call only in frames whose shadows are drawn, and `forget` in others. */
  follow(frame: Frame): void {
    const { solids } = this.#context;
    const layers = solids.layers.filter((solid) => solid.casts);
    const keyed = layers.flatMap((solid) =>
      solid.casters
        .filter(({ data }) => data.buildings!.spans.length > 0)
        .map((tile) => ({
          key: `${solid.layer.style.id} ${serialOf(tile.data)} ${tile.id.x}`,
          caster: { solid, tile, revision: tile.data.revision },
        })),
    );
    const isOutdated = this.#isOutdated(frame, new Set(keyed.map(({ key }) => key)));
    if (isOutdated || (this.isUnfinished && frame.activity !== 'moving')) this.forget();
    this.casters = keyed.map(({ key, caster }) => {
      if (!this.#known.has(key)) this.#known.set(key, caster);
      return Object.assign(this.#known.get(key)!, caster);
    });
    this.heightRange = this.#measure(frame);
    const shapes = layers.map((solid) => shapeOf(solid, frame));
    const ground = [frame.stands.revision, frame.terrain?.exaggeration];
    this.revision = JSON.stringify([this.#epoch, frame.revision, ground, shapes]);
  }

  forget(): void {
    this.#known.clear();
    this.#epoch++;
    this.casters = [];
    this.isUnfinished = false;
  }

  draw(frame: Frame, matrix: Float64Array, casters: Caster[], towardsSun: Vec3): void {
    const { view, terrain } = frame;
    const shared = {
      frustum: new Frustum(matrix),
      towardsSun,
      source: CASTER_PROGRAM,
      defines: { SPHERE: view.curvature > 0 },
      uniforms: {
        u_matrix: matrix,
        u_surface: view.surface.uniform,
        u_exaggeration: terrain?.exaggeration ?? 0,
        u_footing: [FOOTING, 0, 0],
      },
    };
    for (const [solid, members] of Map.groupBy(casters, (caster) => caster.solid)) {
      const tiles = members.map(({ tile }) => tile);
      drawBuildings(this.#context, frame, { ...shared, solid, tiles });
    }
  }

  /** Looks for remembered tiles whose place now shows something else. */
  #isOutdated(frame: Frame, keys: Set<string>): boolean {
    const overlap = (a: TileId, b: TileId): boolean => tileContains(a, b) || tileContains(b, a);
    for (const [key, { solid, tile, revision }] of this.#known) {
      if (tile.data.revision !== revision && solid.readsState) return true;
      if (keys.has(key)) continue;
      const placed = frame.layers.find(({ layer }) => layer === solid.layer)?.tiles.casters ?? [];
      const heir = placed.find(({ area }) => overlap(area, tile.id));
      if (heir?.id.z === tile.id.z) return true;
      if (heir) this.isUnfinished = true;
    }
    return this.#known.size > keys.size + MAX_REMEMBERED;
  }

  #measure(frame: Frame): [number, number] {
    const range: [number, number] = [Infinity, -Infinity];
    const box = new Float64Array(6);
    for (const { solid, tile } of this.casters) {
      const { spans } = tile.data.buildings!;
      const area = groundOf(frame, tile);
      let tallest = 0;
      for (let at = 7; at < spans.length; at += SPAN_STRIDE) tallest = Math.max(tallest, spans[at]);
      const highestGround = frame.terrain?.field.range(tile.id)[1] ?? 0;
      area.high = Math.max(
        area.high + tallest * solid.scale,
        highestGround * (frame.terrain?.exaggeration ?? 0),
      );
      areaBox(box, frame.view.surface, area);
      range[0] = Math.min(range[0], box[2] - (frame.terrain ? FOOTING : 0));
      range[1] = Math.max(range[1], box[5]);
    }
    return range;
  }
}
