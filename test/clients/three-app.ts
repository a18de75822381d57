import type { Map } from '@alpenglow/map';
import * as THREE from 'three';

/** A red tower, 200 m a side, that stands on the terrain and is lit by the map's sun. */
export function start(map: Map, place: [number, number]) {
  // In metres, with x east, y north and z up.
  const scene = new THREE.Scene();
  const sun = new THREE.DirectionalLight();
  const tower = new THREE.BoxGeometry(200, 200, 200).translate(0, 0, 100);
  scene.add(sun, new THREE.Mesh(tower, new THREE.MeshLambertMaterial({ color: 'red' })));
  const camera = new THREE.Camera();
  let renderer: THREE.WebGLRenderer;
  map.addLayer({
    id: 'tower',
    type: 'custom',
    renderingMode: '3d',
    onAdd(_, context) {
      renderer = new THREE.WebGLRenderer({ canvas: map.getCanvas(), context });
      renderer.autoClear = false;
    },
    render(_, { defaultProjectionData }) {
      const { sun: { azimuth, altitude } = { azimuth: 0, altitude: 90 }, light } =
        map.getEnvironment();
      const [around, up] = [azimuth, altitude].map(THREE.MathUtils.degToRad);
      sun.position.set(
        Math.cos(up) * Math.sin(around),
        Math.cos(up) * Math.cos(around),
        Math.sin(up),
      );
      sun.color.setRGB(...light!.sunColor, THREE.SRGBColorSpace);
      sun.intensity = Math.PI * light!.sunIntensity;

      const foot = alpenglow.MercatorCoordinate.fromLngLat(
        place,
        map.queryTerrainElevation(place)!,
      );
      const metre = foot.meterInMercatorCoordinateUnits();
      const model = new THREE.Matrix4()
        .makeTranslation(foot.x, foot.y, foot.z)
        .scale(new THREE.Vector3(metre, -metre, metre));
      camera.projectionMatrix.fromArray(defaultProjectionData.mainMatrix).multiply(model);
      renderer.resetState();
      renderer.render(scene, camera);
    },
  });
}
