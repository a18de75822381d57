type Phases<Name extends string> = Name | `${Name}start` | `${Name}end`;

export type MoveKind = 'zoom' | 'rotate' | 'pitch' | 'roll' | 'drag';

type MoveEvents = Record<Phases<'move' | MoveKind>, { originalEvent?: Event }>;
type PlainEvents = Record<
  | 'load'
  | 'idle'
  | 'render'
  | 'resize'
  | 'remove'
  | 'style.load'
  | 'webglcontextlost'
  | 'webglcontextrestored',
  object
>;

/** What each of a map's events carries, beside `type` and `target`. */
export interface MapEventDetails extends MoveEvents, PlainEvents {
  styledata: { dataType: 'style' };
  styleimagemissing: { id: string };
  error: { error: Error; sourceId?: string };
}
