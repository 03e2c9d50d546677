import { randomFor, seededRandom } from '@wisecrack/random/random';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { beamSearch, decode, MAX_TOKENS, type Step, sampling } from './decoding.ts';
import { BOUNDARY, UNKNOWN } from './vocabulary.ts';

const SIZE = 9;

/** A language model given by the odds of each next token after the words so far. */
function modelOf(odds: (words: number[]) => Record<number, number>): Step<number[]> {
  return async (inputs) =>
    inputs.map(({ token, state = [] }) => {
      const words = token > BOUNDARY ? [...state, token] : state;
      const next = odds(words);
      return {
        state: words,
        logProbabilities: Float32Array.from({ length: SIZE }, (_, each) => Math.log(next[each] ?? 0)),
      };
    });
}

// The likelier first word leads only to unlikely ones.
const TRAP: Record<string, Record<number, number>> = {
  '': { 3: 0.6, 4: 0.4 },
  '3': { 5: 0.34, 6: 0.33, 7: 0.33 },
  '4': { 5: 1 },
};
const trap = modelOf((words) => TRAP[words.join()] ?? (words.length === 2 ? { 8: 1 } : { [BOUNDARY]: 1 }));

it('finds with a beam the caption that a greedy search misses', async () => {
  expect((await decode(trap, [beamSearch(1)]))[0]?.tokens).toEqual([3, 5, 8]);
  const [best] = await decode(trap, [beamSearch(2)]);
  expect(best?.tokens).toEqual([4, 5, 8]);
  expect(best?.logProbability).toBeCloseTo(Math.log(0.4) / 4);
});

it('samples in proportion to probability, and again alike from the same seed', async () => {
  const draw = (seed: number, temperature = 1) => decode(trap, [sampling(1000, temperature, seededRandom(seed).next)]);
  const share = async (temperature: number) =>
    (await draw(1, temperature)).filter(({ tokens }) => tokens[0] === 3).length / 1000;
  expect(await share(1)).toBeCloseTo(0.6, 1);
  expect(await share(0.1)).toBeGreaterThan(0.95);
  expect(await draw(1)).toEqual(await draw(1));
  expect(await draw(1)).not.toEqual(await draw(2));
});

it('finds the same captions with two strategies together as apart, and reads no words twice', async () => {
  const property = fc.asyncProperty(fc.integer(), fc.integer({ min: 1, max: 12 }), async (seed, width) => {
    let read: string[] = [];
    const model = modelOf((words) => {
      read.push(words.join());
      return Array.from({ length: SIZE }, randomFor(`${seed} ${words}`));
    });
    const samples = () => sampling(width, 1, seededRandom(seed).next);
    const apart = [...(await decode(model, [beamSearch(width)])), ...(await decode(model, [samples()]))];
    read = [];
    const together = await decode(model, [beamSearch(width), samples()]);
    expect(together).toEqual(apart.sort((first, second) => second.logProbability - first.logProbability));
    expect(read.filter((words) => words !== '')).toEqual([...new Set(read)].slice(1));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

it('gives only whole captions of real words that do not go round in circles, for any model', async () => {
  let seen = 0;
  const property = fc.asyncProperty(fc.integer(), fc.integer({ min: 1, max: 12 }), async (seed, width) => {
    const { next } = seededRandom(seed);
    const model = modelOf(() => Array.from({ length: SIZE }, next));
    const searched = await decode(model, [beamSearch(width)]);
    expect(new Set(searched.map(({ tokens }) => tokens.join())).size).toBe(searched.length);
    for (const { tokens } of [...searched, ...(await decode(model, [sampling(width, 1, next)]))]) {
      const triples = tokens.slice(2).map((_, index) => tokens.slice(index, index + 3).join());
      expect(tokens.length).toBeGreaterThanOrEqual(3);
      expect(tokens.length).toBeLessThan(MAX_TOKENS);
      expect(Math.min(...tokens)).toBeGreaterThan(UNKNOWN);
      expect(new Set(triples).size).toBe(triples.length);
      seen++;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
  expect(seen).toBeGreaterThan(100);
});
