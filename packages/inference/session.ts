import { ort } from '@wisecrack/inference/runtime';
import type { ModelFiles } from './files.ts';

export type Session = ort.InferenceSession;
export type Tensor = ort.Tensor;
export const { Tensor } = ort;

/**
 * Opens `NAME.onnx`, whose weights are the external data `NAME.bin`: inside the graph they would take twice the
 * memory. Open sessions one after another, never at once.
 * @example
 * const session = await openSession(files, 'encoder');
 * const { vector } = await session.run({ ids: new Tensor('int32', ids, [1, ids.length]) });
 */
export function openSession(files: Pick<ModelFiles, 'bytes'>, name: string): Promise<Session> {
  const path = `${name}.bin`;
  return ort.InferenceSession.create(files.bytes(`${name}.onnx`), {
    externalData: [{ path, data: files.bytes(path) }],
    // Graphs are optimized when they are exported. Doing it again would keep an isolate's first caller waiting.
    graphOptimizationLevel: 'disabled',
    logSeverityLevel: 3,
  });
}
