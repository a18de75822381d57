export interface NamedLine {
  /** Lines join only if they share a name. One with an empty name stays as it is. */
  name: string;
  points: number[];
}

/** Joins each line to the one that starts where it ends. Tiles cut a street at every crossing. */
export function joinLines<T extends NamedLine>(lines: readonly T[]): T[] {
  const kept = new Set<T>();
  const starts = new Map<string, T>();
  const ends = new Map<string, T>();
  const startOf = ({ name, points }: T): string => `${points[0]} ${points[1]} ${name}`;
  const endOf = ({ name, points }: T): string => `${points.at(-2)} ${points.at(-1)} ${name}`;
  for (const original of lines) {
    const line = { ...original };
    kept.add(line);
    if (!line.name) continue;
    const before = ends.get(startOf(line));
    let after = starts.get(endOf(line));
    if (after === before) after = undefined;
    const joined = before ?? after ?? line;
    let { points } = line;
    if (before) {
      ends.delete(startOf(line));
      points = before.points.concat(points.slice(2));
    }
    if (after) {
      starts.delete(endOf(line));
      points = points.concat(after.points.slice(2));
    }
    for (const other of [line, after]) if (other && other !== joined) kept.delete(other);
    joined.points = points;
    starts.set(startOf(joined), joined);
    ends.set(endOf(joined), joined);
  }
  return [...kept];
}
