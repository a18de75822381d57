import type { ProjectionSpecification, TerrainSpecification } from '@alpenglow/style';
import type { MoveEventType } from '../camera/motion.ts';
import type { DataPhase, SourceDataDetails } from '../sources/source-events.ts';
import type {
  MapMouseEvent,
  MapTouchEvent,
  MapWheelEvent,
  MouseEventType,
  TouchEventType,
} from './pointer-events.ts';

type StyleDataDetails = { dataType: 'style' };
type DataEvents = Record<DataPhase, SourceDataDetails | StyleDataDetails> &
  Record<`source${DataPhase}`, SourceDataDetails>;
type MoveEvents = Record<
  MoveEventType | `boxzoom${'start' | 'end' | 'cancel'}`,
  { originalEvent?: Event }
>;
export type PointerEvents = Record<MouseEventType, MapMouseEvent> &
  Record<TouchEventType, MapTouchEvent>;
type PlainEvents = Record<
  'load' | 'idle' | 'render' | 'resize' | 'remove' | 'style.load' | 'environment',
  object
>;

/** What each of a map's events carries, beside `type` and `target`. */
export interface MapEventDetails extends MoveEvents, PlainEvents, PointerEvents, DataEvents {
  webglcontextlost: { originalEvent: Event };
  webglcontextrestored: { originalEvent: Event };
  terrain: { terrain: TerrainSpecification | null };
  projectiontransition: { newProjection: ProjectionSpecification['type'] };
  wheel: MapWheelEvent;
  cooperativegestureprevented: { gestureType: 'wheel_zoom' | 'touch_pan'; originalEvent: Event };
  flatten: { isFlattened: boolean };
  styledata: StyleDataDetails;
  styledataloading: StyleDataDetails;
  styleimagemissing: { id: string };
  error: { error: Error; sourceId?: string };
}
