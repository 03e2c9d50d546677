import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Miniflare, V4WorkerOptions } from 'miniflare';
import { readBundle } from './bundles.ts';
import { keepCron } from './cron.ts';
import { type LocalDatabase, prepareDatabase } from './database.ts';
import { installModels } from './models.ts';
import { startRuntime } from './runtime.ts';

export interface ServerOptions {
  /** The folder that holds D1, R2 and the Durable Objects. */
  state: string;
  /** By default, any free one. */
  port?: number;
  rateLimit?: boolean;
  /** Whether cron triggers fire. */
  cron?: boolean;
  /** Secrets and switches for the API, such as ADMIN_TOKEN. */
  bindings?: Record<string, string>;
  /** Takes each line that the Workers log. By default they are dropped. */
  onLog?: (line: string) => void;
  /** Changes the Workers before they start, so that a test can fake or break a binding. The API is the first. */
  adjust?: (workers: V4WorkerOptions[]) => V4WorkerOptions[];
}

export interface Server {
  /** The origin, without a final slash. */
  url: string;
  miniflare: Miniflare;
  database: LocalDatabase;
  stop(): Promise<void>;
}

/** The secret that belongs with a state folder, made on first use. */
export function signingSecret(state: string): string {
  const path = join(state, 'signing-secret');
  if (!existsSync(path)) writeFileSync(path, randomBytes(32).toString('base64url'), { mode: 0o600 });
  return readFileSync(path, 'utf8');
}

/**
 * Serves all of Wisecrack on 127.0.0.1, in workerd, from the bundles that `build()` wrote.
 * @example
 * const { url, stop } = await startServer({ state: 'state' });
 */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { port = 0, rateLimit = true, cron = true, onLog, adjust = (workers) => workers } = options;
  const state = resolve(options.state);
  mkdirSync(state, { recursive: true });

  const [api, rating, caption] = [readBundle('api'), readBundle('rating'), readBundle('caption')];
  // The server listens on loopback only, so that is every client's true address.
  const bindings = {
    CLIENT_ADDRESS: '127.0.0.1',
    SIGNING_SECRET: signingSecret(state),
    ...(!rateLimit && { RATE_LIMIT: 'off' }),
  };
  const front = {
    ...api.options,
    bindings: { ...api.options.bindings, ...bindings, ...options.bindings },
    unsafeDirectSockets: [{ host: '127.0.0.1', port, entrypoint: 'Local' }],
  };
  const miniflare = startRuntime({
    host: '127.0.0.1',
    port: 0,
    // Where wrangler's --persist-to looks, so that its commands work on the same folder.
    resourcePersistencePath: join(state, 'v3'),
    handleStructuredLogs: ({ message }) => onLog?.(message),
    workers: adjust([front, rating.options, caption.options]),
  });

  try {
    const { origin: url } = await miniflare.unsafeGetDirectURL(front.name, 'Local');
    const database = await miniflare.getD1Database('DB');
    await prepareDatabase(database);
    await installModels(await miniflare.getR2Bucket('MODELS', rating.options.name));
    const stopCron = keepCron(miniflare, cron ? api.crons : []);
    const stop = (): Promise<void> => {
      stopCron();
      return miniflare.dispose();
    };
    return { url, miniflare, database, stop };
  } catch (error) {
    await miniflare.dispose().catch(() => {});
    throw error;
  }
}
