/**
 * For apps and wrappers written for MapLibre. Right-to-left text is built in, and loads when first
 * needed, so this fetches nothing.
 */
export async function setRTLTextPlugin(_url: string, _lazy?: boolean): Promise<void> {}

/** Always `loaded`: right-to-left text needs no plugin. */
export function getRTLTextPluginStatus(): 'loaded' {
  return 'loaded';
}
