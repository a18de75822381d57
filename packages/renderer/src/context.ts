import type { CustomShaders } from '@alpenglow/fog-sky';
import { Gpu, IndexRanges, Program, type ProgramSource } from '@alpenglow/gl';
import { GpuCache } from './gpu-cache.ts';
import { Solids } from './layers/extrusion/solids.ts';
import { PaintTables } from './paint/paint-tables.ts';
import { WideLight } from './surface/wide-light.ts';

/** What all passes of one renderer share. */
export class Context {
  readonly gpu: Gpu;
  readonly cache: GpuCache = new GpuCache();
  readonly paint: PaintTables;
  readonly wideLight: WideLight;
  /** For a fault that costs only its own layer. */
  readonly onError: (error: Error) => void;
  readonly ranges: IndexRanges = new IndexRanges();
  readonly solids: Solids = new Solids(this);
  /** Set by a pass whose picture will have moved on by the next frame. */
  isAnimating = false;
  /** While there are any, they replace the programs that fog. */
  customShaders: CustomShaders | undefined;
  readonly #programs = new Map<string, Program>();

  constructor(gl: WebGL2RenderingContext, onError: (error: Error) => void) {
    this.onError = onError;
    this.gpu = new Gpu(gl);
    this.wideLight = new WideLight(this.gpu);
    this.paint = new PaintTables(this.gpu, this.cache, onError);
  }

  /** A variant of a program, compiled when first asked for. */
  program(source: ProgramSource, defines: Record<string, boolean> = {}): Program {
    let key = source.name;
    for (const name in defines) if (defines[name]) key += ` ${name}`;
    const fogged = defines.FOG && this.customShaders?.program(key, { ...source, defines });
    let program = fogged || this.#programs.get(key);
    if (!program)
      this.#programs.set(key, (program = new Program(this.gpu, { ...source, defines })));
    return program;
  }

  /** Frees every variant of a program whose source has changed. */
  forgetPrograms(name: string): void {
    this.customShaders?.destroy();
    for (const [key, program] of this.#programs) {
      if (!key.startsWith(`${name} `)) continue;
      program.destroy();
      this.#programs.delete(key);
    }
  }
}
