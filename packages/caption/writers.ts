import type { Caption, CaptionModel } from '@wisecrack/contract/captions';
import type { Random } from '@wisecrack/random/random';
import type { Blocklist } from '@wisecrack/safety/blocklist';
import { type Bank, captionId, type Scene, type SceneText } from './bank.ts';
import { isDecentDescription, isDecentJoke } from './decency.ts';
import { beamSearch, type Strategy, sampling } from './decoding.ts';
import type { Generator, Written } from './generator.ts';
import { bestVaried, type Features, JITTER, predictedStars, type Ranker, scoreOf } from './ranking.ts';

/** The parts of a model. */
export interface Materials {
  bank: Bank;
  ranker: Ranker;
  wit(text: string): number;
  njm: Generator;
  literal: Generator;
}

/** One request. */
export interface Brief {
  picture: Float32Array;
  scene: Scene;
  count: number;
  random: Random;
  liftOf(id: string): number;
  blocklist: Blocklist;
}

type Candidate = Caption & SceneText;
type Writer = (materials: Materials, brief: Brief) => Promise<Candidate[]>;

const BEAM = 3;
const TEMPERATURE = 0.7;
/** Written beyond those asked for, to stand in for any that are filtered. */
const SPARES = 2;
const MAX_EXTRA_ROUNDS = 3;
const SAMPLES_FOR_DEFAULT = 4;
const BROADER_FIT = 0.5;
/** A line that the generator has not merely recited is hardly ever likelier than this, or wittier. */
const BEST_GENERATED: Features = { stars: 0, wit: 0.5, fit: 0.5, generated: 1 };

function best(candidates: Candidate[], { count, blocklist }: Brief): Candidate[] {
  const allowed = candidates.filter((candidate) => !blocklist.blocks(candidate));
  return bestVaried(allowed, count).map((caption) => ({ ...caption, score: Math.round(caption.score * 1000) / 1000 }));
}

function ranked(line: SceneText, features: Omit<Features, 'wit'>, { ranker, wit }: Materials, brief: Brief): Candidate {
  const id = captionId(line);
  const stars =
    predictedStars(ranker, { ...features, wit: wit(line.text) }) + (ranker.priors[id] ?? 0) + brief.liftOf(id);
  const score = scoreOf(stars + JITTER * brief.random());
  return { id, ...line, source: features.generated ? 'generated' : 'bank', score };
}

/**
 * An LSTM's caption, which is the bank's if it has only recited a line that it learned. Its id names this picture's
 * scene, so that votes against a line recited in the wrong place do not count against it in its own.
 */
function asWritten({ text, likelihood }: Written, { bank }: Materials, { scene, blocklist }: Brief): Candidate[] {
  const recited = bank.recited(text);
  if (recited && blocklist.blocks({ id: captionId(recited), ...recited })) return [];
  const line = { scene: scene.name, text: recited?.text ?? text };
  return [{ id: captionId(line), ...line, source: recited ? 'bank' : 'generated', score: likelihood }];
}

const funniest: Writer = async (materials, brief) => {
  const { bank, njm, ranker } = materials;
  const { picture, scene, count, random } = brief;
  const candidates: Candidate[] = [];
  for (const [depth, { name, lines, fallback }] of bank.chain(scene).entries()) {
    // Lines that suit any picture joke that it is hard to make out, so a recognised one gets them only as a last resort.
    if ((depth > 1 || fallback === null) && best(candidates, brief).length === count) break;
    for (const [text, stars] of lines.filter(([, stars]) => stars > 0)) {
      const fit = BROADER_FIT ** depth;
      candidates.push(ranked({ scene: name, text }, { stars, fit, generated: 0 }, materials, brief));
    }
  }
  // The LSTM is slow, so it runs only when it stands a chance.
  const toBeat = best(candidates, brief)[count - 1]?.score ?? 0;
  if (scoreOf(predictedStars(ranker, BEST_GENERATED) + JITTER) > toBeat) {
    for (const { text, likelihood } of await njm.write(picture, [sampling(SAMPLES_FOR_DEFAULT, TEMPERATURE, random)])) {
      if (!isDecentJoke(text) || bank.recited(text)) continue;
      const features = { stars: 0, fit: Math.min(likelihood, BEST_GENERATED.fit), generated: 1 };
      candidates.push(ranked({ scene: scene.name, text }, features, materials, brief));
    }
  }
  return best(candidates, brief);
};

const samplingFor = ({ count, random }: Brief): Strategy => sampling(count + SPARES, TEMPERATURE, random);

/** What an LSTM writes by the `first` strategies, and then more samples until the filters leave enough. */
async function madeUp(
  generator: Generator,
  first: Strategy[],
  isDecent: (text: string) => boolean,
  materials: Materials,
  brief: Brief,
): Promise<Candidate[]> {
  const written = await generator.write(brief.picture, first);
  for (let round = 0; ; round++) {
    const candidates = written
      .filter(({ text }) => isDecent(text))
      .flatMap((each) => asWritten(each, materials, brief));
    const chosen = best(candidates, brief);
    if (chosen.length === brief.count || round === MAX_EXTRA_ROUNDS) return chosen;
    written.push(...(await generator.write(brief.picture, [samplingFor(brief)])));
  }
}

const jokingMachine: Writer = (materials, brief) =>
  madeUp(materials.njm, [beamSearch(BEAM), samplingFor(brief)], isDecentJoke, materials, brief);

const literal: Writer = (materials, brief) =>
  madeUp(materials.literal, [beamSearch(brief.count + SPARES)], isDecentDescription, materials, brief);

export const WRITERS: Record<CaptionModel, Writer> = { default: funniest, njm: jokingMachine, literal };
