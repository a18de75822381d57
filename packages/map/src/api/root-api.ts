import { patchEnvironment } from '@alpenglow/style';
import type {
  EnvironmentPatch,
  FogSpecification,
  FontFacesSpecification,
  GlobalState,
  LightSpecification,
  LightsSpecification,
  ProjectionSpecification,
  ResolvedEnvironment,
  SkySpecification,
  StyleInput,
  StyleSpecification,
  TerrainSpecification,
} from '@alpenglow/style';
import type { RequestTransform } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import { copyOf } from '../scene/copy-style.ts';
import { spriteList, type Sprite } from '../scene/sprites.ts';
import type { StyleDocument, StyleOptions } from '../scene/style-document.ts';
import { CameraApi } from './camera-api.ts';

/** The part of `Map` that holds the style as a whole, its root values, and the environment. */
export abstract class RootApi extends CameraApi {
  protected abstract readonly host: Host;
  protected abstract readonly document: StyleDocument;
  /** The map aborts it when it is removed. */
  protected readonly removal: AbortController = new AbortController();

  /** Loads a style, or the one at a URL. Sources and layers that stay the same keep their tiles. */
  setStyle(style: StyleInput | string | null, options?: StyleOptions): this {
    void this.document.load(style, options);
    return this;
  }

  /** A copy of the style in force, which lacks the parts that did not validate. */
  getStyle(): StyleSpecification | undefined {
    return this.document.serialize();
  }

  getStyleUrl(): string | null {
    return this.document.url;
  }

  isStyleLoaded(): boolean {
    return this.document.status === 'loaded' && !this.scene.isLoading;
  }

  setTransformRequest(transform: RequestTransform | null): this {
    this.host.loader.transform = transform ?? undefined;
    return this;
  }

  getTransformRequest(): RequestTransform | null {
    return this.host.loader.transform ?? null;
  }

  /** Merges by key, and `null` resets one. A bad value throws, and changes nothing. */
  setEnvironment(patch: EnvironmentPatch | null): this {
    this.scene.environment = patchEnvironment(this.scene.environment, patch);
    this.triggerRepaint();
    return this.fire('environment');
  }

  /** The values in force at the map's centre. */
  getEnvironment(): ResolvedEnvironment {
    return structuredClone(this.scene.resolveEnvironment());
  }

  setTerrain(terrain: TerrainSpecification | null): this {
    if (terrain && this.document.json.sources[terrain.source]?.type !== 'raster-dem') {
      throw new Error(`Terrain needs a raster-dem source, and "${terrain.source}" is not one.`);
    }
    return this.#set('terrain', terrain).fire('terrain', { terrain: this.getTerrain() });
  }

  /**
   * Recolours the terrain before it is lit and fogged. The GLSL defines
   * `vec3 surfaceColor(Ground ground)`; `null` removes it.
   */
  setTerrainShader(shader: string | null): this {
    if (shader !== null && typeof shader !== 'string') {
      throw new TypeError(`A terrain shader must be GLSL text or null, not ${typeof shader}.`);
    }
    this.scene.terrainShader = shader ?? undefined;
    this.host.onProgress({ urgent: true });
    return this;
  }

  getTerrain(): TerrainSpecification | null {
    return copyOf(this.scene.style.terrain) ?? null;
  }

  setProjection(projection: ProjectionSpecification): this {
    this.#set('projection', projection);
    return this.fire('projectiontransition', { newProjection: this.getProjection()?.type });
  }

  getProjection(): ProjectionSpecification | undefined {
    return copyOf(this.scene.style.projection);
  }

  /** Merges with the light in force. */
  setLight(light: LightSpecification): this {
    return this.#set('light', { ...this.getLight(), ...light });
  }

  getLight(): LightSpecification {
    return copyOf(this.scene.style.light) ?? {};
  }

  /** Replaces the style's ambient and directional light. `null` takes them away. */
  setLights(lights: LightsSpecification[] | null): this {
    return this.#set('lights', lights);
  }

  getLights(): LightsSpecification[] | undefined {
    return copyOf(this.scene.style.lights);
  }

  /** Merges with the style's fog. `null` takes it away. */
  setFog(fog: FogSpecification | null): this {
    return this.#set('fog', fog && { ...this.getFog(), ...fog });
  }

  getFog(): FogSpecification | undefined {
    return copyOf(this.scene.style.fog);
  }

  /** Merges with the sky in force. With none, it takes the sky away. */
  setSky(sky?: SkySpecification | null): this {
    return this.#set('sky', sky && { ...this.getSky(), ...sky });
  }

  getSky(): SkySpecification | undefined {
    return copyOf(this.scene.style.sky);
  }

  setGlyphs(url: string | null | undefined): this {
    return this.#set('glyphs', url);
  }

  getGlyphs(): string | null {
    return this.scene.style.glyphs ?? null;
  }

  setFontFaces(faces: FontFacesSpecification | null | undefined): this {
    return this.#set('font-faces', faces);
  }

  getFontFaces(): FontFacesSpecification | null {
    return copyOf(this.scene.style['font-faces']) ?? null;
  }

  setSprite(url: string | null): this {
    return this.#set('sprite', url);
  }

  getSprite(): Sprite[] {
    return copyOf(spriteList(this.scene.style.sprite));
  }

  addSprite(id: string, url: string): this {
    return this.#set('sprite', [...this.getSprite(), { id, url }]);
  }

  removeSprite(id: string): this {
    const rest = this.getSprite().filter((sprite) => sprite.id !== id);
    if (rest.length === this.getSprite().length) return this.refuse(`There is no sprite "${id}".`);
    return this.#set('sprite', rest.length > 0 ? rest : null);
  }

  /** `null` goes back to the style's default. */
  setGlobalStateProperty(name: string, value: unknown): this {
    this.document.setState(name, value);
    return this;
  }

  getGlobalState(): GlobalState {
    return copyOf(this.scene.globalState);
  }

  /** Reports a call that cannot be carried out. */
  protected refuse(reason: string): this {
    this.host.onError(new Error(reason));
    return this;
  }

  #set<Key extends keyof StyleSpecification>(
    key: Key,
    value: StyleSpecification[Key] | null | undefined,
  ): this {
    const values = { [key]: copyOf(value) ?? undefined };
    if (value == null || this.document.accepts(values)) this.document.update(values);
    return this;
  }
}
