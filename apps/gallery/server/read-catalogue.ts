import { glob, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Catalogue, TileSet } from '../src/data/catalogue.ts';

/** Vector tile sets have `vector_layers` in their tiles.json, and DEMs have an `encoding`. */
export async function readCatalogue(root: string): Promise<Catalogue> {
  const find = async (pattern: string): Promise<string[]> =>
    (await Array.fromAsync(glob(pattern, { cwd: root }))).sort();
  const styles = (await find('styles/*.json')).map((file) => path.basename(file, '.json'));
  const catalogue: Catalogue = { datasets: [], dems: [], styles };
  for (const file of await find('*/tiles.json')) {
    const json = await readJson(path.join(root, file));
    const id = path.dirname(file);
    const tileSet: TileSet = {
      id,
      name: json.name ?? id,
      bounds: json.bounds,
      center: json.center,
    };
    if (json.vector_layers) catalogue.datasets.push(tileSet);
    else if (json.encoding) catalogue.dems.push(tileSet);
  }
  return catalogue;
}

type TileJson = Partial<TileSet> & { vector_layers?: unknown; encoding?: string };

async function readJson(file: string): Promise<TileJson> {
  try {
    return { ...JSON.parse(await readFile(file, 'utf8')) };
  } catch (cause) {
    throw new Error(`${file}: ${(cause as Error).message}`, { cause });
  }
}
