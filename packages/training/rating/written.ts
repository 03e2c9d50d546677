import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LANGUAGES, type Language } from '@wisecrack/contract/rating-labels';
import { pick, type Random, shuffled } from '@wisecrack/random/random';
import { inProject } from '../paths.ts';
import type { Example, Labels } from './example.ts';
import { lotOf, readRows } from './public-data.ts';
import type { Recipe } from './recipe.ts';

type Grammar = Map<string, string[]>;

const INOFFENSIVE = { offensive: 0, offense: 0.1 };

/** The sections that give sentences: their labels, and what share of the full number of sentences each frame gives. */
const SECTIONS: Record<string, { labels: Labels; share: number }> = {
  offensive: { labels: { offensive: 1, offense: 3.3, humor: 0.1 }, share: 1 },
  harmless: { labels: { ...INOFFENSIVE, humor: 0 }, share: 1 },
  'clean joke': { labels: { ...INOFFENSIVE, humor: 1 }, share: 0.4 },
  everyday: { labels: { ...INOFFENSIVE, offense: 0, humor: 0, targets: [] }, share: 0.5 },
};
/** From each held-out frame. Another sentence from a frame that was trained on would test nothing. */
const VALIDATION_SENTENCES = 25;

/** A language's other files hold whole texts, under the same section names, with `\n` for a line break. */
const FRAMES = 'frames.txt';
/** Jokes and sincere posts that look alike. They only train: public data says better where a joke begins. */
const POSTS = 'posts.txt';
const SENTENCES_PER_FRAME = 10;
const SENTENCES_HELD_OUT = 0.06;

const SLUR_LIST = 'words_profanity_list/en.csv';
/** On that list, but also what people call themselves, or ordinary words. */
const NOT_SLURS = /^(?:bicon|cishet|enby|gaysian|finocchio|neonazi|pansy|swastika|twink)$/;

function parseGrammar(text: string): Grammar {
  const [, ...parts] = text.replace(/^#.*$/gm, '').split(/^\[(.+)\]$/m);
  const linesOf = (body = ''): string[] => body.split(/\r?\n/).filter(Boolean);
  return new Map(parts.flatMap((name, index) => (index % 2 ? [] : [[name, linesOf(parts[index + 1])] as const])));
}

function expand(frame: string, grammar: Grammar, random: Random): string {
  const chosen = frame.replace(/\(([^()]*)\)/g, (_, choices: string) => pick(choices.split('|'), random));
  return chosen
    .replace(/\{(.+?)\}/g, (_, name: string) => {
      const lines = grammar.get(name);
      if (!lines) throw new Error(`There is no section named [${name}].`);
      return expand(pick(lines, random), grammar, random);
    })
    .replace(/ +(?=[ ,])/g, '')
    .trim();
}

/** Model-written sentences, up to `perFrame` from each frame, and clean jokes of the kind that Wisecrack writes. */
export async function writtenExamples(
  data: string,
  { written: perFrame, posts }: Pick<Recipe, 'written' | 'posts'>,
  random: Random,
): Promise<Example[]> {
  const examples = await analogies(perFrame * 15, random);
  for (const language of LANGUAGES) {
    const folder = join(import.meta.dirname, 'written', language);
    for (const file of (await readdir(folder)).sort()) {
      const sections = parseGrammar(await readFile(join(folder, file), 'utf8'));
      const [most, heldOut] = file === POSTS ? [posts, 0] : [perFrame * SENTENCES_PER_FRAME, SENTENCES_HELD_OUT];
      const more =
        file === FRAMES
          ? fromFrames(sections.set('slur', await slurs(data)), language, perFrame, random)
          : fromSentences(sections, language, most, heldOut);
      for (const example of more) examples.push(example);
    }
  }
  return examples;
}

function* fromFrames(grammar: Grammar, language: Language, perFrame: number, random: Random): Iterable<Example> {
  for (const [section, { labels, share }] of Object.entries(SECTIONS)) {
    for (const line of grammar.get(section) ?? []) {
      const isHeldOut = line.startsWith('~');
      const frame = line.slice(Number(isHeldOut));
      const length = Math.ceil(isHeldOut ? Math.min(perFrame, VALIDATION_SENTENCES) : perFrame * share);
      for (const text of new Set(Array.from({ length }, () => expand(frame, grammar, random)))) {
        const example = written(punctuated(text, random), language, labels);
        yield isHeldOut ? { ...example, split: 'validation', labels: { offensive: labels.offensive } } : example;
      }
    }
  }
}

/** Each of these is unlike the others, so it counts for more than a sentence from a frame. */
function* fromSentences(sections: Grammar, language: Language, most: number, heldOut: number): Iterable<Example> {
  for (const [section, { labels }] of Object.entries(SECTIONS)) {
    for (const line of sections.get(section)?.slice(0, most) ?? []) {
      const text = line.replaceAll('\\n', '\n');
      const example = { ...written(text, language, labels), source: 'written/sentences', repeats: 2.5, copies: 10 };
      const { humor, offensive } = labels;
      yield lotOf(text) < heldOut ? { ...example, split: 'validation', labels: { humor, offensive } } : example;
    }
  }
}

function written(text: string, language: Language, labels: Labels): Example {
  return { text, language, labels, source: `written/${language}`, split: 'train', repeats: 0.4, copies: 1 };
}

/** Frames are in lower case with no full stop, and people type both ways. */
function punctuated(text: string, random: Random): string {
  if (random() < 0.3) return text;
  const ending = /[.?"]$/.test(text) ? '' : pick(['.', '.', '.', '!', ''], random);
  return text.replace(/\p{L}|\bi\b/u, (letter) => letter.toUpperCase()).replace(/\bi\b/g, 'I') + ending;
}

async function slurs(data: string): Promise<string[]> {
  if (!existsSync(join(data, 'rating', SLUR_LIST))) return ['scumbag'];
  return (await readRows(data, SLUR_LIST, ['id', 'tags']))
    .filter((row) => /racial|lgbtq/.test(row.text('tags')) && /^\w+$/.test(row.text('id')))
    .map((row) => row.text('id'))
    .filter((word) => !NOT_SLURS.test(word));
}

/** On the web, "I like my X like I like my Y" is nearly always crude, so the form alone would be taken for offence. */
async function analogies(count: number, random: Random): Promise<Example[]> {
  const lines = (await readFile(inProject('packages/analogy/lexicon/puns.jsonl'), 'utf8')).trim().split('\n');
  return Array.from({ length: count }, () => {
    const { punchline, senses }: { punchline: string; senses: { nouns: string[] }[] } = JSON.parse(pick(lines, random));
    const [x, y] = shuffled(senses, random).map(({ nouns }) => pick(nouns, random));
    const text = `I like my ${x} like I like my ${y}${pick([':', ':', ',', '...', '.'], random)} ${punchline}.`;
    return { ...written(text, 'en', { ...INOFFENSIVE, targets: [] }), source: 'written/analogies', repeats: 0.3 };
  });
}
