import type { Environment, EnvironmentPatch } from './environment.ts';
import { mergeKeys } from './merge-keys.ts';
import { parsePatch } from './parse-patch.ts';
import { isRecord } from './parsers.ts';

/**
 * Merges `patch` by key into a new environment. `null` resets a key, a group or everything.
 * Throws an error that names the key at fault, and never changes `current`.
 */
export function patchEnvironment(
  current: Environment,
  patch: EnvironmentPatch | null,
): Environment {
  if (patch === null) return {};
  const groups = parsePatch(patch, 'environment');
  const { sun } = groups;
  if (isRecord(sun)) {
    // The date wins over a direction beside it, so a resolved environment can be handed back.
    if (sun.date) sun.azimuth = sun.altitude = null;
    else if ((sun.azimuth ?? sun.altitude) != null) sun.date = null;
  }
  for (const [name, group] of Object.entries(groups)) {
    if (isRecord(group)) groups[name] = mergeKeys(current[name as keyof Environment] || {}, group);
  }
  return mergeKeys(current, groups);
}
