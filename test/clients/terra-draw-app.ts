import { TerraDraw, TerraDrawPolygonMode } from 'terra-draw';
import { TerraDrawMapLibreGLAdapter } from 'terra-draw-maplibre-gl-adapter';

export function start(map: unknown) {
  const styles = { fillColor: '#ff0000', fillOpacity: 1 } as const;
  const draw = new TerraDraw({
    adapter: new TerraDrawMapLibreGLAdapter({ map }),
    modes: [new TerraDrawPolygonMode({ styles })],
  });
  draw.start();
  draw.setMode('polygon');
  return draw;
}
