export type Box = [left: number, top: number, right: number, bottom: number];
export type Vec2 = [x: number, y: number];
export type Sides = [top: number, right: number, bottom: number, left: number];

export function padBox(box: Box, [top, right, bottom, left]: Sides): Box {
  return [box[0] - left, box[1] - top, box[2] + right, box[3] + bottom];
}

export function scaleBox(box: Box, scale: number): Box {
  return box.map((edge) => edge * scale) as Box;
}

/** The smallest box around the corners of `box`, each taken through `move`. */
export function boundsOf(box: Box, move: (x: number, y: number) => Vec2): Box {
  const bounds: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let corner = 0; corner < 4; corner++) {
    const point = move(box[corner & 2], box[1 + 2 * (corner & 1)]);
    bounds[0] = Math.min(bounds[0], point[0]);
    bounds[1] = Math.min(bounds[1], point[1]);
    bounds[2] = Math.max(bounds[2], point[0]);
    bounds[3] = Math.max(bounds[3], point[1]);
  }
  return bounds;
}

/** The bounds of a box turned clockwise about the origin. */
export function turnBox(box: Box, radians: number): Box {
  if (!radians) return box;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return boundsOf(box, (x, y) => [x * cos - y * sin, x * sin + y * cos]);
}

export function boxesMeet(a: Box, b: Box): boolean {
  return a[0] <= b[2] && a[2] >= b[0] && a[1] <= b[3] && a[3] >= b[1];
}

/** `Math.hypot` guards against overflow, and takes several times as long. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
