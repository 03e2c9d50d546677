import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Captioner } from '@wisecrack/caption/captioner';
import { type Datasets, HELD_OUT } from '@wisecrack/training/caption/datasets';
import { readPixels } from '@wisecrack/training/caption/picture-files';
import { percent, type Question, readAnswers, writeSheets } from './sheets.ts';

const INSTRUCTIONS = `# Look at each numbered picture in pictures-*.jpg, and say whether the scene below is true of it.
# RIGHT: it is true. WRONG: it is not. BROAD: it is true, but marked (broad), and scenes.txt has a specific scene for
# the picture's subject. Answer in judge-NAME.tsv: a line for each picture, with its number, a tab and your word.`;

export async function makeSceneSheets(
  folder: string,
  captioner: Captioner,
  data: Datasets,
  pictures: Record<string, string[]> = HELD_OUT.test,
): Promise<void> {
  const questions: Question<string>[] = [];
  for (const [theme, images] of Object.entries(pictures)) {
    for (const picture of images.map(data.path)) {
      const { scene } = await captioner.see(await readPixels(picture));
      questions.push({ picture, text: scene.broad ? `${scene.name} (broad)` : scene.name, key: theme });
    }
  }
  await writeSheets(folder, INSTRUCTIONS, questions);
  const specific = captioner.bank.scenes.filter(({ broad }) => !broad);
  writeFileSync(join(folder, 'scenes.txt'), specific.map(({ name }) => `${name}\n`).join(''));
}

export const makeFreshSheets: typeof makeSceneSheets = (folder, captioner, data) =>
  makeSceneSheets(folder, captioner, data, HELD_OUT.fresh);

export function scoreSceneSheets(folder: string): void {
  const verdicts = ['RIGHT', 'BROAD', 'WRONG'];
  const answers = readAnswers<string>(folder, (answer) => verdicts.includes(answer));
  const themes = Object.entries({ ...Object.groupBy(answers, ({ key }) => key), all: answers });
  const shares = themes.map(([theme, rows = []]) => [
    theme,
    Object.fromEntries(verdicts.map((verdict) => [`${verdict} %`, percent(rows, ({ answer }) => answer === verdict)])),
  ]);
  console.table(Object.fromEntries(shares));
}
