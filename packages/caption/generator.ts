import type { ModelFiles } from '@wisecrack/inference/files';
import { openSession, type Session, Tensor } from '@wisecrack/inference/session';
import { hashText } from '@wisecrack/random/random';
import { decode, type Step, type Strategy } from './decoding.ts';
import { sentenceOf, wordingOf } from './vocabulary.ts';

/** The LSTM's hidden state and its cell. */
const STATE_SIZE = 640;

export interface Written {
  text: string;
  /** The geometric mean of its words' probabilities. */
  likelihood: number;
}

/** A generator's JSON file in a model. */
export interface StoredGenerator {
  vocabulary: string[];
  /** Fingerprints of other people's jokes that it learned from. Their terms forbid serving them as ours. */
  borrowed: number[];
}

/** Short, to keep the model small: about one new caption in two thousand is lost to a chance match. */
export const fingerprint = (text: string): number => hashText(wordingOf(text)) >>> 8;

/** The LSTM half of Show and Tell. */
export class Generator {
  readonly #session: Session;
  readonly #vocabulary: string[];
  readonly #borrowed: Set<number>;

  private constructor(session: Session, { vocabulary, borrowed }: StoredGenerator) {
    this.#session = session;
    this.#vocabulary = vocabulary;
    this.#borrowed = new Set(borrowed);
  }

  static async open(files: ModelFiles, name: string): Promise<Generator> {
    const stored = files.json<StoredGenerator>(`${name}.json`);
    return new Generator(await openSession(files, name), stored);
  }

  async write(picture: Float32Array, strategies: Strategy[]): Promise<Written[]> {
    const written = (await decode(this.#stepFor(picture), strategies)).map(({ tokens, logProbability }) => ({
      text: sentenceOf(tokens.map((token) => this.#vocabulary[token] as string)),
      likelihood: Math.exp(logProbability),
    }));
    return written.filter(({ text }) => !this.#borrowed.has(fingerprint(text)));
  }

  release(): Promise<void> {
    return this.#session.release();
  }

  #stepFor(picture: Float32Array): Step<Float32Array> {
    const row = (tensor: Tensor | undefined, index: number, size: number): Float32Array =>
      ((tensor as Tensor).data as Float32Array).subarray(index * size, (index + 1) * size);
    return async (inputs) => {
      const states = new Float32Array(inputs.length * STATE_SIZE);
      for (const [index, { state = [] }] of inputs.entries()) states.set(state, index * STATE_SIZE);
      const tokens = Int32Array.from(inputs, ({ token }) => token);
      const { words, next } = await this.#session.run({
        picture: new Tensor('float32', picture, [1, picture.length]),
        tokens: new Tensor('int32', tokens, [inputs.length]),
        state: new Tensor('float32', states, [inputs.length, STATE_SIZE]),
      });
      return inputs.map((_, index) => ({
        state: row(next, index, STATE_SIZE),
        logProbabilities: row(words, index, this.#vocabulary.length),
      }));
    };
  }
}
