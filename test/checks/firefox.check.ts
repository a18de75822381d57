// Needs `firefox-esr`, and `xvfb-run` for a display, without which Firefox gives no WebGL2.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, Picture, test } from '../harness/index.ts';
import { smokeScene } from '../harness/smoke-scene.ts';

/** Sends whatever Firefox asks of other hosts to the test's own server, which refuses it. */
const preferences = (port: number) => ({
  'webgl.force-enabled': true,
  'network.dns.disabled': true,
  'network.proxy.type': 1,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
});

const pageOf = (
  options: object,
) => `<!doctype html><meta charset="utf-8"><body><script type="module">
  import { Map } from '/alpenglow/alpenglow.js';
  const errors = [];
  const report = (picture) => fetch('/report', { method: 'POST', body: JSON.stringify({ errors, picture }) });
  addEventListener('error', ({ message }) => report(void errors.push(message)));
  const { size, ...options } = ${JSON.stringify(options)};
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = 'width:' + size[0] + 'px;height:' + size[1] + 'px';
  const map = new Map({ container, pixelRatio: 1, ...options });
  map.on('error', ({ error }) => errors.push(error.message));
  map.once('idle', () => report(map.getCanvas().toDataURL()));
</script>`;

test('Firefox draws what Chromium does', async ({ site, open, annotate }) => {
  const scene = smokeScene(site);
  const expected = await (await open(scene)).picture();
  const report = Promise.withResolvers<{ errors: string[]; picture: string }>();
  site.mount('report', (request, response) =>
    report.resolve(json(request).finally(() => response.end()) as never),
  );
  const url = site.mount('smoke', (_, response) => {
    response.setHeader('content-type', 'text/html').end(pageOf(scene));
  });

  using profile = mkdtempDisposableSync(path.join(tmpdir(), 'alpenglow-'));
  const lines = Object.entries(preferences(Number(new URL(url).port))).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`,
  );
  writeFileSync(path.join(profile.path, 'user.js'), lines.join(''));
  const args = ['-a', 'firefox-esr', '--profile', profile.path, '--no-remote', url];
  const firefox = spawn('xvfb-run', args, { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(firefox.on('error', report.reject), 'close');
  const timer = setTimeout(() => report.reject(new Error('Firefox sent no picture.')), 90_000);
  const { errors, picture } = await report.promise.finally(async () => {
    clearTimeout(timer);
    if (firefox.pid) process.kill(-firefox.pid, 'SIGKILL');
    await closed;
  });
  expect(errors).toEqual([]);
  const share = new Picture(Buffer.from(picture.split(',')[1], 'base64'))
    .save('firefox')
    .differingShare(expected);
  await annotate(`${(100 * share).toFixed(1)}% of blocks differ`);
  expect(share).toBeLessThan(0.08);
});
