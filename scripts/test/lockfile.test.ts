import { expect, test } from 'vitest';
import lockfile from '../../package-lock.json' with { type: 'json' };

test('the lockfile holds no registry address, so it installs from any registry', () => {
  const entries = Object.values(lockfile.packages);
  expect(entries.length).toBeGreaterThan(100);
  expect(entries.filter((entry) => 'resolved' in entry && !('link' in entry))).toEqual([]);
});
