import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readFolder } from '@wisecrack/inference/node/folder';
import { type Random, seededRandom } from '@wisecrack/random/random';
import { MODEL_FILES } from '@wisecrack/rating/rater';
import { Reader } from '@wisecrack/rating/reader';
import { TASK_NAMES, type Task } from '@wisecrack/rating/tasks';
import { Tokenizer, type Vocabulary } from '@wisecrack/rating/tokenizer';
import { runPython } from '../python.ts';
import { writeDataset } from './dataset.ts';
import type { Example } from './example.ts';
import { readModelLabels, withModelLabels } from './model-labels.ts';
import { readOwnData } from './own-data.ts';
import { readPublicData, withoutLeaks } from './public-data.ts';
import { restyled } from './restyle.ts';
import { type Run, readJson, writeJson } from './run.ts';
import { countWords, cutVocabulary } from './vocabulary.ts';
import { writtenExamples } from './written.ts';

const FEWEST = { train: 16, validation: 4 };

/** Splits the data, settles the vocabulary and the lexicon, and turns every text into numbers. */
export async function prepare(run: Run): Promise<void> {
  const random = seededRandom(run.seed).next;
  const own = run.csv ? await readOwnData(run.csv) : [];
  const shared = run.data ? await sharedExamples(run.data, run.recipe, random) : [];
  const examples = withoutLeaks([...own, ...shared]);
  const fitted = tasksWithLabels(examples, run.data === undefined);
  const { train = [], validation = [] } = Object.groupBy(examples, ({ split }) => split);
  console.error(`${train.length} texts to train on and ${validation.length} to validate on, for ${fitted.join(', ')}`);

  await mkdir(join(run.folder, 'model'), { recursive: true });
  await (run.data ? learnWords(run, train) : copyBase(run));
  const tokenizer = new RememberingTokenizer(await readJson(run, 'model/vocabulary.json'));
  const reader = new Reader(tokenizer, await readJson(run, 'model/lexicon.json'));
  await writeDataset(run, reader, [...examples, ...(run.data ? restyled(train, random) : [])], fitted);
  await writeJson(run, 'validation.json', validation);
  if (run.data) await runPython('rating.pretrained', ['weights', run.folder]);
}

async function sharedExamples(data: string, recipe: Run['recipe'], random: Random): Promise<Example[]> {
  const examples = [...(await readPublicData(data)), ...(await writtenExamples(data, recipe, random))];
  const modelLabels = await readModelLabels();
  return examples.map((example) => withModelLabels(example, modelLabels));
}

/** A new encoder needs labels for every task. New heads on an old encoder need them for one. */
function tasksWithLabels(examples: Example[], isAdapting: boolean): Task[] {
  const countOf = (task: Task, wanted: string): number =>
    examples.filter(({ split, labels }) => split === wanted && labels[task] !== undefined).length;
  const tasks = TASK_NAMES.filter((task) => !isAdapting || examples.some(({ labels }) => labels[task] !== undefined));
  if (tasks.length === 0) throw new Error('No row has a label.');
  for (const task of tasks) {
    const [train, validation] = [countOf(task, 'train'), countOf(task, 'validation')];
    if (train < FEWEST.train || validation < FEWEST.validation) {
      throw new Error(
        `Too few different texts have a label for ${task}: ${train} to train on and ${validation} to validate on, ` +
          `where ${FEWEST.train} and ${FEWEST.validation} are the least. Label more${isAdapting ? ', or none' : ''}.`,
      );
    }
    if (
      new Set(examples.map(({ labels }) => labels[task]?.toString()).filter((label) => label !== undefined)).size < 2
    ) {
      throw new Error(`Every label for ${task} is the same, so the model would give that answer to everything.`);
    }
  }
  return tasks;
}

async function learnWords(run: Run, train: Example[]): Promise<void> {
  const file = 'whole-vocabulary.json';
  await runPython('rating.pretrained', ['vocabulary', run.recipe.student.model, join(run.folder, file)]);
  const vocabulary = cutVocabulary(await readJson<Vocabulary>(run, file), train, run.recipe.vocabulary);
  await writeJson(run, 'model/vocabulary.json', vocabulary);
  await writeJson(run, 'model/lexicon.json', countWords(train));
}

async function copyBase({ base, folder }: Run): Promise<void> {
  const files = await readFolder(base);
  for (const name of MODEL_FILES) await writeFile(join(folder, 'model', name), files.bytes(name));
}

/** Much faster over a whole corpus. A Worker must not do this: it would keep users' words in memory. */
class RememberingTokenizer extends Tokenizer {
  readonly #words = new Map<string, number[]>();

  override encodeWord(word: string): number[] {
    const ids = this.#words.get(word) ?? super.encodeWord(word);
    this.#words.set(word, ids);
    return ids;
  }
}
