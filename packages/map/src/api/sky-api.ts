import { loadSkyObjects, type SkyObject, type SkyObjectHit } from '@alpenglow/renderer';
import Point from '@mapbox/point-geometry';
import type { PointLike } from '../camera/camera-options.ts';
import { QueryApi } from './query-api.ts';

/** The part of `Map` that puts things in the sky. Its code loads on first use. */
export abstract class SkyApi extends QueryApi {
  #loading: ReturnType<typeof loadSkyObjects> | undefined;

  /** Adds a sprite, an arc, the moon or the sun's path, or replaces the object of its id. */
  async addSkyObject(object: SkyObject): Promise<void> {
    const copy = structuredClone(object);
    (await this.#load()).add(copy);
    this.triggerRepaint();
  }

  async removeSkyObject(id: string): Promise<void> {
    (await this.#load()).remove(id);
    this.triggerRepaint();
  }

  /** The sky objects at a pixel that neither the horizon nor terrain hides, topmost first. */
  querySkyObjects(point: PointLike): SkyObjectHit[] {
    const { skyObjects, camera, terrain, images } = this.scene;
    const { view } = camera;
    const { x, y } = Point.convert(point);
    const ray = view.ray(x, y);
    if (!skyObjects || terrain?.raycast(view, ray) !== undefined) return [];
    const environment = this.scene.resolveEnvironment();
    return skyObjects.query({ view, environment, images: images.byName }, ray);
  }

  /** Every call waits on one promise, so that they take effect in order. */
  #load(): ReturnType<typeof loadSkyObjects> {
    return (this.#loading ??= loadSkyObjects().then(
      (objects) => (this.scene.skyObjects = objects),
      (error: Error) => {
        this.#loading = undefined;
        throw error;
      },
    ));
  }
}
