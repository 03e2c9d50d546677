import { hash } from 'node:crypto';
import { join } from 'node:path';
import { MECHANISMS, TARGETS } from '@wisecrack/contract/rating-labels';
import { readCsvFile } from '@wisecrack/csv/read';
import { offensiveAt } from './corpora.ts';
import { type Example, keyOf, type Labels } from './example.ts';

const FILE = join(import.meta.dirname, 'model-labels.csv');
const COLUMNS = {
  key: ['key'],
  funniness: ['funniness'],
  mechanism: ['mechanism'],
  targets: ['targets'],
  offense: ['offense'],
};
const EXTRA_REPEATS = 1.5;

/** Names a text without holding it, since the public sets may not be passed on. */
export const labelKey = (text: string): string => hash('sha256', keyOf(text)).slice(0, 10);

/** What a language model said of training jokes, by `labelKey`. */
export async function readModelLabels(): Promise<Map<string, Labels>> {
  const labels = new Map<string, Labels>();
  for await (const row of (await readCsvFile(FILE, { required: COLUMNS })).rows) {
    const [mechanism] = row.labels('mechanism', MECHANISMS);
    labels.set(row.text('key'), {
      funniness: row.number('funniness', 0, 5),
      mechanism,
      targets: mechanism && row.labels('targets', TARGETS),
      offense: row.number('offense', 0, 5),
    });
  }
  return labels;
}

/** A score from a few votes is noisy, so the model's is averaged with it. */
const meanOf = (people?: number, model?: number): number | undefined =>
  people === undefined || model === undefined ? (people ?? model) : (people + model) / 2;

/** Fills in a training text's labels with the model's. Validation and test texts keep people's labels alone. */
export function withModelLabels(example: Example, all: Map<string, Labels>): Example {
  const model = example.split === 'train' ? all.get(labelKey(example.text)) : undefined;
  if (!model) return example;
  const people = example.labels;
  const labels = {
    humor: people.humor,
    funniness: meanOf(people.funniness, model.funniness),
    mechanism: people.mechanism ?? model.mechanism,
    targets: people.targets ?? model.targets,
    offense: meanOf(people.offense, model.offense),
    offensive: people.offensive ?? (model.offense === undefined ? undefined : offensiveAt(model.offense)),
  };
  return { ...example, labels, repeats: example.repeats + (model.offense === undefined ? 0 : EXTRA_REPEATS) };
}
