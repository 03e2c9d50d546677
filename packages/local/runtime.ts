import { convertV4MiniflareOptions, Miniflare } from 'miniflare';

// Local workerd sizes each isolate's heap for the whole machine, so under load garbage piles up for many minutes.
// These flags collect it early. They set no ceiling: here that would end the process, and not just one isolate.
const V8_FLAGS = '--max-semi-space-size=4 --initial-old-space-size=8 --heap-growing-percent=20';

/** Starts workerd with small heaps, and without asking Cloudflare for a request's `cf`. */
export function startRuntime(options: Parameters<typeof convertV4MiniflareOptions>[0]): Miniflare {
  process.env.MINIFLARE_WORKERD_V8_FLAGS ??= V8_FLAGS;
  return new Miniflare(convertV4MiniflareOptions({ cf: false, ...options }));
}
