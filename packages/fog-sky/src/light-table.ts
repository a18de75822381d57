import { mapRgb, type Rgb } from '@alpenglow/lighting';
import { HEIGHTS, SINES, heightAtNode, march, sineAtNode } from './march.ts';
import type { Gather, LightTable } from './march.ts';
import { horizonDip } from './planet.ts';

const ISOTROPIC = 1 / (4 * Math.PI);
const GROUND_ALBEDO = 0.3;
const ELEVATIONS = 8;

let table: LightTable | undefined;

/** Hillaire 2020's transmittance and multiple-scattering tables. They never change. */
export function lightTable(): LightTable {
  if (table) return table;
  const direct = new Float32Array(3 * HEIGHTS * SINES);
  const scattered = direct.slice();
  const firstOrder = { direct, scattered: direct.slice() };
  for (let row = 0; row < HEIGHTS; row++) {
    const height = heightAtNode(row);
    const sunset = -Math.sin(horizonDip(height));
    for (let column = 0; column < SINES; column++) {
      const sine = sineAtNode(column);
      if (sine > sunset) direct.set(march({ height, sine, steps: 16 }), 3 * (row * SINES + column));
    }
  }
  for (let row = 0; row < HEIGHTS; row++) {
    scattered.set(scatteredAt(heightAtNode(row), firstOrder), 3 * row * SINES);
  }
  return (table = { direct, scattered });
}

/** One row: the mean radiance over the sphere, with higher orders as a geometric series (§5.5). */
function scatteredAt(height: number, table: LightTable): number[] {
  const sums = Array.from({ length: SINES }, (): Rgb => [0, 0, 0]);
  const escaped: Rgb = [0, 0, 0];
  const bounced: Rgb = [0, 0, 0];
  for (let i = 0; i < ELEVATIONS; i++) {
    const sine = (2 * i + 1) / ELEVATIONS - 1;
    // Two azimuths, 45° and 135° from the sun's, stand for the whole circle.
    const gathers = sums.flatMap((radiance, column): Gather[] => {
      const sun = sineAtNode(column);
      const level = Math.sqrt(((1 - sine * sine) * (1 - sun * sun)) / 2);
      const phase = ISOTROPIC / (2 * ELEVATIONS);
      return [level, -level].map((part) => {
        return { sine: sun, cosine: sun * sine + part, rayleigh: phase, mie: phase, radiance };
      });
    });
    march({ height, sine, steps: 8 }, { table, gathers }).forEach((transmittance, c) => {
      escaped[c] += transmittance / ELEVATIONS;
      if (sine < 0) bounced[c] += transmittance / ELEVATIONS;
    });
  }
  return sums.flatMap((sum, column) => {
    const ground = (GROUND_ALBEDO / Math.PI) * Math.max(sineAtNode(column), 0);
    return mapRgb(
      sum,
      (air, c) => (air + bounced[c] * ground * table.direct[3 * column + c]) / escaped[c],
    );
  });
}
