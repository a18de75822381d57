export { GpuBuffer, type BufferKind } from './buffer.ts';
export { Geometry, type Attribute, type GeometryOptions, type VertexStream } from './geometry.ts';
export { Gpu, type Resource } from './gpu.ts';
export { IndexRanges } from './index-ranges.ts';
export { Program, type ProgramSource, type Uniforms } from './program.ts';
export { SCREEN_VERTEX_GLSL, drawScreen } from './screen.ts';
export type { Blend, DrawState } from './state.ts';
export { Target, type TargetOptions } from './target.ts';
export { Texture, type Region, type TextureFormat, type TextureOptions } from './texture.ts';
