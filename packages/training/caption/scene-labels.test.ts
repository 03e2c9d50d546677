import { expect, it } from 'vitest';
import { readBankSource } from './bank-source.ts';
import { HELD_OUT } from './datasets.ts';
import { MENTIONS, VERDICTS } from './scene-labels.ts';

it("names only the bank's scenes", async () => {
  const known = new Set((await readBankSource()).map(({ name }) => name));
  const named = [...MENTIONS.keys(), ...VERDICTS.flatMap(({ shows, lacks }) => [...shows, ...lacks])];
  expect(named.filter((name) => !known.has(name))).toEqual([]);
});

it('has a verdict on every validation picture, and on no test picture', () => {
  const judged = new Set(VERDICTS.map(({ image }) => image));
  const { validation, test, fresh, blindPhotos, blindCartoons } = HELD_OUT;
  expect(
    Object.values(validation)
      .flat()
      .filter((image) => !judged.has(image)),
  ).toEqual([]);
  expect(
    [...Object.values(test), ...Object.values(fresh), blindPhotos, blindCartoons]
      .flat()
      .filter((image) => judged.has(image)),
  ).toEqual([]);
});

it.each([
  ['a dog in the snow', 'A Puppy plays . A snowy field', true],
  ['a dog in the snow', 'A dog on a snowboard', false],
  ['a child playing outdoors', 'A toddler is running across the lawn', true],
  ['a person playing soccer', 'A man kicks a soccer ball', true],
  ['a person playing soccer', 'A man and his dog chase a soccer ball', false],
])('finds whether "%s" is mentioned in "%s"', (scene, description, isMentioned) => {
  expect(MENTIONS.get(scene)!(description)).toBe(isMentioned);
});
