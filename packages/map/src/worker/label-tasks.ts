import { deckCell } from '@alpenglow/buildings';
import { HeightField, type Dem, type DemTile } from '@alpenglow/elevation';
import { fogAmount, type FogShape } from '@alpenglow/fog-sky';
import { Labeller } from '@alpenglow/labels';
import type {
  LabelChanges,
  Placement,
  PlacementRequest,
  Surroundings,
  Wants,
} from '@alpenglow/labels';
import { tileKey, type TileId } from '@alpenglow/projection';

export interface LabelRequest extends PlacementRequest {
  owner: number;
  changes: LabelChanges;
  /** Every tile of the height field. Those that the last request held come without their data. */
  terrain?: {
    tiles: { id: TileId; dem?: Dem }[];
    exaggeration: number;
    decks?: ReadonlyMap<number, number>;
  };
  fog?: FogShape;
  /** Whether to give no placement if glyphs are wanted, since they will soon be there. */
  isPatient: boolean;
}

export interface LabelReply {
  wants: Wants;
  placement?: Placement;
  /** What could not be loaded. It costs only the labels that need it. */
  problem?: string;
}

class MapLabels {
  readonly labeller = new Labeller();
  readonly #field = new HeightField();
  #dems = new Map<number, DemTile>();

  surroundings({ terrain, fog }: LabelRequest): Surroundings {
    const field = this.#field;
    const dems = (terrain?.tiles ?? []).map(({ id, dem }) =>
      dem ? { id, dem } : this.#dems.get(tileKey(id))!,
    );
    this.#dems = new Map(dems.map((tile) => [tileKey(tile.id), tile]));
    field.setTiles(dems);
    const fogAt: Surroundings['fogAt'] = fog && ((way, height) => fogAmount(fog, way, height));
    if (!terrain) return { fogAt };
    const { exaggeration, decks } = terrain;
    const highest = field.range({ z: 0, x: 0, y: 0 })[1];
    const heightAt = (x: number, y: number): number =>
      decks?.get(deckCell(x, y)) ?? field.heightAt(x, y);
    return { fogAt, terrain: { heightAt, highest, exaggeration } };
  }
}

const maps = new Map<number, MapLabels>();

export const labelTasks = {
  async placeLabels(request: LabelRequest): Promise<LabelReply> {
    const state = maps.get(request.owner) ?? new MapLabels();
    maps.set(request.owner, state);
    const { labeller } = state;
    const around = state.surroundings(request);
    labeller.change(request.changes);
    const reply: LabelReply = { wants: labeller.survey(request, around) };
    if (reply.wants.bidi) {
      try {
        labeller.typesetter.resolveBidi = (await import('./label-bidi.ts')).resolveBidi;
        const { images } = reply.wants;
        reply.wants = labeller.survey(request, around);
        reply.wants.images = reply.wants.images.union(images);
      } catch (error) {
        reply.problem = `Right-to-left text cannot be drawn: ${(error as Error).message}`;
      }
    }
    if (request.isPatient && reply.wants.glyphs.size > 0) return reply;
    return { ...reply, placement: labeller.place(request, around) };
  },

  releaseLabels({ owner }: { owner: number }): void {
    maps.delete(owner);
  },
};
