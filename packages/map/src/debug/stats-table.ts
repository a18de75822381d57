import type { FrameStats, PassStats } from './frame-meter.ts';

/** As text for a fixed-width font. Passes that drew nothing and took no time are left out. */
export function statsTable(stats: FrameStats): string[] {
  const row = (name: string, cells: (string | number)[]): string =>
    name.padEnd(15) + cells.map((cell) => String(cell).padStart(9)).join('');
  const line = (name: string, { draws, triangles, cpuTime, gpuTime }: PassStats): string =>
    row(name, [draws, Math.round(triangles), cpuTime.toFixed(1), gpuTime?.toFixed(1) ?? '-']);
  const busy = Object.entries(stats.passes).filter(
    ([, pass]) => pass.draws || pass.cpuTime >= 0.05,
  );
  return [
    row(`${(stats.bytes / 2 ** 20).toFixed(1)} MB`, ['draws', 'tris', 'CPU ms', 'GPU ms']),
    ...busy.map(([name, pass]) => line(name, pass)),
    line('frame', stats),
  ];
}
