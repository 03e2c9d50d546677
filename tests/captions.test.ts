import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDecentDescription, isDecentJoke } from '@wisecrack/caption/decency';
import { drawing, orientedJpeg } from '@wisecrack/caption/picture/testing';
import { CAPTION_MODELS } from '@wisecrack/contract/caption-limits';
import { Captions } from '@wisecrack/contract/captions';
import { readRelease, sealFolder } from '@wisecrack/inference/node/folder';
import { publish, rollback } from '@wisecrack/inference/node/publish';
import { ROOT } from '@wisecrack/local/paths';
import { startScratchServer } from '@wisecrack/local/scratch-server';
import sharp from 'sharp';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { hangUp } from './support/hang-up.ts';
import { Switchboard } from './support/switchboard.ts';

const SHIPPED = join(ROOT, 'models/caption');
const switchboard = new Switchboard();
const server = await startScratchServer({ bindings: { ADMIN_TOKEN: 'secret' }, adjust: switchboard.adjust });
afterAll(() => server.stop());

const post = (body: unknown, query = '', headers = {}) =>
  fetch(`${server.url}/v1/captions?${query}`, { method: 'POST', body, headers, duplex: 'half' } as RequestInit);
async function caption(body: unknown, query = '', headers = {}) {
  const response = await post(body, query, headers);
  expect(response.status, await response.clone().text()).toBe(200);
  return Captions.parse(await response.json());
}
const vote = (id: string, stars: number, address = '10.0.0.1') =>
  fetch(`${server.url}/v1/captions/${id}/votes`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', 'CF-Connecting-IP': address },
    body: JSON.stringify({ stars }),
  });

const svg = (content: string) =>
  sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">${content}</svg>`));
/** On a transparent ground, whose hidden colour is black. */
const pie = () =>
  svg(`<circle cx="200" cy="200" r="150" fill="#36c"/><path d="M200 200V50A150 150 0 0 1 350 200z" fill="#d32"/>
    <path d="M200 200H350A150 150 0 0 1 200 350z" fill="#f90"/><path d="M200 200V350A150 150 0 0 1 94 306z" fill="#192"/>`);
const opaquePie = () => pie().flatten({ background: 'white' });
const jpeg = await opaquePie().jpeg().toBuffer();

it('still answers others when its first caller hangs up while the model loads', async () => {
  await hangUp(switchboard, { part: 'R2', url: new URL('/v1/captions', server.url), body: jpeg });
  expect((await caption(jpeg)).scene).toBe('a pie chart');
});

describe('pictures', () => {
  it.each(
    Object.entries({
      'progressive JPEG': opaquePie().jpeg({ progressive: true }),
      'greyscale JPEG': opaquePie().toColourspace('b-w').jpeg(),
      'CMYK JPEG': opaquePie().toColourspace('cmyk').jpeg(),
      '12-megapixel JPEG': opaquePie().resize(4032, 3024, { fit: 'contain', background: 'white' }).jpeg(),
      'PNG with alpha': pie().png(),
      'palette PNG': pie().png({ palette: true }),
      '16-bit PNG': pie().toColourspace('rgb16').png(),
      WebP: pie().webp(),
      GIF: pie().gif(),
      AVIF: pie().avif({ effort: 0 }),
    }),
  )('recognises one sent as %s', async (_, picture) => {
    expect((await caption(await picture.toBuffer())).scene).toBe('a pie chart');
  });

  it.each([240, 900])('sees the same in all eight orientations, %i pixels wide', async (width) => {
    const scenes = new Set<string>();
    for (let orientation = 1; orientation <= 8; orientation++) {
      scenes.add((await caption(await orientedJpeg(orientation, width))).scene);
    }
    expect(scenes.size).toBe(1);
  });

  it('takes a 1x1, transparency as white, and a panorama', async () => {
    const flat = (background: string, side: number) =>
      sharp({ create: { width: side, height: side, channels: 4, background } });
    expect((await caption(await flat('white', 1).jpeg().toBuffer())).scene).toBe('a blank picture');
    expect(await caption(await flat('#0000', 1).png().toBuffer(), 'seed=1')).toEqual(
      await caption(await flat('white', 9).png().toBuffer(), 'seed=1'),
    );
    expect(
      (await caption(await drawing().resize(12_000, 600, { fit: 'fill' }).jpeg().toBuffer())).captions,
    ).toHaveLength(3);
  });

  it('gives one answer however the picture is sent', async () => {
    const form = new FormData();
    form.set('image', new Blob([jpeg]), 'café.png');
    const expected = await caption(jpeg, 'seed=1');
    expect(await caption(form, 'seed=1')).toEqual(expected);
    expect(await caption(new Blob([jpeg]).stream(), 'seed=1')).toEqual(expected);
    for (const type of [
      'image/png',
      'text/plain',
      'application/json',
      'application/x-www-form-urlencoded',
      'multipart/form-data',
    ]) {
      expect(await caption(jpeg, 'seed=1', { 'Content-Type': type })).toEqual(expected);
    }
  });

  it('names what is wrong with one that it refuses', async () => {
    const png = await pie().png().toBuffer();
    const heic = await pie().avif({ effort: 0 }).toBuffer();
    heic.write('heic', 8);
    const refusals: [unknown, number, string][] = [
      [null, 400, 'empty'],
      [jpeg.subarray(0, -100), 400, 'truncated'],
      [Buffer.from(png).fill(7, png.indexOf('IDAT') + 4, png.indexOf('IDAT') + 500), 400, 'damaged'],
      ['https://example.com/cat.jpg', 415, 'fetches no URL'],
      [heic.fill(0, heic.indexOf('mdat') + 4), 415, 'HEIC'],
      [await drawing().resize(12_001, 10, { fit: 'fill' }).png().toBuffer(), 413, '12001 by 10'],
      [Buffer.concat([jpeg], 20_000_001), 413, '20 MB'],
    ];
    for (const [body, status, cause] of refusals) {
      expect(await (await post(body)).json()).toMatchObject({ status, detail: expect.stringContaining(cause) });
    }
  });
});

describe.each(CAPTION_MODELS)('the %s model', (model) => {
  it('gives ten different, decent captions, best first, that can each be voted on', async () => {
    const { captions } = await caption(await drawing().jpeg().toBuffer(), `model=${model}&count=10&seed=1`);
    const scores = captions.map(({ score }) => score);
    expect(new Set(captions.map(({ text }) => text)).size).toBe(10);
    expect(scores).toEqual(scores.toSorted((first, second) => second - first));
    for (const { id, text, source } of captions) {
      if (source === 'generated')
        expect((model === 'literal' ? isDecentDescription : isDecentJoke)(text), text).toBe(true);
      expect(await (await vote(id, 2)).json()).toMatchObject({ id, meanStars: 2 });
    }
  });

  it('repeats a seeded answer, alone or in company', async () => {
    const ask = () => caption(jpeg, `model=${model}&seed=7`);
    const [alone, company] = [await ask(), await Promise.all([ask(), ask(), ask()])];
    expect(company).toEqual([alone, alone, alone]);
  });
});

it('moves a caption by its votes unless there is a seed, and drops it when it is blocked', async () => {
  const block = (id: string) =>
    fetch(`${server.url}/v1/admin/blocks/${id}`, { method: 'PUT', headers: { Authorization: 'Bearer secret' } });
  const seeded = await caption(jpeg, 'count=10&seed=2');
  const [loved, ...others] = seeded.captions.toReversed().map(({ id }) => id);
  const votes = Array.from({ length: 12 }, (_, voter) => [
    vote(loved!, 3, `10.1.0.${voter}`),
    ...others.map((id) => vote(id, 0, `10.1.0.${voter}`)),
  ]);
  await Promise.all(votes.flat());
  // Any block makes this isolate read its tallies again, which otherwise takes up to 30 s.
  await block('word/aardvark');
  const idsNow = async () => (await caption(jpeg)).captions.map(({ id }) => id);
  expect(await idsNow()).toContain(loved);
  expect(await caption(jpeg, 'count=10&seed=2')).toEqual(seeded);
  expect((await block(`caption/${loved}`)).ok).toBe(true);
  expect(await idsNow()).not.toContain(loved);
  expect((await vote(loved!, 3)).status).toBe(410);
});

it('sheds what it has no room for, and recovers', async ({ onTestFinished }) => {
  const cold = await startScratchServer({ adjust: switchboard.adjust });
  onTestFinished(cold.stop);
  const send = async (): Promise<string> => {
    const response = await fetch(`${cold.url}/v1/captions`, { method: 'POST', body: jpeg } as RequestInit);
    await response.text();
    return `${response.status} ${response.headers.has('Retry-After')}`;
  };
  const { release } = switchboard.hold('R2');
  const sent = Array.from({ length: 36 }, send);
  // While the model cannot load, only a refusal can come back.
  await Promise.race(sent);
  release();
  expect(new Set(await Promise.all(sent))).toEqual(new Set(['200 false', '503 true']));
  expect(await send()).toBe('200 false');
});

it('takes up a published model and a rollback without failing a request', async () => {
  const { version, files, ...about } = await readRelease(SHIPPED);
  const folder = join(server.state, 'next');
  cpSync(SHIPPED, folder, { recursive: true });
  writeFileSync(
    join(folder, 'bank.json'),
    readFileSync(join(SHIPPED, 'bank.json'), 'utf8').replace('"a pie chart"', '"a pie"'),
  );
  const next = await sealFolder(folder, { ...about, files: Object.keys(files) });
  const bucket = await server.miniflare.getR2Bucket('MODELS', 'wisecrack-caption');
  const statuses = new Set<number>();
  const reaches = (expected: object) =>
    vi.waitFor(
      async () => {
        const responses = await Promise.all([post(jpeg), post(jpeg), post(jpeg)]);
        for (const { status } of responses) statuses.add(status);
        expect(await Promise.all(responses.map((response) => response.json()))).toMatchObject(Array(3).fill(expected));
      },
      { timeout: 50_000, interval: 1000 },
    );
  await publish(bucket, folder);
  await reaches({ model: next.version, scene: 'a pie' });
  await rollback(bucket, 'caption');
  await reaches({ model: version, scene: 'a pie chart' });
  expect(statuses).toEqual(new Set([200]));
});
