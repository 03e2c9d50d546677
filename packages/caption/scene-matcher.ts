import { type Bank, looksOf, type Scene } from './bank.ts';
import { dot } from './vectors.ts';

/** Turns cosines into odds. It is near the teacher's own scale. */
const SHARPNESS = 100;
const LEAST_CERTAINTY = 0.001;

/** A scene that a picture might show. */
export interface Match {
  scene: Scene;
  /** The chance that one of its own looks describes the picture best. */
  aptness: number;
  /** The same, counting also the scenes that fall back to it. */
  certainty: number;
}

/** Compares a picture with the descriptions of every scene. */
export class SceneMatcher {
  readonly #looks: { vector: Int8Array; length: number; chain: Scene[] }[];

  /** `vectors` holds a row of any length for each look of each scene, in order. */
  constructor(bank: Bank, vectors: Int8Array) {
    const chains = bank.scenes.flatMap((scene) => Array<Scene[]>(looksOf(scene).length).fill(bank.chain(scene)));
    const size = vectors.length / chains.length;
    if (!Number.isInteger(size)) throw new Error('The look vectors were made for another bank.');
    this.#looks = chains.map((chain, row) => {
      const vector = vectors.subarray(row * size, (row + 1) * size);
      return { vector, length: Math.sqrt(dot(vector, vector)), chain };
    });
  }

  /** The scenes that are worth a second thought: about two dozen, and always the broadest. */
  match(picture: Float32Array): Match[] {
    const odds = this.#looks.map(({ vector, length }) => Math.exp((SHARPNESS * dot(vector, picture)) / length));
    const total = odds.reduce((sum, value) => sum + value, 0);
    const matches = new Map<Scene, Match>();
    for (const [row, { chain }] of this.#looks.entries()) {
      const share = (odds[row] as number) / total;
      for (const scene of chain) {
        const match = matches.get(scene) ?? { scene, aptness: 0, certainty: 0 };
        match.certainty += share;
        if (scene === chain[0]) match.aptness += share;
        matches.set(scene, match);
      }
    }
    return [...matches.values()].filter(({ certainty }) => certainty >= LEAST_CERTAINTY);
  }
}
