import { seededRandom } from '@wisecrack/random/random';
import { Blocklist } from '@wisecrack/safety/blocklist';
import { describe, expect, it, vi } from 'vitest';
import { Bank, captionId, type Scene } from './bank.ts';
import { UNFITTED_RANKER } from './ranking.ts';
import { type Brief, type Materials, WRITERS } from './writers.ts';

const scene = (name: string, fallback: string | null, lines: Record<string, number>): Scene => ({
  name,
  fallback,
  theme: 'animals',
  lines: Object.entries(lines),
});
const sloth = scene('a sloth', 'an animal', {
  'This is an action shot.': 3,
  'This is an action shot, honestly.': 3,
  'Running late since March.': 3,
  'Passable.': 1,
  'Retired.': 0,
});
const bank = new Bank([
  sloth,
  scene('an animal', 'anything', { 'Nobody voted for me.': 2 }),
  scene('anything', null, { 'Is it art?': 3 }),
]);

function write(model: keyof typeof WRITERS, brief: Partial<Brief>, texts: string[] = [], ranker = UNFITTED_RANKER) {
  const written = vi.fn(async () => texts.map((text) => ({ text, likelihood: 0.5 })));
  const generator = { write: written };
  const materials = { bank, ranker, wit: () => 0, njm: generator, literal: generator } as unknown as Materials;
  const usual = {
    picture: new Float32Array(),
    scene: sloth,
    count: 3,
    random: () => 0.5,
    liftOf: () => 0,
    blocklist: new Blocklist(),
  };
  return Object.assign(WRITERS[model](materials, { ...usual, ...brief }), { written });
}
const textsOf = async (captions: Promise<{ text: string }[]>) => (await captions).map(({ text }) => text);

describe('default', () => {
  it('prefers funny lines of the scene itself, and tells no joke twice', async () => {
    expect(await textsOf(write('default', {}))).toEqual([
      'This is an action shot.',
      'Running late since March.',
      'Passable.',
    ]);
  });

  it('reaches to broader scenes and the generator for more, and says where each came from', async () => {
    const captions = await write('default', { count: 10 }, [
      'A sloth dreams of pizza.',
      'nobody voted for me',
      'A fat sloth.',
    ]);
    const origins = Object.fromEntries(captions.map(({ text, scene, source }) => [text, `${source}: ${scene}`]));
    expect(origins).toMatchObject({
      'A sloth dreams of pizza.': 'generated: a sloth',
      'Nobody voted for me.': 'bank: an animal',
    });
    expect(captions).toHaveLength(7);
    expect(origins).not.toHaveProperty(['Retired.']);
  });

  it('skips the generator when it cannot win', async () => {
    const [easy, hard] = [write('default', { count: 1 }), write('default', { count: 10 })];
    await Promise.all([easy, hard]);
    expect([easy.written.mock.calls.length, hard.written.mock.calls.length]).toEqual([0, 1]);
  });

  it('is moved by live votes and by the priors learned from old ones', async () => {
    const id = captionId({ scene: 'a sloth', text: 'Passable.' });
    expect(await textsOf(write('default', { count: 1, liftOf: (each) => (each === id ? 1.5 : 0) }))).toEqual([
      'Passable.',
    ]);
    expect(await textsOf(write('default', { count: 1 }, [], { ...UNFITTED_RANKER, priors: { [id]: 2 } }))).toEqual([
      'Passable.',
    ]);
  });

  it('varies its first caption', async () => {
    const { next: random } = seededRandom(1);
    const firsts = await Promise.all(Array.from({ length: 30 }, () => textsOf(write('default', { count: 1, random }))));
    expect(new Set(firsts.flat()).size).toBe(3);
  });
});

describe.each(['default', 'njm', 'literal'] as const)('%s', (model) => {
  const texts = ['A sloth sleeps.', 'A clown waves.', 'A sexy sloth.', 'A black man waves.', 'This is an action shot.'];

  it('serves nothing indecent or blocked, and nothing twice', async () => {
    const blocklist = new Blocklist([
      { kind: 'word', value: 'clowns' },
      { kind: 'caption', value: captionId({ scene: 'a sloth', text: 'This is an action shot.' }) },
    ]);
    const served = await textsOf(write(model, { count: 10, blocklist }, texts));
    expect(served.filter((text) => texts.includes(text))).toEqual(['A sloth sleeps.']);
  });

  it("credits the bank for a line that is the bank's, with an id that resolves", async () => {
    const caption = (await write(model, { count: 10 }, texts)).find(({ text }) => text === 'This is an action shot.');
    expect(caption?.source).toBe('bank');
    expect(bank.resolve(caption!.id)).toEqual({ scene: 'a sloth', text: 'This is an action shot.' });
  });
});

it('keeps ids the same from release to release', () => {
  expect(captionId({ scene: 'a landscape', text: 'So this is what they keep between the airports.' })).toBe(
    'cbde8522118475a59a84b',
  );
});

it('keeps votes on a line that is recited for another scene apart from its own, but not its block', async () => {
  const line = { scene: 'anything', text: 'Is it art?' };
  expect(await write('njm', {}, [line.text])).toMatchObject([
    { id: captionId({ ...line, scene: 'a sloth' }), source: 'bank' },
  ]);
  const blocklist = new Blocklist([{ kind: 'caption', value: captionId(line) }]);
  expect(await write('njm', { blocklist }, [line.text])).toEqual([]);
});
