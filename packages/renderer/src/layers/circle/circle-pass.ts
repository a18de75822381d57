import type { Program } from '@alpenglow/gl';
import type { Context } from '../../context.ts';
import type { Frame, FrameLayer } from '../../frame.ts';
import type { LayerPass } from '../../layer-pass.ts';
import { chunkOf } from '../../paint/paint-tables.ts';
import type { Scene } from '../../scene-glsl.ts';
import { CIRCLE_PROGRAM } from './circle-program.ts';
import { INDICES_PER_POINT, PointGeometry, areaIn, tileOnSurface } from './point-geometry.ts';

/** Circles reach over tile edges, so each layer is finished in all tiles before the next starts. */
export class CirclePass implements LayerPass {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  follow({ terrain }: Frame): void {
    if (!terrain?.changed.length) return;
    for (const geometry of this.#context.cache.all(PointGeometry)) {
      if (terrain.changed.some((id) => terrain.field.isAlteredBy(id, geometry.id)))
        geometry.standsOn = undefined;
    }
  }

  draw(frame: Frame, layers: readonly FrameLayer[], scene: Scene): void {
    const context = this.#context;
    const { gpu, cache, paint, ranges } = context;
    const { view, terrain } = frame;
    let current: Program | undefined;
    gpu.setState({ blend: 'over', depth: terrain ? 'test' : 'off' });

    for (const { layer, tiles } of layers) {
      const runs = tiles.visible.flatMap((tile) => {
        const built = tile.data.layers?.get(layer.style.id);
        const own =
          built?.style.type === 'circle' && tile.data.points?.runs.get(built.rows.at(-1)!.row);
        return (own || []).map((run) => ({ ...run, ...tile, built: built! }));
      });
      // An order that does not follow the camera keeps overlaps from flickering.
      runs.sort((a, b) => a.key - b.key || a.id.z - b.id.z || a.id.y - b.id.y || a.id.x - b.id.x);

      for (const { id, area, data, built, first, count } of runs) {
        const mesh = data.points!;
        const program = context.program(CIRCLE_PROGRAM, {
          ...scene.defines,
          TERRAIN: Boolean(terrain),
          PER_FEATURE: mesh.readsFeatures,
        });
        if (program !== current) {
          program.use(scene.uniforms, {
            u_exaggeration: terrain?.exaggeration ?? 1,
            u_viewer: view.eye,
            u_pixel: [view.metresPerPixel, view.distance, 1 / frame.pixelRatio],
            u_ndcPixel: [2 / view.width, 2 / view.height],
          });
        }
        current = program;
        const chunk = chunkOf(built.rows.at(-1)!.row);
        program.set({
          u_tile: tileOnSurface(view, id),
          u_area: areaIn(id, area),
          u_features: mesh.readsFeatures ? paint.featureTable(data.features!) : undefined,
          Layers: paint.layerTable(chunk, [built], mesh.readsFeatures ? id.z : -1),
        });
        const geometry = cache.obtain(mesh, () => new PointGeometry(gpu, id, mesh));
        geometry.standOn(terrain?.field ?? null);
        ranges.add(first * INDICES_PER_POINT, count * INDICES_PER_POINT);
        geometry.drawRanges(ranges);
      }
    }
  }
}
