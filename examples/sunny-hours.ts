// Prints when the sun shines on a place, past the terrain in a folder of {z}/{x}/{y}.png DEM tiles.
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { HeightField, decodeDem, horizonAngle } from '@alpenglow/elevation';
import { sunPosition } from '@alpenglow/lighting';
import { mercatorX, mercatorY } from '@alpenglow/projection';
import { PNG } from 'pngjs';

const USAGE = 'Usage: node sunny-hours.ts FOLDER mapbox|terrarium LNG LAT YYYY-MM-DD';
const MINUTE = 60_000;

const [folder, encoding, ...rest] = process.argv.slice(2);
const [lng, lat] = rest.map(Number);
// The day runs from one local solar midnight to the next.
const midnight = Date.parse(rest[2]) - 4 * MINUTE * lng;
if ((encoding !== 'mapbox' && encoding !== 'terrarium') || Number.isNaN(midnight + lat)) {
  console.error(USAGE);
  process.exit(2);
}

// The tiles around the place at every zoom: fine ones nearby, and coarse ones for far peaks.
const [x, y] = [mercatorX(lng), mercatorY(lat)];
const tiles = globSync('*/*/*.png', { cwd: folder }).flatMap((file) => {
  const [z, column, row] = file.slice(0, -4).split(path.sep).map(Number);
  const away = Math.max(Math.abs(column + 0.5 - x * 2 ** z), Math.abs(row + 0.5 - y * 2 ** z));
  if (!(away <= 1.5)) return [];
  const { data, width } = PNG.sync.read(readFileSync(path.join(folder, file)));
  return { id: { z, x: column, y: row }, dem: decodeDem(data, width, encoding) };
});
if (tiles.length === 0) {
  console.error(`${folder} holds no tile near that place.`);
  process.exit(1);
}
const field = new HeightField();
field.setTiles(tiles);

const clock = (minute: number): string =>
  new Date(midnight + minute * MINUTE).toISOString().slice(11, 16);
let start: number | undefined;
let total = 0;
for (let minute = 0; minute <= 1440; minute++) {
  const { azimuth, altitude } = sunPosition(new Date(midnight + minute * MINUTE), lng, lat);
  if (minute < 1440 && altitude > horizonAngle(field, { x, y, azimuth, height: 1.7 })) {
    start ??= minute;
    total++;
  } else if (start !== undefined) {
    console.log(`${clock(start)} to ${clock(minute)} UTC`);
    start = undefined;
  }
}
console.log(`${(total / 60).toFixed(1)} hours of sun`);
