import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Scene, THEMES } from '@wisecrack/caption/bank';
import { isCleanText } from '@wisecrack/safety/text';
import { z } from 'zod';
import { inProject } from '../paths.ts';
import { readJsonLines } from './json-files.ts';

export const BANK_FOLDER = inProject('packages/caption/bank');

const SceneRow = z.strictObject({
  scene: z.string().trim().min(1),
  theme: z.enum(THEMES),
  fallback: z.string().trim().nullable(),
  broad: z.boolean().optional(),
  plain: z.boolean().optional(),
  needs: z.number().min(0).max(1).optional(),
  looks: z.array(z.string().trim().min(1)).optional(),
});
const LineRow = z.strictObject({
  scene: z.string().trim(),
  text: z.string().trim().min(1).max(160).refine(isCleanText, 'has a word that Wisecrack never serves'),
  stars: z.int().min(0).max(3),
});

async function readRows<Row>(path: string, schema: z.ZodType<Row>): Promise<Row[]> {
  return (await readJsonLines(path)).map((row) => {
    const { data, error } = schema.safeParse(row);
    if (error) throw new Error(`In ${path}, ${JSON.stringify(row)}:\n${z.prettifyError(error)}`);
    return data;
  });
}

function checkFallbacks(scenes: Map<string, Scene>): void {
  const roots = [...scenes.values()].filter(({ fallback }) => fallback === null);
  if (roots.length !== 1) throw new Error(`Exactly one scene must have no fallback, but ${roots.length} have none.`);
  for (const scene of scenes.values()) {
    if (scene.lines.length === 0) throw new Error(`"${scene.name}" has no captions.`);
    const seen = new Set<string>();
    for (let name: string | null = scene.name; name !== null; name = (scenes.get(name) as Scene).fallback) {
      if (!scenes.has(name)) throw new Error(`"${scene.name}" falls back to "${name}", which is not a scene.`);
      if (seen.has(name)) throw new Error(`The fallbacks of "${scene.name}" go round in a circle.`);
      seen.add(name);
    }
  }
}

/** Reads and checks the bank's source: `scenes.jsonl`, and every file in `captions`. */
export async function readBankSource(folder: string = BANK_FOLDER): Promise<Scene[]> {
  const scenes = new Map<string, Scene>();
  for (const { scene: name, ...rest } of await readRows(join(folder, 'scenes.jsonl'), SceneRow)) {
    if (scenes.has(name)) throw new Error(`The scene "${name}" is listed twice.`);
    scenes.set(name, { name, ...rest, lines: [] });
  }
  for (const file of (await readdir(join(folder, 'captions'))).filter((name) => name.endsWith('.jsonl')).sort()) {
    for (const { scene, text, stars } of await readRows(join(folder, 'captions', file), LineRow)) {
      const lines = scenes.get(scene)?.lines;
      if (!lines) throw new Error(`${file} has a caption for "${scene}", which scenes.jsonl does not list.`);
      if (lines.some(([other]) => other === text)) throw new Error(`"${scene}" has this caption twice: ${text}`);
      lines.push([text, stars]);
    }
  }
  checkFallbacks(scenes);
  return [...scenes.values()];
}
