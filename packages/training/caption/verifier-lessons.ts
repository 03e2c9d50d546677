import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Bank, type Scene } from '@wisecrack/caption/bank';
import { VECTOR_SIZE } from '@wisecrack/caption/encoder';
import { SceneMatcher } from '@wisecrack/caption/scene-matcher';
import { dot } from '@wisecrack/caption/vectors';
import { evidenceOf, VERIFIER_INPUTS } from '@wisecrack/caption/verifier';
import { type Datasets, HELD_OUT } from './datasets.ts';
import { readJson, writeJson } from './json-files.ts';
import type { RunPicture } from './prepare.ts';
import { MENTIONS, VERDICTS, type Verdict } from './scene-labels.ts';

/** Whether a scene that the matcher proposed was judged true of a picture or, failing a verdict, was mentioned. */
type Example = [picture: number, scene: string, evidence: number, isJudged: boolean, isTrue: boolean];

/** The verdicts to learn from: those on this data's pictures, less the ones kept for validation. */
export function trainingVerdicts({ photos, scenes, contests, memes }: Datasets): Verdict[] {
  const images = new Set([...photos, ...scenes, ...contests, ...memes].map(({ image }) => image));
  for (const image of Object.values(HELD_OUT.validation).flat()) images.delete(image);
  return VERDICTS.filter(({ image }) => images.has(image));
}

/** By file, what people wrote of each picture. Only the places have labels that name the whole scene. */
function descriptionsOf({ photos, scenes, path }: Datasets): Map<string, string | undefined> {
  const places = scenes.filter(({ set }) => set === 'places').map(({ image, labels }) => ({ image, captions: labels }));
  return new Map([...photos, ...scenes, ...places].map(({ image, captions }) => [path(image), captions?.join(' . ')]));
}

/** Writes what `caption.verifier` reads, once the run has its looks and its pictures' vectors. */
export async function writeVerifierLessons(folder: string, scenes: Scene[], data: Datasets): Promise<void> {
  const read = async (name: string): Promise<Int8Array> => new Int8Array(await readFile(join(folder, name)));
  const [matcher, vectors] = [new SceneMatcher(new Bank(scenes), await read('looks.bin')), await read('vectors.bin')];
  const verdicts = new Map(trainingVerdicts(data).map((verdict) => [data.path(verdict.image), verdict]));
  const descriptions = descriptionsOf(data);
  const examples: Example[] = [];
  for (const [picture, { file, weight }] of (await readJson<RunPicture[]>(join(folder, 'pictures.json'))).entries()) {
    const [verdict, description] = [verdicts.get(file), weight > 0 ? descriptions.get(file) : undefined];
    const row = vectors.subarray(picture * VECTOR_SIZE, (picture + 1) * VECTOR_SIZE);
    const length = Math.sqrt(dot(row, row));
    for (const match of matcher.match(Float32Array.from(row, (value) => value / length))) {
      const { name } = match.scene;
      const isJudged = verdict !== undefined && [...verdict.shows, ...verdict.lacks].includes(name);
      const isTrue = isJudged ? verdict.shows.includes(name) : description && MENTIONS.get(name)?.(description);
      if (typeof isTrue === 'boolean') examples.push([picture, name, evidenceOf(match), isJudged, isTrue]);
    }
  }
  await writeJson(join(folder, 'verifier-lessons.json'), { inputs: VERIFIER_INPUTS, examples });
}
