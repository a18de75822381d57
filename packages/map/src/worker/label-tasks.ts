import type { TileLabels } from '@alpenglow/renderer';
import type { StyleLayer } from '@alpenglow/style';
import type { TileJob } from '@alpenglow/tiles';

export function labelsOf(_job: TileJob, _layers: readonly StyleLayer[]): TileLabels | undefined {
  return undefined;
}

export const labelTasks = {};
