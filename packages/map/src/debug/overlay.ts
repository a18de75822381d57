import { along, dot, latAt, lngAt, type TileId, type View } from '@alpenglow/projection';
import type { Scene } from '../scene/scene.ts';

/** A tile's side follows the terrain and the sphere in this many steps. */
const STEPS = 16;
const LINE_HEIGHT = 14;
/** Clear of the buttons in that corner. */
const TEXT_LEFT = 50;

/** A 2D canvas over the map, for what helps to debug it. */
export class Overlay {
  readonly canvas: HTMLCanvasElement = document.createElement('canvas');
  readonly #pen = this.canvas.getContext('2d')!;

  constructor(under: HTMLCanvasElement) {
    this.canvas.className = 'alpenglow-overlay';
    this.canvas.ariaHidden = 'true';
    Object.assign(this.canvas.style, {
      position: 'absolute',
      left: 0,
      top: 0,
      pointerEvents: 'none',
    });
    under.after(this.canvas);
  }

  clear({ width, height }: View): void {
    const { canvas } = this;
    // Setting the size clears it, and resets the pen.
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    this.#pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.#pen, { font: '11px monospace', textBaseline: 'top', lineJoin: 'round' });
  }

  /** Those of the source that shows the most. */
  drawTiles({ camera, visible }: Scene): void {
    const lists = visible
      .filter(({ layer }) => layer.style.spec.source)
      .map(({ tiles }) => tiles.visible);
    const tiles = lists.reduce((most, list) => (list.length > most.length ? list : most), []);
    const { view, ground } = camera;
    const pen = this.#pen;
    const pixelOf = (
      { z, x, y }: TileId,
      across: number,
      down: number,
    ): [number, number] | undefined => {
      const [east, south] = [(x + across) / 2 ** z, (y + down) / 2 ** z];
      const height = ground.heightAt(east, south);
      const place: [number, number] = [lngAt(east), latAt(south)];
      const sight = along(view.surface.place([0, 0, 0], east, south, height), view.eye, -1);
      const isHidden = dot(sight, view.forward) < view.near || camera.occluderOf(place);
      return isHidden ? undefined : view.project(east, south, height);
    };
    for (const { area: id } of tiles) {
      pen.beginPath();
      for (let side = 0; side < 4; side++) {
        let isDown = false;
        for (let i = 0; i <= STEPS; i++) {
          const pixel = side < 2 ? pixelOf(id, i / STEPS, side) : pixelOf(id, side - 2, i / STEPS);
          if (pixel) pen[isDown ? 'lineTo' : 'moveTo'](...pixel);
          isDown = Boolean(pixel);
        }
      }
      Object.assign(pen, { strokeStyle: '#f00', lineWidth: 1 }).stroke();
      const middle = pixelOf(id, 0.5, 0.5);
      const count = 2 ** id.z;
      if (middle) this.#write(`${id.z}/${((id.x % count) + count) % count}/${id.y}`, ...middle);
    }
  }

  drawPadding({ width, height, camera, centerPoint: [x, y] }: View): void {
    const { top, bottom, left, right } = camera.padding;
    const pen = Object.assign(this.#pen, { strokeStyle: '#06f', lineWidth: 2 });
    pen.strokeRect(left, top, width - left - right, height - top - bottom);
    pen.strokeRect(x - 2, y - 2, 4, 4);
  }

  drawText(lines: string[]): void {
    const pen = this.#pen;
    pen.fillStyle = '#fffd';
    pen.fillRect(
      TEXT_LEFT,
      0,
      pen.measureText(lines[0]).width + 12,
      lines.length * LINE_HEIGHT + 10,
    );
    pen.fillStyle = '#000';
    for (const [i, line] of lines.entries()) pen.fillText(line, TEXT_LEFT + 6, 6 + i * LINE_HEIGHT);
  }

  #write(text: string, x: number, y: number): void {
    const pen = Object.assign(this.#pen, { strokeStyle: '#fff', fillStyle: '#b00', lineWidth: 3 });
    const left = x - pen.measureText(text).width / 2;
    pen.strokeText(text, left, y);
    pen.fillText(text, left, y);
  }
}
