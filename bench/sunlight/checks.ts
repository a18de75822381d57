import type { JSHandle } from 'playwright-core';
import { PNG } from 'pngjs';
import { sunnyMinutes, type House, type LngLat, type Terrain } from './brute-force.ts';
import type { PageMap } from './open-map.ts';

type Handle = JSHandle<PageMap>;

export interface Figure {
  name: string;
  value: number;
  unit: string;
  atLeast?: number;
  atMost?: number;
}

const DAY = 86_400_000;
const DAYS = ['2026-12-21', '2026-06-21'];

const percent = (passes: boolean[]): number => (100 * passes.filter(Boolean).length) / passes.length;

/** Places spread evenly over the lower three quarters of the screen (Roberts's R2 sequence). */
function placesOn(map: Handle, count: number): Promise<LngLat[]> {
  return map.evaluate(
    (map, length) =>
      Array.from({ length }, (_, i) => {
        const [x, y] = [(0.5 + i * 0.7548777) % 1, (0.5 + i * 0.5698403) % 1];
        return map.unproject([4 + 1016 * x, 160 + 476 * y]).toArray();
      }),
    count,
  );
}

function solarMidnight(day: string, [lng]: LngLat): number {
  return Math.round(Date.parse(day) - (lng / 360) * DAY);
}

/** Milliseconds since the epoch, in pairs. */
function periodsOf(map: Handle, places: LngLat[], day: string): Promise<number[][][]> {
  const asked = places.map((place) => ({ place, from: solarMidnight(day, place) }));
  return map.evaluate(
    (map, all) =>
      Promise.all(
        all.map(async ({ place, from }) => {
          const range = { from: new Date(from), to: new Date(from + 86_400_000) };
          return (await map.querySunPeriods(place, range)).map(({ start, end }) => [+start, +end]);
        }),
      ),
    asked,
  );
}

/** A pixel counts as sunlit if turning the sun off darkens it. */
export async function checkShade(map: Handle, terrain: Terrain): Promise<Figure[]> {
  const places = await placesOn(map, 500);
  const pixels = await map.evaluate((map, all) => all.map((place) => map.project(place)), places);
  const picture = async (sun: object, sunIntensity: number | null): Promise<number[]> => {
    const url = await map.evaluate(async (map, environment) => {
      await map.setEnvironment(environment).idle();
      return map.getCanvas().toDataURL();
    }, { sun, light: { sunIntensity } });
    const { data, width } = PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
    return pixels.map(({ x, y }) => data[4 * (Math.floor(y) * width + Math.floor(x))]);
  };
  const figures: Figure[] = [];
  for (const altitude of [5, 10, 20]) {
    const [drawn, asked]: boolean[][] = [[], []];
    for (const azimuth of [100, 185, 250]) {
      const sun = { azimuth, altitude };
      const [dark, lit] = [await picture(sun, 0), await picture(sun, null)];
      const answers = await map.evaluate((map, all) => Promise.all(all.map((place) => map.querySunlight(place))), places);
      for (const [i, place] of places.entries()) {
        const clearance = altitude - terrain.horizon(place, azimuth);
        if (Math.abs(clearance) < 1.5) continue;
        drawn.push(lit[i] - dark[i] > 3 === clearance > 0);
        asked.push(answers[i].sunlit === clearance > 0);
      }
    }
    figures.push(
      { name: `drawn shade at ${altitude}°`, value: percent(drawn), unit: '%', atLeast: 97 },
      { name: `querySunlight at ${altitude}°`, value: percent(asked), unit: '%', atLeast: 99 },
    );
  }
  return figures;
}

/** Counts every minute of a day on which the two disagree. */
export async function checkPeriods(map: Handle, terrain: Terrain, houses: House[]): Promise<Figure[]> {
  const places = await placesOn(map, 40);
  const misses: number[] = [];
  for (const day of DAYS) {
    for (const [i, periods] of (await periodsOf(map, places, day)).entries()) {
      const from = solarMidnight(day, places[i]);
      const wrong = sunnyMinutes(places[i], new Date(from), terrain, houses).filter((isSunny, minute) => {
        const time = from + (minute + 0.5) * 60_000;
        return isSunny !== periods.some(([start, end]) => start <= time && time < end);
      });
      misses.push(wrong.length);
    }
  }
  const value = percent(misses.map((miss) => miss <= 5));
  return [
    { name: 'querySunPeriods within 5 minutes', value, unit: '%', atLeast: 95 },
    { name: 'its worst day', value: Math.max(...misses), unit: 'min' },
  ];
}

export async function checkHours(map: Handle, atLeast?: number): Promise<Figure[]> {
  const places = await placesOn(map, 200);
  const figures: Figure[] = [];
  const frame = await map.evaluate(async (map) => {
    const gl = map.getCanvas().getContext('webgl2')!;
    const times: number[] = [];
    for (let step = 0; step < 16; step++) {
      const start = performance.now();
      await map.jumpTo({ bearing: map.getBearing() + (step < 8 ? 1 : -1) }).once('render');
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      times.push(performance.now() - start);
    }
    await map.idle();
    return times.sort((a, b) => a - b)[8];
  });
  for (const date of DAYS) {
    const { time, hours } = await map.evaluate(async (map, asked) => {
      const start = performance.now();
      const layer = await map.addSunHours({ date: asked.date });
      await map.idle();
      const result = { time: performance.now() - start, hours: asked.places.map((place) => layer.hoursAt(place)!) };
      layer.remove();
      await map.idle();
      return result;
    }, { date, places });
    const close = (await periodsOf(map, places, date)).map((periods, i) => {
      const minutes = periods.reduce((sum, [start, end]) => sum + (end - start) / 60_000, 0);
      return Math.abs(minutes - 60 * hours[i]) <= 15;
    });
    figures.push(
      { name: `sun hours within 15 minutes, ${date}`, value: percent(close), unit: '%', atLeast },
      { name: 'time to show them', value: time, unit: 'ms' },
      { name: 'in ordinary frames', value: time / frame, unit: '', atMost: 60 },
    );
  }
  return figures;
}

/** Each is timed twice: with the loading of its tiles, and without. */
export async function checkSpeed(map: Handle): Promise<Figure[]> {
  const times = await map.evaluate(async (map, places) => {
    const points = () => Promise.all(places.map((place) => map.querySunlight(place)));
    const year = () => map.querySunPeriods(places[0], { from: '2026-01-01', to: '2027-01-01' });
    const taken: number[] = [];
    for (const ask of [points, points, year, year]) {
      const start = performance.now();
      await ask();
      taken.push(performance.now() - start);
    }
    return taken;
  }, await placesOn(map, 1000));
  const names = ['1,000 points', 'again', 'a year of periods', 'again'];
  return names.map((name, i) => ({ name, value: times[i], unit: 'ms' }));
}
