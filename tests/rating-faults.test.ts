import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileKey } from '@wisecrack/inference/manifest';
import { readRelease, sealFolder } from '@wisecrack/inference/node/folder';
import { publish, rollback } from '@wisecrack/inference/node/publish';
import { ROOT } from '@wisecrack/local/paths';
import { startScratchServer } from '@wisecrack/local/scratch-server';
import { MODEL_FILES } from '@wisecrack/rating/rater';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { hangUp } from './support/hang-up.ts';
import { postRatings, rate } from './support/ratings.ts';
import { Switchboard } from './support/switchboard.ts';

const SHIPPED = join(ROOT, 'models/rating');
const shipped = await readRelease(SHIPPED);
const request = { texts: ['I used to be a banker, but I lost interest.'] };

let server: Awaited<ReturnType<typeof startScratchServer>>;
const switchboard = new Switchboard();
beforeEach(async () => {
  server = await startScratchServer({ adjust: switchboard.adjust });
});
afterEach(() => server.stop());

const bucket = () => server.miniflare.getR2Bucket('MODELS', 'wisecrack-rating');

describe('the rating Worker', () => {
  it('survives its first caller hanging up during the load', async () => {
    const body = Buffer.from(JSON.stringify(request));
    await hangUp(switchboard, { part: 'R2', url: new URL('/v1/ratings', server.url), body });
    expect((await rate(server.url, request)).model).toBe(shipped.version);
  });

  it('answers 503 while its weights are corrupt, and recovers by itself', async () => {
    await (await bucket()).put(fileKey('rating', shipped.files['encoder.bin']!), 'truncated');
    const response = await postRatings(server.url, request);
    expect([response.status, response.headers.has('Retry-After')]).toEqual([503, true]);
    expect(await response.json()).toMatchObject({ detail: expect.stringContaining('corrupt') });
    expect((await fetch(`${server.url}/v1/jokes?topic=coffee`)).status).toBe(200);

    await publish(await bucket(), SHIPPED);
    expect((await rate(server.url, request)).model).toBe(shipped.version);
  });

  it('fails no request while a model is published and rolled back', async () => {
    const folder = join(server.state, 'successor');
    cpSync(SHIPPED, folder, { recursive: true });
    appendFileSync(join(folder, 'heads.json'), '\n');
    const successor = await sealFolder(folder, { ...shipped, score: shipped.score + 0.01, files: MODEL_FILES });
    const { ratings } = await rate(server.url, request);

    const askUntil = (version: string) =>
      Promise.all(
        [1, 3, 10].map(async (count) => {
          for (let model = ''; model !== version; await setTimeout(500)) {
            const answer = await rate(server.url, { texts: Array(count).fill(request.texts[0]) });
            expect(answer.ratings.at(-1)).toEqual(ratings[0]);
            model = answer.model;
          }
        }),
      );
    expect(successor.version).not.toBe(shipped.version);
    await Promise.all([askUntil(successor.version), publish(await bucket(), folder)]);
    await Promise.all([askUntil(shipped.version), rollback(await bucket(), 'rating')]);
  });

  it('sheds load past its capacity with 503 and Retry-After, and then serves again', async () => {
    // Long for the queue, which counts characters, but quick for the encoder, which skips spaces.
    const heavy = { texts: Array(30).fill('hello'.padEnd(2000)) };
    const { release } = switchboard.hold('R2');
    const sent = Array.from({ length: 8 }, () => postRatings(server.url, heavy));
    // While the model cannot load, only a refusal can come back.
    await Promise.race(sent);
    release();
    const responses = await Promise.all(sent);
    expect([...new Set(responses.map(({ status }) => status))].sort()).toEqual([200, 503]);
    expect(responses.find(({ status }) => status === 503)!.headers.has('Retry-After')).toBe(true);
    await rate(server.url, heavy);
  });
});
