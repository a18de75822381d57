/** A layer that an app draws itself, into the map's context. */
export interface CustomLayerInterface<Map = unknown> {
  id: string;
  type: 'custom';
  renderingMode?: '2d' | '3d';
  onAdd?(map: Map, gl: WebGL2RenderingContext): void;
  onRemove?(map: Map, gl: WebGL2RenderingContext): void;
  prerender?(gl: WebGL2RenderingContext, input: object): void;
  render(gl: WebGL2RenderingContext, input: object): void;
}
