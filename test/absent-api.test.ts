import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import * as maplibre from 'maplibre-gl';
import { expect, inject, test } from 'vitest';

/** The bundle in Node itself, as server-side rendering would load it. */
const ours = createRequire(import.meta.url)(path.join(inject('bundleFolder'), 'alpenglow.js'));
const page = readFileSync(
  path.join(import.meta.dirname, '../docs/moving-from-maplibre.md'),
  'utf8',
);

/** The names in the first column of the table under a heading. */
function listedUnder(heading: string): string[] {
  const section = page.split(/^#+ /m).find((each) => each.startsWith(`${heading}\n`))!;
  const cells = section.match(/^\|[^|]*/gm)!.join();
  return [...cells.matchAll(/`(\w+)`/g)].map(([, name]) => name).sort();
}

function membersOf(prototype: object): string[] {
  if (prototype === Object.prototype) return [];
  const own = Object.getOwnPropertyNames(prototype).filter((name) => !name.startsWith('_'));
  return [...own, ...membersOf(Object.getPrototypeOf(prototype))];
}

const missingFrom = (name: keyof typeof maplibre): string[] => {
  const { prototype } = Reflect.get(maplibre, name) as { prototype: object };
  return [...new Set(membersOf(prototype))]
    .filter((member) => !(member in ours[name].prototype))
    .sort();
};

test('the manual lists the members of Map that are absent, and they are at most 15', () => {
  expect(listedUnder('Absent from `Map`')).toEqual(missingFrom('Map'));
  expect(missingFrom('Map').length).toBeLessThanOrEqual(15);
});

test('the manual lists the exports that are absent', () => {
  expect(listedUnder('Absent exports')).toEqual(
    Object.keys(maplibre)
      .filter((name) => !(name in ours))
      .sort(),
  );
});

test('markers, popups, controls and the geographic classes lack only event parents', () => {
  const names = Object.keys(maplibre).filter(
    (name) => /^(Marker|Popup|Hash|LngLat|Mercator)|Control$/.test(name) && name in ours,
  );
  expect([...new Set(names.flatMap((name) => missingFrom(name as 'Marker')))]).toEqual([
    'setEventedParent',
  ]);
});

test('the version that plugins see is a release of the MapLibre API that is tested against', () => {
  expect(parseInt(ours.getVersion())).toBe(parseInt(maplibre.getVersion()));
});
