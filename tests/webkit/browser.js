// WebKitGTK on a display of its own, with a profile of its own.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { Builder } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

/** Starts it, and has the test's `context` end it. Downloads land in `folder`. */
export async function startWebKit(context) {
  const folder = await mkdtemp(join(tmpdir(), 'astragal-webkit-'));
  const display = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1280x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const [number] = await once(display.stdio[3], 'data');
  const port = await findFreePort('127.0.0.1');
  const env = { PATH: process.env.PATH, HOME: folder, DISPLAY: `:${String(number).trim()}`, LANG: 'C.UTF-8' };
  const server = spawn(process.env.WEBKIT_DRIVER, [`--port=${port}`], { env, stdio: 'ignore' });
  const started = waitForServer(`http://127.0.0.1:${port}`, 30_000).then(() =>
    new Builder()
      .usingServer(`http://127.0.0.1:${port}`)
      .withCapabilities({ browserName: 'MiniBrowser' })
      .build(),
  );
  context.after(async () => {
    await started.then((driver) => driver.quit()).catch(() => {});
    server.kill();
    display.kill();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  return { driver: await started, folder };
}
