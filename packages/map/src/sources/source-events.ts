import type { TileId } from '@alpenglow/projection';
import type { SourceSpecification } from '@alpenglow/style';

export interface SourceDataDetails {
  dataType: 'source';
  sourceId: string;
  source: SourceSpecification;
  isSourceLoaded: boolean;
  /** Absent for an event about one tile. */
  sourceDataType?: 'metadata' | 'content' | 'visibility' | 'idle';
  tile?: { tileID: { canonical: TileId } };
  coord?: { canonical: TileId };
}

export type DataPhase = 'data' | 'dataloading' | 'dataabort';

export interface SourceEventDetails extends Record<DataPhase, SourceDataDetails> {
  error: { error: Error };
}
