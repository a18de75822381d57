import type { Stage } from '../site/stage.ts';

export default function buildings({ map, ui }: Stage): void {
  const layer = map.getStyle()!.layers.find(({ type }) => type === 'fill-extrusion');
  if (!layer) throw new Error('This style has no extruded buildings.');
  const paint = (name: string) => (value: number) =>
    map.setPaintProperty(layer.id, `fill-extrusion-${name}`, value);

  const mapped = ['coalesce', ['get', 'roof:shape'], 'flat'];
  const roofs = { Mapped: mapped, Hipped: 'hipped', Mansard: 'mansard', Flat: 'flat' };
  ui.choice('Roofs', roofs, (shape) => {
    map.setLayoutProperty(layer.id, 'fill-extrusion-roof-shape', shape);
  });
  ui.slider('Height', { min: 0, max: 3, step: 0.05, value: 1, unit: '×' }, paint('vertical-scale'));
  ui.slider('Contact', { min: 0, max: 1, value: 0.3 }, paint('ambient-occlusion-ground-intensity'));
  ui.slider('Softness', { min: 0, max: 4, step: 0.1, value: 1 }, (softness) => {
    map.setEnvironment({ shadows: { softness } });
  });
}
