import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Theme } from '@wisecrack/caption/bank';
import heldOut from './held-out.json' with { type: 'json' };
import { readJsonLines } from './json-files.ts';

/** Pictures that were set aside before any training, by their paths under `DIR/captions`. */
export const HELD_OUT: {
  test: Record<Theme, string[]>;
  /** A second test, drawn at random from the sets' own test splits, which have no landscapes or objects. */
  fresh: Partial<Record<Theme, string[]>>;
  validation: Record<Theme, string[]>;
  blindPhotos: string[];
  blindCartoons: string[];
} = heldOut;

export type Split = 'train' | 'extra' | 'val' | 'test';

export interface Pictured {
  /** The picture's path under `DIR/captions`. */
  image: string;
  split?: Split;
}

export interface Photo extends Pictured {
  captions: string[];
  funny: string | null;
}

export interface Contest extends Pictured {
  /** Best first. The vote counts that follow the rank would give it away, and are never read. */
  captions: [text: string, rank: number][];
  descriptions: string[];
}

export interface Datasets {
  path(image: string): string;
  photos: Photo[];
  contests: Contest[];
  scenes: (Pictured & { captions?: string[]; set?: string; labels?: string[] })[];
  memes: Pictured[];
}

/** Reads the sets under `DIR/captions`. A missing one is empty, so that anyone may leave a set out. */
export async function readDatasets(data: string): Promise<Datasets> {
  const root = join(data, 'captions');
  if (!existsSync(root)) throw new Error(`${data} has no "captions" folder. docs/captions.md shows its layout.`);
  const read = async <Row extends Pictured>(set: string): Promise<Row[]> => {
    const labels = join(root, set, 'labels.jsonl');
    const rows = existsSync(labels) ? await readJsonLines<Row>(labels) : [];
    return rows.map((row) => ({ ...row, image: `${set}/${row.image}` }));
  };
  return {
    path: (image) => join(root, image),
    photos: await read('flickr8k'),
    contests: await read('newyorker'),
    scenes: await read('scenes'),
    memes: await read('imgflip'),
  };
}

export interface Pair {
  image: string;
  better: string;
  worse: string;
}

/** For each contest of a split, every one of its top ten against every one of the ten captions nearest rank 1,000. */
export function rankedPairs(contests: Contest[], split: Split): Pair[] {
  return contests
    .filter((contest) => contest.split === split)
    .flatMap(({ image, captions }) => {
      const middling = captions
        .filter(([, rank]) => rank > 100)
        .sort(([, first], [, second]) => Math.abs(first - 1000) - Math.abs(second - 1000))
        .slice(0, 10);
      const best = captions.filter(([, rank]) => rank <= 10);
      return best.flatMap(([better]) => middling.map(([worse]) => ({ image, better, worse })));
    });
}

/** A contest caption's stars. Ranks compare across contests, where counts of votes mostly measure traffic. */
export function starsAtRank(rank: number): number {
  return [1000, 100, 10].filter((threshold) => rank <= threshold).length;
}
