import { EARTH_RADIUS, dot, type Vec3, type View } from '@alpenglow/projection';
import type { Context } from '../context.ts';
import type { Frame, StyleImage } from '../frame.ts';
import { drawShape } from './draw-shape.ts';
import { pickShape, type SkyObjectHit } from './pick-shape.ts';
import { SHAPE_PROGRAM } from './shape-program.ts';
import { shapesOf, type Shape } from './shapes.ts';
import { parseSkyObject, type ParsedObject, type SkyObject } from './sky-object.ts';

type Sky = Pick<Frame, 'view' | 'environment' | 'images'>;

/** The sine of the horizon's elevation. */
function horizonOf({ eyeHeight, curvature }: View): number {
  const cosine = EARTH_RADIUS / (EARTH_RADIUS + Math.max(eyeHeight, 0) * curvature);
  return -Math.sqrt(1 - cosine * cosine);
}

/** Things at infinity, by azimuth and altitude at the map's centre. Later ones lie on top. */
export class SkyObjects {
  readonly #objects = new Map<string, ParsedObject>();

  /** Replaces the object of the same id. */
  add(object: SkyObject): void {
    const parsed = parseSkyObject(object);
    this.#objects.set(parsed.id, parsed);
  }

  remove(id: string): void {
    this.#objects.delete(id);
  }

  /** The objects along a ray that is free of terrain, topmost first. */
  query(sky: Sky, ray: Vec3): SkyObjectHit[] {
    const { view } = sky;
    if (dot(ray, view.up) < horizonOf(view)) return [];
    const hits = this.#shapes(sky).flatMap(
      ({ shape, image }) => pickShape(shape, ray, view, image) ?? [],
    );
    return [...new Map(hits.map((hit) => [hit.id, hit])).values()].reverse();
  }

  /** Draws into the bound target, wherever its depth is still at the far plane. */
  draw(context: Context, frame: Frame): void {
    const { view } = frame;
    if (view.horizonNdcY >= 1 || this.#objects.size === 0) return;
    const program = context.program(SHAPE_PROGRAM);
    context.gpu.setState({ depth: 'test', blend: 'over' });
    context.gpu.gl.bindVertexArray(null);
    program.use({ u_rayBasis: view.rayBasis, u_horizon: [...view.up, horizonOf(view)] });
    for (const each of this.#shapes(frame)) drawShape(context, frame, { program, ...each });
  }

  /** A sprite whose image is missing has no shape. */
  #shapes({ view, environment, images }: Sky): { shape: Shape; image: StyleImage | undefined }[] {
    const now = environment.sun?.date ?? new Date();
    return [...this.#objects.values()].flatMap((object) => {
      const image = images.get(object.image!);
      if (object.image && !image) return [];
      return shapesOf(object, now, view.camera.center).map((shape) => ({ shape, image }));
    });
  }
}
