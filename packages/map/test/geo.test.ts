import { expect, test } from 'vitest';
import { LngLatBounds } from '../src/geo/lng-lat-bounds.ts';
import { LngLat } from '../src/geo/lng-lat.ts';
import { MercatorCoordinate } from '../src/geo/mercator-coordinate.ts';

test('a LngLat is made from arrays and from either spelling of longitude', () => {
  for (const input of [[1, 2], [1, 2, 300], { lng: 1, lat: 2 }, { lon: 1, lat: 2 }]) {
    expect(LngLat.convert(input).toString()).toBe('LngLat(1, 2)');
  }
});

test('a LngLat refuses what is not a place, and shows it', () => {
  expect(() => new LngLat(NaN, 0)).toThrow('(NaN, 0)');
  expect(() => new LngLat(0, 90.1)).toThrow('latitude 90.1');
  for (const input of [[1], 'Innsbruck', undefined, {}]) {
    expect(() => LngLat.convert(input)).toThrow('Invalid LngLat');
  }
});

test('longitudes wrap into (-180, 180]', () => {
  const wrapped = [286, -180, 180, 540, -190, 0.1].map((lng) => new LngLat(lng, 0).wrap().lng);
  expect(wrapped).toEqual([-74, 180, 180, 180, 170, 0.1]);
});

test('distances follow the great circle', () => {
  const degree = (Math.PI * 6371008.8) / 180;
  expect(new LngLat(0, 60).distanceTo(new LngLat(180, 60))).toBeCloseTo(60 * degree, 6);
  expect(new LngLat(179.5, 0).distanceTo(new LngLat(-179.5, 0))).toBeCloseTo(degree, 6);
});

test('bounds take every documented form, and copy their corners', () => {
  const sw = new LngLat(1, 2);
  const forms = [
    new LngLatBounds(sw, [3, 4]),
    new LngLatBounds([sw, [3, 4]]),
    LngLatBounds.convert([1, 2, 3, 4]),
  ];
  sw.lng = 0;
  for (const bounds of forms)
    expect(bounds.toString()).toBe('LngLatBounds(LngLat(1, 2), LngLat(3, 4))');
  const [bounds] = forms;
  const points = [bounds.getCenter(), bounds.getNorthWest(), bounds.getSouthEast()];
  expect(points.flatMap((point) => point.toArray())).toEqual([2, 3, 1, 4, 3, 2]);
});

test('empty bounds grow by points and by other bounds', () => {
  const bounds = new LngLatBounds();
  expect(bounds.extend(new LngLatBounds()).isEmpty()).toBe(true);
  bounds
    .extend([5, 5])
    .extend({ lon: 6, lat: 4 })
    .extend([0, 4, 1, 5])
    .extend([
      [1, 1],
      [2, 9],
    ]);
  expect(bounds.toArray().flat()).toEqual([0, 1, 6, 9]);
});

test('bounds across the antimeridian contain and meet what is on either side', () => {
  const fiji = new LngLatBounds([170, -20, -170, -10]);
  expect([175, -175, 0].map((lng) => fiji.contains([lng, -15]))).toEqual([true, true, false]);
  expect(fiji.adjustAntiMeridian().getEast()).toBe(190);
  const others = [
    [-170, -10, 0, 0],
    [-180, -90, 180, 90],
    [-160, -20, 160, 0],
    [170, 0, 175, 5],
  ];
  expect(others.map((other) => fiji.intersects(other))).toEqual([true, true, false, false]);
});

test('bounds around a point are twice as wide as high at 60°', () => {
  const bounds = LngLatBounds.fromLngLat(new LngLat(0, 60), 111319.49);
  expect(bounds.getNorth()).toBeCloseTo(61, 6);
  expect(bounds.getEast()).toBeCloseTo(2, 6);
});

test('a Mercator coordinate keeps its altitude at the scale of its latitude', () => {
  const point = MercatorCoordinate.fromLngLat([90, 60], 1000);
  expect(point.x).toBe(0.75);
  expect(point.y).toBeCloseTo(0.5 - Math.log(2 + Math.sqrt(3)) / (2 * Math.PI), 14);
  expect(point.meterInMercatorCoordinateUnits()).toBeCloseTo(1 / (Math.PI * 6371008.8), 20);
  expect(point.toAltitude()).toBeCloseTo(1000, 9);
  expect(point.toLngLat().lat).toBeCloseTo(60, 12);
});
