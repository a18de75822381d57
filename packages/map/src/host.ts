import type { Loader } from '@alpenglow/tiles';
import type { DataPhase, SourceDataDetails } from './sources/source-events.ts';
import type { WorkerPool } from './workers/worker-pool.ts';

/** What the parts of a map that load things get from it. */
export interface Host {
  loader: Loader;
  pool: WorkerPool;
  pixelRatio(): number;
  refreshesExpiredTiles: boolean;
  /** The most tiles that a source keeps beyond those in use. */
  spareTiles: number;
  onSourceData(phase: DataPhase, details: SourceDataDetails): void;
  /** Something has finished loading. Unless it is urgent, it may wait for others to be drawn. */
  onProgress(options?: { urgent?: boolean; patience?: number }): void;
  onError: (error: Error, details?: { sourceId: string }) => void;
}
