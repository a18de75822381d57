/** Lays `patch` over `base`. A key that is `null` or `undefined` in the patch is dropped. */
export function mergeKeys(base: object, patch: object): Record<string, unknown> {
  const entries = Object.entries({ ...base, ...patch });
  return Object.fromEntries(entries.filter(([, value]) => value != null));
}
