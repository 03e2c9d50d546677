import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seededRandom } from '@wisecrack/random/random';
import type { Vocabulary } from '@wisecrack/rating/tokenizer';
import { afterAll, describe, expect, it } from 'vitest';
import { calibrateFlags, calibrateScore } from './calibrate.ts';
import { CORPORA } from './corpora.ts';
import type { Example, Labels, Split } from './example.ts';
import { labelKey, readModelLabels, withModelLabels } from './model-labels.ts';
import { readOwnData } from './own-data.ts';
import { withoutLeaks } from './public-data.ts';
import { restyled } from './restyle.ts';
import { cutVocabulary } from './vocabulary.ts';
import { writtenExamples } from './written.ts';

const folder = mkdtempSync(join(tmpdir(), 'rating-data-'));
afterAll(() => rmSync(folder, { recursive: true }));

function own(content: string) {
  writeFileSync(join(folder, 'own.csv'), content);
  return readOwnData(join(folder, 'own.csv'));
}

const example = (text: string, split: Split = 'train'): Example => ({
  text,
  split,
  source: '',
  labels: {},
  repeats: 1,
  copies: 0,
});

describe("a user's CSV", () => {
  it('is read with the names and values that people use', async () => {
    const rows = await own(
      'Joke;Funny?;Rating;Mechanism;Targets;Offensive;Language\nuno;Sí;3,5;Word-play;"Men; LGBT";no;Español\ntwo;FALSE;;;;;en-GB\n3;;;irony;;;',
    );
    expect(rows.map(({ language, labels }) => ({ language, ...labels }))).toEqual([
      { language: 'es', humor: 1, funniness: 3.5, mechanism: 'wordplay', targets: ['men', 'lgbt'], offensive: 0 },
      { language: 'en', humor: 0 },
      { mechanism: 'irony', targets: [] },
    ]);
  });

  it.each([
    ['text,notes\na,b', 'no column of labels'],
    ['text,funniness\na,7', 'Line 2, column "funniness": found "7"'],
    ['text,mechanism\na,slapstick', 'expected absurd, analogy'],
    ['text,is_humor\n,1', 'Line 2, column "text"'],
    ['text,is_humor,language\na,1,French', 'expected en or es'],
  ])('is refused with its cause: %j', async (content, message) => {
    await expect(own(content)).rejects.toThrow(message);
  });
});

describe('splits', () => {
  it('keep every test and validation text out of training, however it is typed', () => {
    const examples = [example('¡Qué  risa!'), example('b'), example('B.'), example('c'), example('que risa', 'test')];
    expect(withoutLeaks([...examples, example('C', 'validation')]).map(({ text }) => text)).toEqual(['b', 'C']);
  });

  it('never train on HateCheck or on the everyday sources that are scored', () => {
    const held = CORPORA.filter(({ role }) => role).map(({ file }) => file);
    for (const name of ['hatecheck', 'clinc150', 'requests_es', 'reuters', 'ta1c']) expect(held.join()).toContain(name);
  });
});

describe('model labels', () => {
  const model = { funniness: 3, mechanism: 'irony', targets: ['men'], offense: 1.4 } satisfies Labels;
  const all = new Map([[labelKey('¡Qué risa!'), model]]);

  it("fill gaps, are averaged with people's scores, and give way to their classes", () => {
    const labels = { humor: 1, funniness: 2, mechanism: 'parody', targets: [] } satisfies Labels;
    expect(withModelLabels(example('que risa'), all).labels).toEqual({ ...model, offensive: 0.5 });
    expect(withModelLabels({ ...example('que risa'), labels }, all).labels).toEqual({
      ...labels,
      funniness: 2.5,
      offense: 1.4,
      offensive: 0.5,
    });
  });

  it.each(['validation', 'test'] as const)('never reach a %s text', (split) => {
    expect(withModelLabels(example('que risa', split), all).labels).toEqual({});
  });

  it('ship in a file that reads whole', async () => {
    expect((await readModelLabels()).size).toBeGreaterThan(20_000);
  });
});

describe('written examples', () => {
  it('expand fully, on both sides of the line in both languages, and restyle only for training', async () => {
    const { next } = seededRandom(1);
    const examples = await writtenExamples(folder, { written: 5, posts: 300 }, next);
    const frames = examples.filter(({ source }) => /^written\/(en|es)$/.test(source));
    expect(frames.filter(({ text }) => /[{}()|~]| {2}/.test(text))).toEqual([]);
    const kinds = new Set(frames.map(({ language, split, labels }) => `${language} ${split} ${labels.offensive}`));
    expect(kinds.size).toBe(8);
    expect(new Set(restyled(examples, next).map(({ split }) => split))).toEqual(new Set(['train']));
  });

  it('have real line breaks, and model labels for the jokes among the posts', async () => {
    const [examples, labels] = [
      await writtenExamples(folder, { written: 5, posts: 300 }, seededRandom(1).next),
      await readModelLabels(),
    ];
    expect(examples.filter(({ text }) => text.includes('\\n'))).toEqual([]);
    const dialogues = examples.filter(({ text, labels }) => text.includes('\n') && labels.humor === 1);
    expect(dialogues.length).toBeGreaterThan(0);
    expect(dialogues.filter(({ text }) => !labels.has(labelKey(text)))).toEqual([]);
  });
});

describe('cutVocabulary', () => {
  it('keeps special tokens, letters and the most used pieces, in order', () => {
    const whole: Vocabulary = ['<s>', '<pad>', '</s>', '<unk>', '▁chat', '▁dog', '▁cat', 'z'].map((piece) => [
      piece,
      -1,
    ]);
    const cut = cutVocabulary(whole, [example('Cat cat dog')], 6);
    expect(cut.map(([piece]) => piece)).toEqual(['<s>', '<pad>', '</s>', '<unk>', '▁cat', 'z']);
  });
});

describe('calibration', () => {
  const values = Array.from({ length: 200 }, (_, index) => index / 20 - 5);

  it('finds the threshold and the line', () => {
    expect(calibrateFlags(values.map((logit) => [Number(logit >= 1), logit]))!.shift).toBeCloseTo(-1, 0);
    expect(calibrateScore(values.map((value) => [value / 2 + 1, value]))).toEqual({
      slope: expect.closeTo(0.5),
      shift: expect.closeTo(1),
    });
  });

  it('leaves a head alone when validation is too small to judge by', () => {
    expect([
      calibrateFlags([
        [1, -2],
        [0, -3],
      ]),
      calibrateScore([
        [1, 2],
        [2, 4],
      ]),
    ]).toEqual([undefined, undefined]);
  });
});
