import { Program, type Gpu, type ProgramSource, type Uniforms } from '@alpenglow/gl';
import { starFrame } from '@alpenglow/lighting';
import type { Atmosphere } from '../atmosphere.ts';
import { FOG_PROBE, customSky, withFog } from './custom-sources.ts';
import { FOG_BANK_GLSL } from './fog-bank-glsl.ts';
import { isFogBank } from './load-custom-shaders.ts';
import { PREFIX, shaderUniforms, type ShaderInputs } from './shader-uniforms.ts';

type Kind = 'sky' | 'fog';

/** The compiler counts lines from the top of a source that the author has never seen. */
function describe(kind: Kind, shader: string, { message }: Error): Error {
  const [, reason = message, quoted = ''] = /\d+:\d+: (.*)\n?(.*)/.exec(message) ?? [];
  const line = quoted.trim() ? shader.split('\n').indexOf(quoted) + 1 : 0;
  const where = line ? `Line ${line}: ` : '';
  const lines = `${reason.replaceAll(`${PREFIX}u`, 'u')}\n${where}${quoted.trim()}`;
  return new Error(`environment.${kind}.shader does not compile: ${lines}`);
}

/**
 * An app's own sky and fog shaders, and the fog bank, which is drawn as one. A shader that does not
 * compile is reported once, and the built-in one takes its place.
 */
export class CustomShaders {
  /** For the programs that this gives, beside `Atmosphere.fogUniforms`. */
  uniforms: Uniforms = {};
  /** Whether a program given since the last update reads `u_time`. */
  isAnimated = false;
  readonly #gpu: Gpu;
  readonly #onError: (error: Error) => void;
  readonly #programs = new Map<string, Program | undefined>();
  readonly #start = performance.now();
  #stated: Partial<Record<Kind, string>> = {};
  /** Those of them that compile. */
  #working: Partial<Record<Kind, string>> = {};
  #hasBank = false;

  constructor(gpu: Gpu, onError: (error: Error) => void) {
    this.#gpu = gpu;
    this.#onError = onError;
  }

  /** Whether `program` replaces any. */
  get hasFog(): boolean {
    return Boolean(this.#working.fog) || this.#hasBank;
  }

  /** Updates `atmosphere` too, with the shaders that do not compile left out. */
  update(inputs: ShaderInputs, atmosphere: Atmosphere): void {
    const { sky, fog, sun, center = [0, 0] } = inputs;
    this.#compile({ sky: (sky && sky.shader) || undefined, fog: (fog && fog.shader) || undefined });
    this.#hasBank = fog && isFogBank(fog);
    this.isAnimated = false;
    atmosphere.update({
      ...inputs,
      sky: sky && { ...sky, shader: this.#working.sky },
      fog: fog && { ...fog, shader: this.#working.fog },
    });
    const { gl } = this.#gpu;
    this.uniforms = shaderUniforms(inputs, {
      seconds: (performance.now() - this.#start) / 1000,
      width: gl.drawingBufferWidth,
      height: gl.drawingBufferHeight,
      haze: (atmosphere.fogUniforms.u_fogHaze as number[] | undefined) ?? [],
      starFrame: starFrame(sun?.date, ...center),
    });
  }

  /** What replaces a program that uses `FOG_GLSL` in its vertex stage, if anything. */
  program(key: string, source: ProgramSource): Program | undefined {
    if (!this.hasFog) return undefined;
    return this.#obtain('fog', key, () => withFog(source, this.#working.fog ?? FOG_BANK_GLSL));
  }

  skyProgram(): Program | undefined {
    const { sky, fog } = this.#working;
    if (!sky && !fog) return undefined;
    return this.#obtain(sky ? 'sky' : 'fog', '', () => customSky(sky, fog));
  }

  destroy(): void {
    for (const program of this.#programs.values()) program?.destroy();
    this.#programs.clear();
  }

  /** At once, so that a mistake is reported whether or not the sky is in view. */
  #compile(stated: Partial<Record<Kind, string>>): void {
    const [old, wasWorking] = [this.#stated, this.#working];
    if (stated.sky === old.sky && stated.fog === old.fog) return;
    this.destroy();
    this.#stated = stated;
    const isKnownBroken = (kind: Kind): boolean => stated[kind] === old[kind] && !wasWorking[kind];
    this.#working = { fog: isKnownBroken('fog') ? undefined : stated.fog };
    if (this.#working.fog) this.program('probe', FOG_PROBE);
    if (!isKnownBroken('sky')) this.#working.sky = stated.sky;
    this.skyProgram();
  }

  #obtain(kind: Kind, key: string, source: () => ProgramSource | undefined): Program | undefined {
    if (!this.#programs.has(key)) {
      const changed = source();
      const program = changed && new Program(this.#gpu, changed);
      try {
        program?.use();
      } catch (error) {
        program!.destroy();
        const shader = this.#working[kind];
        if (!shader) throw error;
        this.destroy();
        this.#working[kind] = undefined;
        this.#onError(describe(kind, shader, error as Error));
        return undefined;
      }
      this.#programs.set(key, program);
    }
    const program = this.#programs.get(key);
    if (program?.reads(`${PREFIX}u_time`)) this.isAnimated = true;
    return program;
  }
}
