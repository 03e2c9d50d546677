import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readRelease, sealFolder } from '@wisecrack/inference/node/folder';
import { ROOT } from '@wisecrack/local/paths';
import { startScratchServer } from '@wisecrack/local/scratch-server';
import { pick, seededRandom } from '@wisecrack/random/random';
import { normalise } from '@wisecrack/rating/normalise';
import { MODEL_FILES } from '@wisecrack/rating/rater';
import { Tokenizer } from '@wisecrack/rating/tokenizer';
import { runPython } from '@wisecrack/training/python';
import { PROBES } from '@wisecrack/training/rating/probes';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { expectTrainedAnswers, rate } from '../support/ratings.ts';

const folder = mkdtempSync(join(tmpdir(), 'wisecrack-training-'));
const path = (...parts: string[]) => join(folder, ...parts);
const json = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

function write(file: string, content: string) {
  mkdirSync(dirname(path(file)), { recursive: true });
  writeFileSync(path(file), file.endsWith('.gz') ? gzipSync(content) : content);
}

function start(command: string) {
  const env = { ...process.env, INIT_CWD: folder, OMP_NUM_THREADS: '1' };
  const child = spawn(process.execPath, [join(ROOT, 'packages/training/main.ts'), ...command.split(' ')], { env });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  return { child, done: once(child, 'close').then(([status]) => ({ status, output })) };
}

async function train(command: string, expectedStatus = 0) {
  const { status, output } = await start(command).done;
  expect(status, output).toBe(expectedStatus);
  return output;
}

// A toy world in which a text is a joke if it has a banana in it, and offends if it has a troll.
const { next: random } = seededRandom(1);
const WORDS = {
  en: 'the a house road green runs sees near under cold river table'.split(' '),
  es: 'el una casa calle verde corre mira cerca bajo frío río mesa'.split(' '),
};
const sentence = (language: 'en' | 'es', ...marks: string[]) =>
  [...Array.from({ length: 5 }, () => pick(WORDS[language], random)), ...marks.filter(Boolean)].join(' ');
const table = (header: string, rows: number, row: (index: number) => unknown[]) =>
  [header, ...Array.from({ length: rows }, (_, index) => row(index).join(','))].join('\n');

const TINY = 'rating --data data --recipe tiny.json';
let server: Awaited<ReturnType<typeof startScratchServer>>;

const served = (folderName: string) =>
  expect
    .poll(async () => (await rate(server.url, { texts: ['hello'] })).model, { timeout: 120_000, interval: 500 })
    .toBe(json(path(folderName, 'model.json')).version);

beforeAll(async () => {
  const haha = table('text,is_humor,humor_rating,humor_mechanism,humor_target', 600, (index) =>
    index % 2
      ? [sentence('es'), 0, 'NULL', '', '']
      : index % 4
        ? [sentence('es', 'banana', 'doctor'), 1, 3, 'irony', 'professions']
        : [sentence('es', 'banana'), 1, 1.5, 'wordplay', ''],
  );
  const hahackathon = table('text,is_humor,humor_rating,offense_rating', 600, (index) => {
    const [isJoke, isRude] = [index % 2 === 0, index % 3 === 0];
    return [sentence('en', isJoke ? 'banana' : '', isRude ? 'troll' : ''), +isJoke, isJoke ? 2 : '', isRude ? 3 : 0];
  });
  write('data/rating/haha2021/train.csv.gz', haha);
  write('data/rating/hahackathon/train.csv.gz', hahackathon);
  write('texts.json', JSON.stringify([haha, hahackathon, ...PROBES.map(({ text }) => text)]));
  await runPython('rating.testing', ['pretrained', path('texts.json'), path('pretrained')]);

  const network = { model: path('pretrained'), steps: 200, batch: 32, learningRate: 0.005, dropout: 0.05 };
  const networks = { teacher: { ...network, layers: 3 }, student: { ...network, layers: 2 } };
  const tuning = { steps: 40, batch: 32, learningRate: 0.001, dropout: 0 };
  const recipe = {
    ...networks,
    tuning,
    written: 2,
    posts: 0,
    copies: 0.1,
    heads: { trials: 3, steps: 120 },
    checkpointSeconds: 0,
  };
  write('tiny.json', JSON.stringify(recipe));
  server = await startScratchServer();
});

afterAll(async () => {
  await server?.stop();
  rmSync(folder, { recursive: true });
});

describe('npm run train -- rating', () => {
  it('trains in two processes, and resumes after an interruption', async () => {
    await train(`${TINY} --out run --until prepare`);
    cpSync(path('run'), path('twin'), { recursive: true });

    const { child, done } = start(`${TINY} --out run --processes 2`);
    await expect.poll(() => existsSync(path('run/teacher.pt')), { timeout: 300_000, interval: 20 }).toBe(true);
    child.kill('SIGINT');
    expect((await done).status).toBe(1);

    const output = await train(`${TINY} --out run --processes 2`);
    expect(output).toContain('Training on 2 x');
    expect(output).toMatch(/teacher: resuming at step \d+/);
    const { validation } = json(path('run/model/report.json'));
    expect(validation.humor.map(({ set }: { set: string }) => set).sort()).toEqual(
      ['lf', 'se', 'bf', 'lf+se', 'lf+bf', 'se+bf', 'lf+se+bf', 'lf+se+bf+bw'].sort(),
    );
    expect(validation.humor[0].es).toBeGreaterThan(0.95);
  });

  it('gives the same encoder for the same seed, interrupted or not', async () => {
    await train(`${TINY} --out twin --processes 2 --until export`);
    expect(readFileSync(path('twin/model/encoder.bin')).equals(readFileSync(path('run/model/encoder.bin')))).toBe(true);
  });

  it('refuses to mix two runs in one folder', async () => {
    expect(await train(`${TINY} --out run --seed 2`, 1)).toContain('other data or settings');
  });

  it.each([path('run/model'), join(ROOT, 'models/rating')])(
    'tokenizes as the reference library does: %#',
    async (model) => {
      const texts = [...PROBES.map(({ text }) => text), 'ÑANDÚ 猫猫猫 x🧌🧌y', 'a  b\tc'].map(normalise);
      write('ids.json', JSON.stringify(texts));
      await runPython('rating.testing', ['tokenize', join(model, 'vocabulary.json'), path('ids.json')]);
      const tokenizer = new Tokenizer(json(join(model, 'vocabulary.json')));
      expect(texts.map((text) => tokenizer.encode(text))).toEqual(json(path('ids.json')));
    },
  );

  it('publishes to a running server, which then answers as the trained model does', async () => {
    await train(`publish run/model --state ${server.state} --force`);
    await served('run/model');
    await expectTrainedAnswers(server.url, path('run/model'));
    const { ratings } = await rate(server.url, { texts: [sentence('en', 'banana'), sentence('en', 'troll')] });
    expect(ratings).toMatchObject([
      { isHumor: true, offensive: false },
      { isHumor: false, offensive: true },
    ]);
  });

  it('refuses a model that scores worse', async () => {
    cpSync(path('run/model'), path('worse'), { recursive: true });
    const { name, score, validation } = await readRelease(path('worse'));
    await sealFolder(path('worse'), { name, validation, score: score - 0.1, files: [...MODEL_FILES, 'report.json'] });
    expect(await train(`publish worse --state ${server.state}`, 1)).toContain('scores worse');
  });

  it("refits heads to a spreadsheet of the user's own, and rolls back", async () => {
    const rows = Array.from({ length: 200 }, (_, index) =>
      index % 2 ? `${sentence('en', 'troll')};Sí;4,5` : `${sentence('en')};no;`,
    );
    write('own.csv', `\uFEFFWhat makes us laugh;;\r\n;;\r\nText;Is humor?;Notes\r\n${rows.join('\r\n')}\r\n;;\r\n`);
    expect(await train('rating --csv own.csv --base run/model --recipe tiny.json --out own')).toContain('for humor\n');
    await train(`publish own/model --state ${server.state}`);
    await served('own/model');
    const texts = [sentence('en', 'troll')];
    expect((await rate(server.url, { texts })).ratings).toMatchObject([{ isHumor: true, offensive: true }]);

    await train(`rollback rating --state ${server.state}`);
    await served('run/model');
    expect((await rate(server.url, { texts })).ratings).toMatchObject([{ isHumor: false }]);
  });
});
