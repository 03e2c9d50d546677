import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readCsvFile } from '@wisecrack/csv/read';
import type { Row } from '@wisecrack/csv/row';
import { hashText } from '@wisecrack/random/random';
import { CORPORA, type Corpus } from './corpora.ts';
import { type Example, keyOf, type Split } from './example.ts';

const VALIDATION_SHARE = 0.1;
const MOST_VALIDATION = 150;
/** So few rows have a mechanism that the teacher has to see them more often. */
const EXTRA_MECHANISM_REPEATS = 4;

/** A number from 0 to 1 that follows from the text alone, so that copies of it always land in the same split. */
export const lotOf = (text: string): number => (Math.imul(hashText(keyOf(text)), 0x9e3779b1) >>> 0) / 2 ** 32;

const named = (columns: string[]): Record<string, string[]> =>
  Object.fromEntries(columns.map((name) => [name, [name]]));

export async function readRows(
  data: string,
  file: string,
  columns: string[],
  optional: string[] = [],
): Promise<Row<string>[]> {
  const path = join(data, 'rating', file);
  try {
    return await Array.fromAsync(
      (await readCsvFile(path, { required: named(columns), optional: named(optional) })).rows,
    );
  } catch (cause) {
    throw new Error(`${path}: ${(cause as Error).message}`, { cause });
  }
}

/** Every row of one set, with its split. */
export async function readCorpus(data: string, corpus: Corpus): Promise<Example[]> {
  const rows = await readRows(data, corpus.file, ['text', ...(corpus.columns ?? [])], corpus.finerColumns);
  const share = Math.min(VALIDATION_SHARE, (corpus.validation ?? MOST_VALIDATION) / rows.length);
  const splitOf = (row: Row<string>, text: string): Split => {
    if (corpus.role === 'test' || row.text('split') === 'test') return 'test';
    if (lotOf(text) < share) return 'validation';
    return corpus.role ? 'test' : 'train';
  };
  return rows.map((row) => {
    const text = (corpus.tidy?.(row.text('text')) ?? row.text('text')).trim();
    const split = splitOf(row, text);
    const labels = corpus.labels(row);
    return {
      text,
      language: typeof corpus.language === 'string' ? corpus.language : corpus.language(row),
      source: corpus.file,
      split,
      labels: split === 'train' ? { ...corpus.guesses?.(labels), ...labels, ...corpus.finer?.(row) } : labels,
      repeats: (corpus.repeats ?? 1) + (labels.mechanism ? EXTRA_MECHANISM_REPEATS : 0),
      copies: corpus.copies ?? 1,
    };
  });
}

/** All the public sets that the folder holds, test splits included. */
export async function readPublicData(data: string): Promise<Example[]> {
  const present = CORPORA.filter(({ file }) => existsSync(join(data, 'rating', file)));
  if (present.length === 0) {
    throw new Error(`${data} holds no rating data, such as rating/haha2021/train.csv.gz. See docs/training.md.`);
  }
  const absent = CORPORA.filter((corpus) => !present.includes(corpus)).map(({ file }) => file);
  if (absent.length > 0) console.error(`Going on without these sets, which were not found: ${absent.join(', ')}`);

  const sets: Example[][] = [];
  for (const corpus of present) {
    const examples = await readCorpus(data, corpus);
    const share = (corpus.limit ?? examples.length) / examples.length;
    sets.push(examples.filter(({ split, text }) => split !== 'train' || 1 - lotOf(text) <= share));
  }
  return sets.flat();
}

/** Drops the test splits, and any text that is in one of them, or that is met a second time. Validation comes first. */
export function withoutLeaks(examples: Example[]): Example[] {
  const seen = new Set<string>();
  const isNew = ({ text }: Example): boolean => text !== '' && seen.size < seen.add(keyOf(text)).size;
  const [, validation = [], train = []] = (['test', 'validation', 'train'] as const).map((split) =>
    examples.filter((example) => example.split === split && isNew(example)),
  );
  return [...train, ...validation];
}
