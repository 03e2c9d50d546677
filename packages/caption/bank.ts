import { hashText } from '@wisecrack/random/random';
import { wordingOf } from './vocabulary.ts';

/** The paper's six kinds of picture. */
export const THEMES = ['people', 'groups', 'animals', 'landscapes', 'objects', 'illustrations'] as const;
export type Theme = (typeof THEMES)[number];

export interface Scene {
  name: string;
  theme: Theme;
  /** A broader scene that is true whenever this one is. Null for the one scene that suits any picture. */
  fallback: string | null;
  /** A catch-all such as "an animal", which is worth less than a scene that names something. */
  broad?: boolean;
  /** Often true and seldom the point, such as "a person standing outdoors". It loses a close contest. */
  plain?: boolean;
  /** The certainty that it needs, if it would embarrass someone when wrong. */
  needs?: number;
  /** Other ways that it can look. */
  looks?: string[];
  /** Its captions, each with its model-labelled stars. */
  lines: [text: string, stars: number][];
}

/** A model's `bank.json`. */
export interface StoredBank {
  format: 1;
  scenes: Scene[];
}

/** What a vote is about. */
export interface SceneText {
  scene: string;
  text: string;
}

/** The descriptions that a picture's vector is compared with. */
export const looksOf = ({ name, looks = [] }: Scene): string[] => [name, ...looks];

const hex = (text: string): string => hashText(text).toString(16).padStart(8, '0');

/** The same for a scene and a text in every version of every model. */
export function captionId({ scene, text }: SceneText): string {
  return `c${hex(scene)}${hex(text)}${hex(text + scene).slice(0, 4)}`;
}

const linesOf = ({ name, lines }: Scene): SceneText[] => lines.map(([text]) => ({ scene: name, text }));

/** The scenes and their captions. */
export class Bank {
  readonly scenes: readonly Scene[];
  readonly #byName: Map<string, Scene>;
  #byWording: Map<string, SceneText> | undefined;

  constructor(scenes: readonly Scene[]) {
    this.scenes = scenes;
    this.#byName = new Map(scenes.map((scene) => [scene.name, scene]));
  }

  /** The scene, then each broader one in turn. */
  chain(scene: Scene): Scene[] {
    const broader = this.#byName.get(scene.fallback ?? '');
    return broader ? [scene, ...this.chain(broader)] : [scene];
  }

  /** The line that has these words, whatever its case and punctuation, if any has. */
  recited(text: string): SceneText | undefined {
    this.#byWording ??= new Map(this.scenes.flatMap(linesOf).map((line) => [wordingOf(line.text), line]));
    return this.#byWording.get(wordingOf(text));
  }

  /** The line that has this id, if any has. */
  resolve(id: string): SceneText | undefined {
    return this.scenes
      .filter(({ name }) => id.startsWith(hex(name), 1))
      .flatMap(linesOf)
      .find((line) => captionId(line) === id);
  }
}
