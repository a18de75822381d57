/** What a worker finds in one tile for its symbol layers. */
export type TileLabels = unknown;

/** The labels of one frame. */
export type LabelFrame = unknown;
