import type { Texture } from '@alpenglow/gl';
import { screenAxesOnGround, type LabelMesh } from '@alpenglow/labels';
import { RADIANS_PER_DEGREE, WORLD_PIXELS } from '@alpenglow/projection';
import type { Context } from '../../context.ts';
import type { Frame, FrameLayer } from '../../frame.ts';
import type { LayerPass } from '../../layer-pass.ts';
import { rareParts } from '../../rare-parts.ts';
import type { Scene } from '../../scene-glsl.ts';
import { AtlasTexture } from './atlas-texture.ts';
import type { BuildingDepths } from './building-depths.ts';
import { INDICES_PER_QUAD, LabelGeometry, RowTexture } from './label-geometry.ts';
import { PAINT_ROW_TEXELS, paintRow } from './label-paint.ts';
import { LABEL_PROGRAM } from './label-program.ts';

const ROW_FLOATS = 4 * PAINT_ROW_TEXELS;

const isSymbol = ({ layer }: FrameLayer): boolean => layer.style.type === 'symbol';

function fadesBehindBuildings({ layer: { style } }: FrameLayer): boolean {
  return (
    (style.stated('text-occlusion-opacity') ?? style.stated('icon-occlusion-opacity')) !== undefined
  );
}

/** Draws each run of neighbouring symbol layers in one call. */
export class LabelPass implements LayerPass {
  readonly #context: Context;
  readonly #atlas: AtlasTexture;
  readonly #geometry: LabelGeometry;
  readonly #paint: RowTexture;
  #depths: BuildingDepths | undefined;
  #buildings: Texture | undefined;
  #rows = new Float32Array(0);
  #painted: { mesh: LabelMesh; key: string } | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#atlas = new AtlasTexture(context.gpu);
    this.#geometry = new LabelGeometry(context.gpu);
    this.#paint = new RowTexture(context.gpu, PAINT_ROW_TEXELS);
  }

  follow(frame: Frame): void {
    const { occlusion } = rareParts;
    const isNeeded =
      occlusion &&
      this.#context.solids.layers.length > 0 &&
      frame.layers.some(fadesBehindBuildings);
    if (isNeeded) this.#depths ??= new occlusion.BuildingDepths(this.#context);
    this.#buildings = isNeeded ? this.#depths!.update(frame) : undefined;
  }

  draw(frame: Frame, layers: readonly FrameLayer[], scene: Scene): void {
    this.#drawLabels(frame, layers, scene);
    const overlay = frame.labels?.overlay;
    const isLast = overlay && layers.includes(frame.layers.findLast(isSymbol)!);
    if (isLast) overlay(this.#context, frame.view);
  }

  #drawLabels(frame: Frame, layers: readonly FrameLayer[], scene: Scene): void {
    const context = this.#context;
    const { gpu, ranges } = context;
    const { labels, view, pixelRatio } = frame;
    if (!labels) return;
    const { mesh, atlas, fade } = labels;
    for (const { layer } of layers) {
      const range = mesh.layers.get(layer.style.id);
      if (range) ranges.add(range.firstQuad * INDICES_PER_QUAD, range.quads * INDICES_PER_QUAD);
    }
    if (ranges.length === 0) return;
    this.#geometry.update(mesh);
    this.#updatePaint(frame, mesh);
    context.isAnimating ||= mesh.isFading && fade[1] < 1;

    const { surface, camera } = view;
    const east = mesh.origin[0] - surface.x;
    const wraps = frame.worldCopies || surface.curvature;
    const squash = Math.max(Math.cos(camera.pitch * RADIANS_PER_DEGREE), 0.1);
    const wide = context.wideLight.uniforms(frame);
    const defines = {
      WIDE: Boolean(wide),
      ...scene.defines,
      UPRIGHT_LINES: mesh.hasUprightLines,
      BUILDINGS: Boolean(this.#buildings),
    };
    gpu.setState({ blend: 'over' });
    context.program(LABEL_PROGRAM, defines).use(scene.uniforms, {
      ...wide,
      u_atlas: this.#atlas.update(atlas, frame.revision),
      u_texelSize: [1 / atlas.width, 1 / atlas.height],
      u_records: this.#geometry.records.texture,
      u_buildings: this.#buildings,
      u_paint: this.#paint.texture,
      u_origin: [
        wraps ? east - Math.round(east) : east,
        mesh.origin[1] - surface.y,
        1 / (WORLD_PIXELS * 2 ** camera.zoom),
        view.distance,
      ],
      u_screen: [view.width / 2, -view.height / 2, pixelRatio, squash],
      u_axes: screenAxesOnGround(camera),
      u_timing: [...fade, Number(frame.activity !== 'moving' && camera.pitch === 0)],
      u_viewer: [...view.eye, 1 / surface.radius],
    });
    this.#geometry.geometry!.drawRanges(ranges);
  }

  #updatePaint({ view: { camera }, revision, layers }: Frame, mesh: LabelMesh): void {
    const key = [camera.zoom, camera.bearing, camera.pitch, revision].join();
    if (this.#painted?.mesh === mesh && this.#painted.key === key) return;
    this.#painted = { mesh, key };
    const length = 2 * ROW_FLOATS * mesh.layers.size;
    if (this.#rows.length !== length) this.#rows = new Float32Array(length);
    for (const { layer } of layers) {
      const range = layer.style.type === 'symbol' && mesh.layers.get(layer.style.id);
      if (!range) continue;
      for (const [part, row] of range.rows) {
        this.#rows.set(paintRow(layer, part, camera, mesh.paintZoom), row * ROW_FLOATS);
      }
    }
    this.#paint.write(this.#rows);
  }
}
