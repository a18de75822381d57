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
    const [start, end] = [startOf(line), endOf(line)];
    const before = ends.get(start);
    const after = starts.get(end) === before ? undefined : starts.get(end);
    const joined = before ?? after ?? line;
    let { points } = line;
    if (before) points = before.points.concat(points.slice(2));
    if (after) points = points.concat(after.points.slice(2));
    for (const other of [line, after]) if (other && other !== joined) kept.delete(other);
    joined.points = points;
    // A place where two lines have joined takes no third.
    if (before) ends.delete(start);
    else starts.set(start, joined);
    if (after) starts.delete(end);
    else ends.set(end, joined);
    if (!before || !after) continue;
    starts.delete(start);
    ends.delete(end);
    ends.set(endOf(joined), joined);
  }
  return [...kept];
}
