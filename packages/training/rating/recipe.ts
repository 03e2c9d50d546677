import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { fromUser } from '../paths.ts';

const count = z.int().positive();

const phase = z.strictObject({
  steps: count,
  /** Over all processes together. */
  batch: count,
  learningRate: z.number().positive(),
  dropout: z.number().min(0).max(0.9),
});

const network = phase.extend({
  /** A name on the Hugging Face Hub, or a folder. Teacher and student must share a vocabulary. */
  model: z.string(),
  layers: count,
});

const recipeSchema = z.strictObject({
  vocabulary: count.min(200).max(65_536),
  /** Sentences from each model-written frame. */
  written: z.int().min(0),
  /** The most model-written posts of each kind and language. */
  posts: z.int().min(0),
  /** Scales the number of altered copies that the teacher labels. */
  copies: z.number().min(0).max(10),
  /** Without one, the student learns from the labels alone. */
  teacher: network.nullable(),
  student: network,
  /** After it has learned from a teacher, the student is tuned on the labels. */
  tuning: phase,
  heads: z.strictObject({ rows: count, trials: count, steps: count }),
  checkpointSeconds: z.number().min(0),
});
export type Recipe = z.infer<typeof recipeSchema>;

const MINILM = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';

/** The shipped model's. It distils a large teacher, which wants a GPU: five minutes of an H200. */
const full: Recipe = {
  vocabulary: 28_000,
  written: 260,
  posts: 12_000,
  copies: 1.3,
  teacher: {
    model: 'FacebookAI/xlm-roberta-large',
    layers: 24,
    steps: 2000,
    batch: 128,
    learningRate: 2.5e-5,
    dropout: 0.1,
  },
  student: { model: MINILM, layers: 6, steps: 3700, batch: 768, learningRate: 4e-4, dropout: 0 },
  tuning: { steps: 5300, batch: 64, learningRate: 1e-4, dropout: 0 },
  heads: { rows: 64_000, trials: 6, steps: 1200 },
  checkpointSeconds: 120,
};

/** No teacher and a short schedule, which suit a CPU. */
const small: Recipe = {
  ...full,
  copies: 0,
  teacher: null,
  student: { ...full.student, steps: 4000, batch: 32, learningRate: 1.5e-4, dropout: 0 },
  heads: { rows: 24_000, trials: 3, steps: 480 },
};

/** `full`, `small`, or a JSON file that changes parts of `full`. */
export function recipeFor(name: string): Recipe {
  if (name === 'full' || name === 'small') return { full, small }[name];
  if (!name.endsWith('.json')) throw new Error(`--recipe must be full, small or a .json file, not "${name}".`);
  const changes = JSON.parse(readFileSync(fromUser(name), 'utf8'));
  const parts = (['teacher', 'student', 'tuning', 'heads'] as const).map((part) => [
    part,
    changes[part] === null ? null : { ...full[part], ...changes[part] },
  ]);
  const { data, error } = recipeSchema.safeParse({ ...full, ...changes, ...Object.fromEntries(parts) });
  if (error) throw new Error(`${name} is not a valid recipe:\n${z.prettifyError(error)}`);
  return data;
}
