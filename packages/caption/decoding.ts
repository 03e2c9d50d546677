import { cumulate, drawIndex, type Random } from '@wisecrack/random/random';
import { BOUNDARY, PICTURE, UNKNOWN } from './vocabulary.ts';

export const MAX_TOKENS = 26;
const MIN_TOKENS = 3;
const TOP_K = 8;
/** How many next tokens are kept for a draft. A beam no wider than this misses nothing. */
const BRANCHES = 12;

/** What a language model knows after some tokens. */
export interface Prediction<State> {
  state: State;
  logProbabilities: Float32Array;
}

/** Feeds one token to each of several captions. A caption with no state is at its start. */
export type Step<State> = (inputs: { token: number; state?: State }[]) => Promise<Prediction<State>[]>;

export interface Decoded {
  tokens: number[];
  /** The mean for a token, counting the end as one, so that short captions are not favoured. */
  logProbability: number;
}

interface Draft<State> {
  tokens: number[];
  /** Its log-probability. */
  total: number;
  /** The model's state before the last token. */
  state: State | undefined;
  /** The likeliest drafts of one more token, best first, once the model has read this one. */
  branches: Draft<State>[];
}

/** Picks branches of its open drafts to go on with, given how many captions it has finished. */
export type Strategy = <State>(open: Draft<State>[], finished: number) => Draft<State>[];

const repeated = <Item>(item: Item, count: number): Item[] => Array(count).fill(item);

/** Up to `width` different captions, as in Show and Tell. */
export function beamSearch(width: number): Strategy {
  return (open, finished) =>
    open
      .flatMap(({ branches }) => branches)
      .sort((first, second) => second.total - first.total)
      .slice(0, width - finished);
}

/** Up to `count` captions, each token drawn from the likeliest few. Some may be the same. */
export function sampling(count: number, temperature: number, random: Random): Strategy {
  const draw = <State>({ branches }: Draft<State>): Draft<State>[] => {
    const options = branches.slice(0, TOP_K);
    const weights = options.map(({ total }) => Math.exp((total - (options[0]?.total ?? 0)) / temperature));
    const index = drawIndex(cumulate(weights), random);
    return options.slice(index, index + 1);
  };
  return (open) => open.flatMap((draft) => repeated(draft, draft.tokens.length === 0 ? count : 1)).flatMap(draw);
}

/** Leaves out the tokens that would repeat three in a row, or stop too soon. */
function branchesOf<State>(draft: Draft<State>, { state, logProbabilities }: Prediction<State>): Draft<State>[] {
  const { tokens } = draft;
  const [beforeLast, last] = [tokens.at(-2), tokens.at(-1)];
  const repeats = tokens.filter((_, index) => tokens[index - 2] === beforeLast && tokens[index - 1] === last);
  const banned = [PICTURE, UNKNOWN, last, ...repeats, tokens.length < MIN_TOKENS ? BOUNDARY : PICTURE];
  const best: { token: number; gain: number }[] = [];
  let floor = Number.NEGATIVE_INFINITY;
  for (let token = 0; token < logProbabilities.length; token++) {
    const gain = logProbabilities[token] as number;
    if (gain <= floor || banned.includes(token)) continue;
    best.splice(best.findLastIndex((other) => other.gain >= gain) + 1, 0, { token, gain });
    if (best.length > BRANCHES) best.pop();
    floor = best[BRANCHES - 1]?.gain ?? floor;
  }
  return best.map(({ token, gain }) => ({
    tokens: [...tokens, token],
    total: draft.total + gain,
    state,
    branches: [],
  }));
}

/**
 * The captions of all the strategies, likeliest first, without any that never ends. They are grown together, because
 * a step costs mostly for being taken, and words that several captions share are read once.
 * @example
 * await decode(step, [beamSearch(3), sampling(5, 0.7, random)]);
 */
export async function decode<State>(step: Step<State>, strategies: Strategy[]): Promise<Decoded[]> {
  const [seen] = await step([{ token: PICTURE }]);
  const start: Draft<State> = { tokens: [], total: 0, state: seen?.state, branches: [] };
  const lanes = strategies.map((choose) => ({ choose, open: [start], finished: [] as Draft<State>[] }));
  const isFinished = ({ tokens }: Draft<State>): boolean => tokens.at(-1) === BOUNDARY;

  for (let length = 1; length <= MAX_TOKENS; length++) {
    const unread = [...new Set(lanes.flatMap(({ open }) => open))];
    if (unread.length === 0) break;
    const predictions = await step(unread.map(({ tokens, state }) => ({ token: tokens.at(-1) ?? BOUNDARY, state })));
    for (const [index, draft] of unread.entries()) {
      draft.branches = branchesOf(draft, predictions[index] as Prediction<State>);
    }
    for (const lane of lanes) {
      const chosen = lane.choose(lane.open, lane.finished.length);
      lane.finished.push(...chosen.filter(isFinished));
      lane.open = chosen.filter((draft) => !isFinished(draft));
    }
  }
  return lanes
    .flatMap(({ finished }) => finished)
    .map(({ tokens, total }) => ({ tokens: tokens.slice(0, -1), logProbability: total / tokens.length }))
    .sort((first, second) => second.logProbability - first.logProbability);
}
