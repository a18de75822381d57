import { WORLD_PIXELS } from '@alpenglow/projection';
import { POLYGON, type Box, type Part } from '@alpenglow/tiles';
import type { HitTest } from './hit-test.ts';
import { grown, offsetLine, overlaps, touches } from './plane.ts';
import type { Probe } from './probe.ts';

/** How much larger than at the map's centre a circle may be drawn, on the screen or the ground. */
const MOST_MAGNIFIED = 2;

const around = (box: Box, { view }: Probe, pixels: number): Box =>
  grown(box, pixels / (WORLD_PIXELS * 2 ** view.camera.zoom));

const flatHit = (isHit: boolean): number | undefined => (isHit ? 0 : undefined);

export const FILL_HITS: HitTest = {
  search: (probe) => probe.groundBox,
  isFlat: () => true,
  depthOf: ({ parts }, _scope, { shape, probe }) =>
    flatHit(probe.isOnGround && parts.some(({ rings }) => overlaps(shape, rings))),
};

const halfWidth = (width: number, gap: number): number => (gap > 0 ? gap / 2 + width : width / 2);

export const LINE_HITS: HitTest = {
  search(probe, largest) {
    const reach =
      halfWidth(largest('line-width'), largest('line-gap-width')) + largest('line-offset');
    return around(probe.groundBox, probe, reach);
  },
  isFlat: ({ style }) => !style.stated('line-offset'),
  depthOf({ parts }, scope, { probe, layer: { style }, shape, unitsPerPixel }) {
    const radius = halfWidth(
      style.value('line-width', scope),
      style.value('line-gap-width', scope),
    );
    const offset = style.value('line-offset', scope) * unitsPerPixel;
    const lines = probe.isOnGround ? parts.flatMap(({ rings }) => rings) : [];
    return flatHit(
      lines.some((line) =>
        touches(shape, offset ? offsetLine(line, offset) : line, radius * unitsPerPixel),
      ),
    );
  },
};

export const CIRCLE_HITS: HitTest = {
  search(probe, largest) {
    const radius = largest('circle-radius') + largest('circle-stroke-width');
    const { pitch } = probe.view.camera;
    if (pitch === 0 && !probe.view.curvature) return around(probe.groundBox, probe, radius);
    return around(probe.surroundings(radius * MOST_MAGNIFIED), probe, radius);
  },
  isFlat: () => true,
  depthOf({ parts }, scope, { probe, layer: { style }, shape, unitsPerPixel, toWorld }) {
    const radius = style.value('circle-radius', scope) + style.value('circle-stroke-width', scope);
    const liesFlat = style.value<string>('circle-pitch-alignment', scope) === 'map';
    const shrinks = style.value<string>('circle-pitch-scale', scope) === 'map';
    const isHit = (x: number, y: number): boolean => {
      const world = toWorld(x, y);
      const height = probe.heightAt(...world);
      if (probe.isOnFarSide(...world, height)) return false;
      const [px, py, depth] = probe.project(...world, height);
      const farness = depth / probe.view.distance;
      if (liesFlat) return touches(shape, [x, y], radius * unitsPerPixel * (shrinks ? 1 : farness));
      return (
        depth > 0 &&
        touches(probe.screen, [px / depth, py / depth], radius / (shrinks ? farness : 1))
      );
    };
    for (const { rings } of parts) {
      for (const ring of rings) {
        for (let i = 0; i < ring.length; i += 2) if (isHit(ring[i], ring[i + 1])) return 0;
      }
    }
    return undefined;
  },
};

export const HEATMAP_HITS: HitTest = {
  search: (probe, largest) => around(probe.groundBox, probe, largest('heatmap-radius')),
  isFlat: () => true,
  depthOf({ type, parts }, scope, { layer, shape, unitsPerPixel }) {
    const radius = layer.style.value('heatmap-radius', scope) * unitsPerPixel;
    const isHit = ({ rings }: Part): boolean =>
      (type === POLYGON && overlaps(shape, rings)) ||
      rings.some((ring) => touches(shape, ring, radius));
    return flatHit(parts.some(isHit));
  },
};
