import type { Bank, Scene } from './bank.ts';
import type { Match } from './scene-matcher.ts';

/** Below this chance of being true, a scene loses to a broad one. */
const LEAST_CHANCE = 0.3;
/** A dog that very likely has a frisbee is not merely "on the grass", though that is surer still. */
const PLAIN_WORTH = 0.9;
const APTNESS_POWER = 0.07;
/** The certainty that a broad scene needs to beat the one that suits any picture. */
const LEAST_BROAD_CERTAINTY = 0.25;

const interestOf = ({ scene, aptness }: Match): number => (scene.plain ? PLAIN_WORTH : 1) * aptness ** APTNESS_POWER;

function bestOf(matches: Match[], worthOf: (match: Match) => number): Scene | undefined {
  return matches.toSorted((first, second) => worthOf(second) - worthOf(first))[0]?.scene;
}

/** The aptest scene that is likely to be true or, when there is none, the narrowest broad one that is. */
export function chooseScene(bank: Bank, matches: Match[], chanceOf: (match: Match) => number): Scene {
  const allowed = matches.filter(({ scene, certainty }) => certainty >= (scene.needs ?? 0) && scene.fallback !== null);
  const likely = allowed.filter((match) => !match.scene.broad && chanceOf(match) >= LEAST_CHANCE);
  const broad = allowed.filter(({ scene, certainty }) => scene.broad && certainty >= LEAST_BROAD_CERTAINTY);
  return (
    bestOf(likely, (match) => chanceOf(match) * interestOf(match)) ??
    bestOf(broad, ({ scene, certainty }) => certainty * bank.chain(scene).length) ??
    (bank.scenes.find(({ fallback }) => fallback === null) as Scene)
  );
}
