import { CAMERAS, createWorld, valleyStyle, worldHandler } from '@alpenglow/synthetic-world';
import { expect, test } from './harness/index.ts';

const world = worldHandler(createWorld());
const environment = { sun: { date: '2026-09-21T14:00Z' } };

// Counts of a frame at rest, with about a tenth to spare. Raise one only for a better picture.
test.for([
  { name: 'the flat town', camera: CAMERAS.town, draws: 11, triangles: 21_000, megabytes: 2.5 },
  {
    name: 'the lit valley',
    camera: CAMERAS.valley,
    isLit: true,
    draws: 15,
    triangles: 119_000,
    megabytes: 145,
  },
])(
  '$name stays within its budget',
  async ({ camera, isLit, ...budget }, { site, open, annotate }) => {
    const base = site.mount('world', world);
    const style = valleyStyle({
      vector: `${base}/vector.json`,
      dem: isLit ? `${base}/dem.json` : '',
    });
    const map = await open({ style, ...camera, size: [384, 256], ...(isLit && { environment }) });
    const { draws, triangles, bytes } = await map.call('getFrameStats');
    await annotate(`${draws} draws, ${triangles} triangles, ${(bytes / 2 ** 20).toFixed(1)} MB`);
    expect(draws).toBeLessThanOrEqual(budget.draws);
    expect(triangles).toBeLessThanOrEqual(budget.triangles);
    expect(bytes / 2 ** 20).toBeLessThanOrEqual(budget.megabytes);
  },
);
