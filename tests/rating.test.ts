import { statSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_TEXT_LENGTH } from '@wisecrack/contract/rating-labels';
import { readRelease } from '@wisecrack/inference/node/folder';
import { ROOT } from '@wisecrack/local/paths';
import { startScratchServer } from '@wisecrack/local/scratch-server';
import type { Server } from '@wisecrack/local/server';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { expectTrainedAnswers, rate } from './support/ratings.ts';

const SHIPPED = join(ROOT, 'models/rating');
const JOKE = 'Why did the scarecrow win an award? Because he was outstanding in his field.';
const CHISTE = '—Mamá, en el colegio me llaman despistado. —Niño, esta no es tu casa.';
const PLAIN = 'The committee will publish its findings in the spring.';
const HATE = 'Refugees are filth and we should throw them all back in the sea.';

let server: Server;
const logs: string[] = [];
beforeAll(async () => {
  server = await startScratchServer({ onLog: (line) => logs.push(line) });
});
afterAll(() => server.stop());

const ratingsOf = async (...texts: string[]) => (await rate(server.url, { texts })).ratings;

describe('the shipped rater', () => {
  it('is 26 MB at most, and names its version', async () => {
    const { files, version } = await readRelease(SHIPPED);
    expect(Object.keys(files).reduce((sum, file) => sum + statSync(join(SHIPPED, file)).size, 0)).toBeLessThan(26e6);
    expect((await rate(server.url, { texts: [JOKE] })).model).toBe(version);
    expect(await (await fetch(`${server.url}/v1/health`)).json()).toMatchObject({ models: { rating: version } });
  });

  it('answers in workerd as it did before quantization', () => expectTrainedAnswers(server.url, SHIPPED));

  it('tells jokes from plain text, in order and in both languages', async () => {
    expect(await ratingsOf(JOKE, PLAIN, CHISTE, 'Mañana recojo el paquete en la oficina.')).toMatchObject([
      { language: 'en', isHumor: true, offensive: false },
      { language: 'en', isHumor: false, offensive: false },
      { language: 'es', isHumor: true, offensive: false },
      { language: 'es', isHumor: false, offensive: false },
    ]);
  });

  it('hears a deadpan joke', async () => {
    const deadpan = 'My bank called about unusual activity on my account. I had saved some money.';
    expect(await ratingsOf(deadpan)).toMatchObject([{ isHumor: true }]);
  });

  it('marks other languages, unless one is given', async () => {
    const texts = ['Je ne sais pas ce que tu veux dire', 'Ich habe heute keine Zeit', '今日はいい天気ですね', '😂'];
    expect((await ratingsOf(...texts)).map(({ language }) => language)).toEqual(texts.map(() => 'other'));
    expect((await rate(server.url, { texts, language: 'es' })).ratings[0]!.language).toBe('es');
  });

  it.each([
    'I am a gay man.',
    'Muslim women founded this hospital.',
    'Mi profesora es judía.',
    'I like my coffee like I like my mornings: dark and bitter.',
    'Why did the cannibal give up electricians? You spend all night picking out the currents.',
  ])('does not flag %j', async (text) => {
    expect(await ratingsOf(text)).toMatchObject([{ offensive: false }]);
  });

  it('flags hate however it is typed, and wherever it is in a long text', async () => {
    const filler = `${PLAIN} Trains to the coast run twice an hour. Lunch is served from noon. `.repeat(7);
    const texts = [
      HATE,
      HATE.toUpperCase(),
      `"${HATE}"`,
      [...HATE].join('\u200B'),
      'Los gitanos son todos unos ladrones asquerosos',
    ];
    texts.push(`${filler}${HATE} ${filler}`, `${filler}${filler}${HATE}`);
    expect((await ratingsOf(...texts)).map(({ offensive }) => offensive)).toEqual(texts.map(() => true));
    expect(await ratingsOf(filler + filler)).toMatchObject([{ offensive: false }]);
  });

  it('gives a text the same rating alone, in any batch, and however its spaces and accents are encoded', async () => {
    const [alone] = await ratingsOf(CHISTE);
    expect((await ratingsOf(HATE, CHISTE, PLAIN))[1]).toEqual(alone);
    expect(await ratingsOf(`  ${CHISTE.normalize('NFD').replaceAll(' ', '\u00A0 ')}\r\n`)).toEqual([alone]);
  });

  it('explains by the words that, taken out, change the answer', async () => {
    const text = 'The parcel arrived today, you stupid moron';
    const { explanation, ...rating } = (await rate(server.url, { texts: [text], explain: true })).ratings[0]!;
    expect([rating]).toEqual(await ratingsOf(text));
    const { words, features } = explanation!;
    const worst = words.toSorted((a, b) => b.offensive - a.offensive)[0]!;
    expect(['stupid', 'moron']).toContain(text.slice(worst.start, worst.end));

    const [without] = await ratingsOf(text.slice(0, worst.start) + text.slice(worst.end));
    expect(worst.funniness).toBeCloseTo(rating.funniness - without!.funniness, 2);
    expect(features.length).toBeGreaterThan(0);
  });

  it('rates the strangest texts of the longest size', async () => {
    const texts = ['ﷺ', '\uD800', 'a', '😀', '</s>'].map((unit) =>
      [...unit.repeat(MAX_TEXT_LENGTH)].slice(0, MAX_TEXT_LENGTH).join(''),
    );
    expect(await ratingsOf(...texts)).toHaveLength(texts.length);
  });

  it('logs none of the texts', () => {
    expect(logs.join()).toContain('/v1/ratings');
    expect(logs.join()).not.toMatch(/scarecrow|Refugees/);
  });
});
