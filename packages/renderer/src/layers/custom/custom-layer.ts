/** A tile, and the copy of the world that it lies in. */
export interface CustomTileId {
  wrap?: number;
  canonical: { x: number; y: number; z: number };
}

/** The values of the `u_projection_*` uniforms. Matrices are column-major doubles. */
export interface ProjectionData {
  mainMatrix: Float64Array;
  fallbackMatrix: Float64Array;
  tileMercatorCoords: [number, number, number, number];
  clippingPlane: [number, number, number, number];
  projectionTransition: number;
}

export interface CustomRenderMethodInput {
  /** In pixels, as are the eye's coordinates in `projectionMatrix`. */
  nearZ: number;
  farZ: number;
  /** The vertical field of view, in radians. */
  fov: number;
  /** To clip space: from world pixels and metres on the plane, and from the unit globe. */
  modelViewProjectionMatrix: Float64Array;
  projectionMatrix: Float64Array;
  shaderData: { variantName: string; vertexShaderPrelude: string; define: string };
  /** For positions in Mercator, 0..1. */
  defaultProjectionData: ProjectionData;
  /** For positions in one tile, 0..8192. */
  getProjectionData(params: {
    tileID: CustomTileId | null;
    applyGlobeMatrix?: boolean;
  }): ProjectionData;
}

export interface CustomTerrainRenderInput {
  tileID: CustomTileId;
  width: number;
  height: number;
}

export type CustomRenderMethod = (
  gl: WebGL2RenderingContext,
  input: CustomRenderMethodInput,
) => void;

/** A layer that an app draws itself, into the map's context. */
export interface CustomLayerInterface<Map = unknown> {
  id: string;
  type: 'custom';
  /** `3d` shares the depth of terrain and buildings. */
  renderingMode?: '2d' | '3d';
  onAdd?(map: Map, gl: WebGL2RenderingContext): void;
  onRemove?(map: Map, gl: WebGL2RenderingContext): void;
  prerender?: CustomRenderMethod;
  render: CustomRenderMethod;
  /** Called in place of `render` on terrain, to paint one tile of the ground, north up. */
  renderToTerrainTile?: (gl: WebGL2RenderingContext, input: CustomTerrainRenderInput) => void;
  /** Change it to have the tiles painted again. */
  terrainTileRevision?: number;
}
