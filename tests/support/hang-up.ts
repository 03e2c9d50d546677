import { once } from 'node:events';
import { connect } from 'node:net';
import type { Part, Switchboard } from './switchboard.ts';

interface HangUp {
  /** What the request is kept waiting for. */
  part: Part;
  url: URL;
  /** Makes it a POST. */
  body?: Buffer;
  /** Runs while the request is waiting, before the reset. */
  meanwhile?(): void;
}

/** Sends a request, and resets its connection while the server waits for a part. */
export async function hangUp(switchboard: Switchboard, { part, url, body, meanwhile }: HangUp): Promise<void> {
  const { reached, release } = switchboard.hold(part);
  const socket = connect(Number(url.port), url.hostname);
  socket.write(`${body ? 'POST' : 'GET'} ${url.pathname} HTTP/1.1\r\nHost: localhost\r\n`);
  socket.write(`Content-Type: application/json\r\nContent-Length: ${body?.length ?? 0}\r\n\r\n`);
  socket.write(body ?? '');
  await reached;
  meanwhile?.();
  await once(socket.resetAndDestroy(), 'close');
  // This route waits for no part, and by its answer the server has heard of the reset.
  await fetch(new URL('/v1/voters', url), { method: 'POST' });
  release();
}
