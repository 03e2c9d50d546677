import { expect, it } from 'vitest';
import { Bank, looksOf, type Scene } from './bank.ts';
import { chooseScene } from './scene-choice.ts';
import { SceneMatcher } from './scene-matcher.ts';
import { UNFITTED_VERIFIER, VERIFIER_INPUTS, Verifier } from './verifier.ts';

const BEASTS = ['a fox', 'a wolf', ...Array.from({ length: 18 }, (_, index) => `beast ${index}`)];
const THINGS = Array.from({ length: VERIFIER_INPUTS }, (_, index) => `thing ${index}`);
const scene = (name: string, fallback: string | null, rest: Partial<Scene> = {}): Scene => ({
  name,
  fallback,
  theme: 'animals',
  lines: [],
  ...rest,
});
const bank = new Bank([
  scene('anything', null, { broad: true }),
  scene('an animal', 'anything', { broad: true, looks: ['an armadillo'] }),
  scene('a gorilla', 'an animal', { needs: 0.8 }),
  scene('a cub', 'a fox'),
  scene('a beast standing still', 'an animal', { plain: true }),
  ...BEASTS.map((name) => scene(name, 'an animal')),
  ...THINGS.map((name) => scene(name, 'anything')),
]);
const looks = bank.scenes.flatMap(looksOf);
const axes = Int8Array.from(
  looks.flatMap((_, row) => looks.map((_, column) => (row === column ? 1 + (row % 100) : 0))),
);

/** A verifier that has learned a bias for some scenes, and that a picture like an armadillo shows none of them. */
function verifierOf(biases: Record<string, number>) {
  const scenes = Object.entries(biases);
  const row = looks.slice(0, VERIFIER_INPUTS).map((look) => (look === 'an armadillo' ? -100 : 0));
  return new Verifier({ ...UNFITTED_VERIFIER, scenes }, Int8Array.from(scenes.flatMap(() => row)));
}

/** The scene for a picture that is equally like each of these looks. */
function sceneOf(like: string[], biases = {}) {
  const picture = Float32Array.from(looks, (look) => (like.includes(look) ? 0.15 : 0));
  const matches = new SceneMatcher(bank, axes).match(picture);
  return chooseScene(bank, matches, (match) => verifierOf(biases).chance(match, picture)).name;
}

it('names a scene that it is sure of, and not one that merely includes it', () => {
  expect(['a fox', 'a cub', 'a gorilla'].map((look) => sceneOf([look]))).toEqual(['a fox', 'a cub', 'a gorilla']);
});

it('falls back as far as its doubt reaches', () => {
  expect([sceneOf(BEASTS), sceneOf(THINGS)]).toEqual(['an animal', 'anything']);
});

it('gives the broad scene for a subject that has none of its own', () => {
  expect(sceneOf(['an armadillo'])).toBe('an animal');
});

it('does not risk a scene that needs more certainty than it has, whatever the verifier says', () => {
  expect(sceneOf(['a gorilla', 'thing 1'], { 'a gorilla': 9, 'thing 1': -9 })).toBe('an animal');
  expect(sceneOf(['a fox', 'thing 1'], { 'thing 1': -9 })).toBe('a fox');
});

it('prefers, of equal matches, the one that it has learned is more often true', () => {
  expect(sceneOf(['a fox', 'a wolf'], { 'a wolf': -1 })).toBe('a fox');
  expect(sceneOf(['a fox', 'a wolf'], { 'a fox': -1 })).toBe('a wolf');
  expect(sceneOf(BEASTS, { 'a wolf': 2 })).toBe('a wolf');
});

it('passes over a plain scene for one that is nearly as sure, but not for a doubtful one', () => {
  const like = ['a fox', 'a beast standing still'];
  expect(sceneOf(like, { 'a fox': 1.5, 'a beast standing still': 3 })).toBe('a fox');
  expect(sceneOf(like, { 'a fox': -1, 'a beast standing still': 3 })).toBe('a beast standing still');
});

it("reads the picture with each scene's own weights", () => {
  expect(sceneOf(['a fox', 'an armadillo'])).toBe('a fox');
  expect(sceneOf(['a fox', 'an armadillo'], { 'a fox': 0 })).toBe('an animal');
});

it('refuses vectors that were made for another bank', () => {
  expect(() => new SceneMatcher(bank, axes.subarray(1))).toThrow('another bank');
});
