import { parseArgs } from 'node:util';
import { Captioner } from '@wisecrack/caption/captioner';
import { readFolder } from '@wisecrack/inference/node/folder';
import { readDatasets } from '@wisecrack/training/caption/datasets';
import { fromUser, inProject } from '@wisecrack/training/paths';
import { makeBlindSheets, scoreBlindSheets } from './caption/blind-test.ts';
import { printFigures } from './caption/figures.ts';
import { makeFreshSheets, makeSceneSheets, scoreSceneSheets } from './caption/scene-test.ts';

const USAGE = `Usage: npm run eval -- caption [TEST] [options]

  (no test)     BLEU-4, pairwise ranking, and where captions come from
  scenes        Is the scene right, on 120 pictures?
  fresh         The same, on 80 others
  blind         The paper's blind ranking, on 60 photos and 30 cartoons

  --data DIR    The folder that holds captions/
  --model DIR   The model's folder (default models/caption)
  --sheets DIR  Write a test's sheets here, for judges
  --score DIR   Score the judges' answers in this folder. Needs no data`;

const TESTS = {
  scenes: { make: makeSceneSheets, score: scoreSceneSheets },
  fresh: { make: makeFreshSheets, score: scoreSceneSheets },
  blind: { make: makeBlindSheets, score: scoreBlindSheets },
};

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const options = { data: text, model: text, sheets: text, score: text, help: { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [name] = positionals;
  const test = Object.entries(TESTS).find(([known]) => known === name)?.[1];
  if (test && values.score) return test.score(fromUser(values.score));
  if (values.help || !values.data || (name && !(test && values.sheets))) {
    process.exitCode = values.help ? 0 : 2;
    return console.log(USAGE);
  }
  const data = await readDatasets(fromUser(values.data));
  const captioner = await Captioner.open(await readFolder(fromUser(values.model ?? inProject('models/caption'))));
  await (test && values.sheets ? test.make(fromUser(values.sheets), captioner, data) : printFigures(captioner, data));
}
