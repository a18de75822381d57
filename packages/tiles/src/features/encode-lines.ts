import { PbfWriter } from 'pbf';
import { EXTENT, LINE } from './tile-feature.ts';

export interface LineFeature {
  properties: Record<string, number>;
  /** Flat x, y pairs in tile units. */
  lines: number[][];
}

const MOVE_TO = 1;
const LINE_TO = 2;

const zigzag = (value: number): number => (value << 1) ^ (value >> 31);

function commandsOf(lines: number[][]): number[] {
  const commands: number[] = [];
  const pen = [0, 0];
  for (const line of lines) {
    for (const [i, exact] of line.entries()) {
      if (i === 0) commands.push(MOVE_TO + 8);
      if (i === 2) commands.push(LINE_TO + 8 * (line.length / 2 - 1));
      const value = Math.round(exact);
      commands.push(zigzag(value - pen[i & 1]));
      pen[i & 1] = value;
    }
  }
  return commands;
}

/** A vector tile (version 2.1 of its specification) with one layer of lines. */
export function encodeLines(name: string, features: readonly LineFeature[]): Uint8Array {
  const keys = [...new Set(features.flatMap(({ properties }) => Object.keys(properties)))];
  const values = [...new Set(features.flatMap(({ properties }) => Object.values(properties)))];
  const pbf = new PbfWriter();
  const writeFeature = ({ properties, lines }: LineFeature): void => {
    const tags = Object.entries(properties);
    pbf.writePackedVarint(
      2,
      tags.flatMap(([key, value]) => [keys.indexOf(key), values.indexOf(value)]),
    );
    pbf.writeVarintField(3, LINE);
    pbf.writePackedVarint(4, commandsOf(lines));
  };
  const writeLayer = (): void => {
    pbf.writeVarintField(15, 2);
    pbf.writeStringField(1, name);
    for (const feature of features) pbf.writeMessage(2, writeFeature, feature);
    for (const key of keys) pbf.writeStringField(3, key);
    for (const value of values) pbf.writeMessage(4, () => pbf.writeDoubleField(3, value), value);
    pbf.writeVarintField(5, EXTENT);
  };
  pbf.writeMessage(3, writeLayer, features);
  return pbf.finish().slice();
}
