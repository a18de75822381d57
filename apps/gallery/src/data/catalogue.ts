export interface TileSet {
  /** The name of its folder. */
  id: string;
  name: string;
  /** West, south, east, north. */
  bounds?: number[];
  /** Longitude, latitude, zoom. */
  center?: number[];
}

/** What the server has found in the local data folder. */
export interface Catalogue {
  datasets: TileSet[];
  dems: TileSet[];
  styles: string[];
}
