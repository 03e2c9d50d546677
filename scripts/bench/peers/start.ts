import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { startRuntime } from '@wisecrack/local/runtime';
import { buildSync } from 'esbuild';
import { workerdPid } from '../support/processes.ts';

export interface Peer {
  url: string;
  pid: number | undefined;
  stop(): unknown;
}

/** A Worker from this folder, in a workerd of its own and, like the API, with nothing in front of it. */
export async function startWorker(file: string): Promise<Peer> {
  const entryPoints = [join(import.meta.dirname, file)];
  const script = buildSync({ entryPoints, bundle: true, format: 'esm', write: false }).outputFiles[0]?.text ?? '';
  const unsafeDirectSockets = [{ host: '127.0.0.1' }];
  const worker = { name: 'peer', modules: true, script, compatibilityDate: '2026-12-01', unsafeDirectSockets };
  const miniflare = startRuntime({ workers: [worker] });
  const { origin: url } = await miniflare.unsafeGetDirectURL(worker.name);
  return { url, pid: workerdPid(), stop: () => miniflare.dispose() };
}

export async function startExpress(): Promise<Peer> {
  const child = fork(join(import.meta.dirname, 'express-jokes.ts'));
  const [port] = await once(child, 'message');
  return { url: `http://127.0.0.1:${port}`, pid: child.pid, stop: () => child.disconnect() };
}
