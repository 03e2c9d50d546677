import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { VECTOR_SIZE } from '@wisecrack/caption/encoder';
import { SIDE } from '@wisecrack/caption/picture/pixels';
import { SHRINK_TO_SIDE } from '@wisecrack/contract/caption-limits';
import { readRelease, sealFolder } from '@wisecrack/inference/node/folder';
import { ROOT } from '@wisecrack/local/paths';
import type { Server } from '@wisecrack/local/server';
import { runPython } from '@wisecrack/training/python';
import sharp from 'sharp';
import { memoryMb } from './support/processes.ts';
import { type Row, times } from './support/row.ts';
import { besidePeer } from './support/servers.ts';
import { timeCalls, timeInTurns } from './support/timing.ts';

const SHIPPED = join(ROOT, 'models', 'caption');
const WARM_UPS = 10;
/** About one of the peer's calls. */
const TURN_MS = 700;

/** A JPEG with about a photo's density of detail: under a byte for each pixel. */
function grainyJpeg(width: number, quality: number): Promise<Buffer> {
  const noise = { type: 'gaussian', mean: 128, sigma: 30 } as const;
  const create = { width, height: (width * 3) / 4, channels: 3, background: 'grey', noise } as const;
  return sharp({ create }).jpeg({ quality }).toBuffer();
}

/** Our model with an untrained ResNet-152 for its encoder. Making it needs the Python environment. */
async function peerFolder(): Promise<string> {
  const { version, files } = await readRelease(SHIPPED);
  const folder = join(ROOT, '.cache', `resnet-152-${version}`);
  if (existsSync(join(folder, 'model.json'))) return folder;
  await cp(SHIPPED, folder, { recursive: true, filter: (path) => !path.endsWith('model.json') });
  await runPython('caption.peer', [folder, String(SIDE), String(VECTOR_SIZE)]);
  await sealFolder(folder, { name: 'caption', score: 0, files: Object.keys(files) });
  return folder;
}

let sent = 0;

function captioning({ url }: Server, body: Buffer, query = ''): () => Promise<void> {
  return async () => {
    // A different address each time, so that the limiter counts every request and refuses none.
    const headers = { 'CF-Connecting-IP': `10.2.${++sent >> 8}.${sent & 255}` };
    const response = await fetch(`${url}/v1/captions${query}`, {
      method: 'POST',
      headers,
      body: new Blob([body as BlobPart]),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`The benchmark got a ${response.status}: ${text}`);
  };
}

/** The peer is published to a second server, so both are timed through the same Workers, decoder and LSTM. */
export async function measure(): Promise<Row[]> {
  const [small, large] = [await grainyJpeg(SHRINK_TO_SIDE, 80), await grainyJpeg(4032, 96)];
  return besidePeer(await peerFolder(), async (server, peer) => {
    const { p50Ms } = await timeCalls(1, captioning(server, small));
    const rivals = {
      theirs: captioning(peer, small, '?model=njm'),
      default: captioning(server, small),
      njm: captioning(server, small, '?model=njm'),
      literal: captioning(server, small, '?model=literal'),
    };
    for (const call of Object.values(rivals)) await timeCalls(WARM_UPS, call);
    const { theirs, ...ours } = await timeInTurns(rivals, TURN_MS);
    const ten = await timeCalls(30, captioning(server, small, '?count=10'), 2);
    const photo = await timeCalls(8, captioning(server, large), 2);

    const served = { via: 'HTTP', peakMb: memoryMb(server.pid) };
    return [
      { work: 'Captions, cold isolate', via: 'HTTP', p50Ms },
      { work: 'Peer: ResNet-152 + LSTM on a small JPEG', via: 'HTTP', ...theirs, peakMb: memoryMb(peer.pid) },
      ...Object.entries(ours).map(([model, timing]) => ({
        work: `Captions for a small JPEG, ${model}`,
        ...served,
        ...timing,
        beside: times(theirs.p50Ms / timing.p50Ms, 'ResNet-152 + LSTM'),
      })),
      { work: '10 captions for a small JPEG', ...served, ...ten },
      { work: `Captions for a 12-megapixel, ${Math.round(large.length / 1e6)} MB JPEG`, ...served, ...photo },
    ];
  });
}
