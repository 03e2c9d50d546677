import { quantile, sum } from 'simple-statistics';
import type { Timing } from './row.ts';

const TURNS = 12;
const WARM_UP_TURNS = 2;

/** By default, the calls are taken to have followed one another without a gap. */
export function summarise(latenciesMs: number[], elapsedMs: number = sum(latenciesMs)): Timing {
  const [p50Ms = 0, p99Ms = 0] = quantile(latenciesMs, [0.5, 0.99]);
  return { perSecond: (1000 * latenciesMs.length) / elapsedMs, p50Ms, p99Ms };
}

/** Times calls made one after another. Each is given its number, to vary its input by. */
export async function timeCalls(count: number, call: (index: number) => unknown, warmUps = 0): Promise<Timing> {
  for (let index = 0; index < warmUps; index++) await call(count + index);
  const latencies: number[] = [];
  const started = performance.now();
  for (let index = 0; index < count; index++) {
    const before = performance.now();
    await call(index);
    latencies.push(performance.now() - before);
  }
  return summarise(latencies, performance.now() - started);
}

/** Times rivals in short turns, so that a change in the machine's speed falls on all of them. */
export async function timeInTurns<Name extends string>(
  calls: Record<Name, (index: number) => unknown>,
  turnMs = 100,
): Promise<Record<Name, Timing>> {
  const rivals = (Object.keys(calls) as Name[]).map((name) => ({ name, latencies: [] as number[] }));
  let index = 0;
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { name, latencies } of rivals) {
      for (const end = performance.now() + turnMs; performance.now() < end; ) {
        const before = performance.now();
        await calls[name](index++);
        if (turn >= WARM_UP_TURNS) latencies.push(performance.now() - before);
      }
    }
  }
  return Object.fromEntries(rivals.map(({ name, latencies }) => [name, summarise(latencies)])) as Record<Name, Timing>;
}
