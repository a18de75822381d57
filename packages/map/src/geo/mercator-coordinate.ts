import { latAt, lngAt, mercatorX, mercatorY, metresPerWorld } from '@alpenglow/projection';
import { LngLat, type LngLatLike } from './lng-lat.ts';

/** A point of the Mercator square, 0..1 from its north-west corner. `z` has the same scale. */
export class MercatorCoordinate {
  x: number;
  y: number;
  z: number;

  constructor(x: number, y: number, z = 0) {
    this.x = Number(x);
    this.y = Number(y);
    this.z = Number(z);
  }

  /** `altitude` is in metres. */
  static fromLngLat(lngLat: LngLatLike, altitude = 0): MercatorCoordinate {
    const { lng, lat } = LngLat.convert(lngLat);
    const y = mercatorY(lat);
    return new MercatorCoordinate(mercatorX(lng), y, altitude / metresPerWorld(y));
  }

  toLngLat(): LngLat {
    return new LngLat(lngAt(this.x), latAt(this.y));
  }

  toAltitude(): number {
    return this.z * metresPerWorld(this.y);
  }

  meterInMercatorCoordinateUnits(): number {
    return 1 / metresPerWorld(this.y);
  }
}
