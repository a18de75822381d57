// The query holds the page, the data, the time and the controls. The map keeps its camera in the hash.

/** Browsers refuse more than about three changes of the address a second. */
const INTERVAL = 400;
const DATA_KEYS = ['data', 'style', 'terrain'];

const pending = new Map<string, string | undefined>();
let timer: ReturnType<typeof setTimeout> | undefined;

export const recall = (key: string): string | undefined =>
  new URLSearchParams(location.search).get(key) ?? undefined;

/** Puts a value in the address soon. `undefined` takes it out. */
export function remember(key: string, value: string | undefined): void {
  pending.set(key, value);
  timer ??= setTimeout(() => history.replaceState(null, '', takeAddress()), INTERVAL);
}

/** The address with all that has been remembered, which is then no longer pending. */
export function takeAddress(): URL {
  const url = withParameters(location.href, Object.fromEntries(pending));
  clearTimeout(timer);
  timer = undefined;
  pending.clear();
  return url;
}

export function withParameters(
  address: URL | string,
  values: Record<string, string | undefined>,
): URL {
  const url = new URL(address);
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) url.searchParams.delete(key);
    else url.searchParams.set(key, value);
  }
  return url;
}

/** A page as it first opens, on the data in use. */
export const addressOf = (page: string | undefined): URL =>
  withParameters(location.origin + location.pathname, {
    page,
    ...Object.fromEntries(DATA_KEYS.map((key) => [key, recall(key)])),
  });
