import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Wisecrack } from '@wisecrack/client/client';
import { startScratchServer } from '@wisecrack/local/scratch-server';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { withFakeRater } from './support/fake-rater.ts';
import { photo } from './support/photo.ts';

const logs: string[] = [];
const server = await startScratchServer({ onLog: (line) => logs.push(line) });
afterAll(() => server.stop());
const http = new Wisecrack({ url: server.url, timeoutMs: 120_000 });

async function connect(mode: 'legacy' | 'auto', url = server.url, headers = {}) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit: { headers } }));
  onTestFinished(() => client.close());
  // Once it has the list, the client checks each answer against its tool's output schema.
  const { tools } = await client.listTools();
  const call = (name: string, input: Record<string, unknown>) => client.callTool({ name, arguments: input });
  return { tools, call };
}

const failure = (text: RegExp) => ({ isError: true, content: [{ type: 'text', text: expect.stringMatching(text) }] });

describe.each(['legacy', 'auto'] as const)('the official client, negotiating %s', (mode) => {
  it('lists three tools that only read', async () => {
    const { tools } = await connect(mode);
    expect(tools.map(({ name }) => name)).toEqual(['write_jokes', 'rate_texts', 'caption_picture']);
    expect(tools.map(({ annotations }) => annotations?.readOnlyHint)).toEqual([true, true, true]);
    expect(tools.map(({ inputSchema }) => inputSchema.required)).toEqual([undefined, ['texts'], ['image']]);
  });

  it('gets the jokes that HTTP gives', async () => {
    const options = { topic: 'Coffee', count: 3, seed: 7 };
    const [result, expected] = await Promise.all([
      (await connect(mode)).call('write_jokes', options),
      http.jokes(options),
    ]);
    expect(result.structuredContent).toEqual(expected);
    expect(result.content[0]).toEqual({ type: 'text', text: expected.jokes.map(({ text }) => text).join('\n') });
  });

  it('gets the ratings that HTTP gives, and they reach no log', async () => {
    const texts = ['My xylophonist friend quit: too many notes.', 'La reunión es a las tres.'];
    const result = await (await connect(mode)).call('rate_texts', { texts, explain: true });
    expect(result.structuredContent).toEqual(await http.rate(texts, { explain: true }));
    expect(logs.join()).toContain('/mcp');
    expect(logs.join()).not.toContain('xylophonist');
  });

  it('gets the captions that HTTP gives, from base64 or a data URL', async () => {
    const { call } = await connect(mode);
    const picture = await photo();
    const expected = await http.caption(picture, { seed: 1 });
    for (const prefix of ['', 'data:image/jpeg;base64,']) {
      const result = await call('caption_picture', { image: prefix + picture.toString('base64'), seed: 1 });
      expect(result.structuredContent).toEqual(expected);
    }
  });

  it('is told why a call failed', async () => {
    const { call } = await connect(mode);
    expect(await call('write_jokes', { topic: 'qzxqzx' })).toMatchObject(failure(/no good joke.+Try /));
    expect(await call('write_jokes', { topic: 'women' })).toMatchObject(failure(/doesn't joke about/));
    expect(await call('write_jokes', { count: 51 })).toMatchObject(failure(/count/));
    expect(await call('write_jokes', { safe: false })).toMatchObject(failure(/safe/));
    expect(await call('rate_texts', { texts: [' '] })).toMatchObject(failure(/is empty/));
    expect(await call('caption_picture', { image: `${server.url}/photo.jpg` })).toMatchObject(failure(/base64/));
  });
});

it("charges a tool's whole cost to the caller's address", async () => {
  const { url, stop } = await startScratchServer({ rateLimit: true, adjust: withFakeRater });
  onTestFinished(stop);
  const { call } = await connect('auto', url, { 'CF-Connecting-IP': '203.0.113.9' });
  // Half a minute's allowance each, so one of five is refused even if the minute turns meanwhile.
  const texts = Array.from({ length: 100 }, () => `${'.'.repeat(1999)}a`);
  const outcomes = await Promise.all(
    Array.from({ length: 5 }, () => call('rate_texts', { texts }).then(JSON.stringify, String)),
  );
  expect(outcomes.join()).toContain('over the limit');
  const neighbour = await connect('auto', url, { 'CF-Connecting-IP': '203.0.113.10' });
  expect(JSON.stringify(await neighbour.call('rate_texts', { texts }))).not.toContain('over the limit');
});

it('refuses broken JSON and a GET', async () => {
  const headers = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
  const post = async (body: string) => (await fetch(`${server.url}/mcp`, { method: 'POST', headers, body })).status;
  expect(await post('{')).toBe(400);
  expect((await fetch(`${server.url}/mcp`, { headers })).status).toBe(405);
});

describe('a 2025 client', () => {
  const ping = (id: number) => ({ jsonrpc: '2.0', id, method: 'ping' });
  const joke = (id: number) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'write_jokes' } });
  const cancel = (requestId: number) => ({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
  const post = (message: unknown) =>
    fetch(`${server.url}/mcp`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' },
      body: JSON.stringify(message),
      signal: AbortSignal.timeout(5_000),
    });

  it('gets plain JSON, since event streams pile up in the heap', async () => {
    expect(await (await post(ping(1))).json()).toEqual({ jsonrpc: '2.0', id: 1, result: {} });
    expect(await (await post([joke(1), ping(2)])).json()).toMatchObject([{ id: 1 }, { id: 2 }]);
  });

  it.each([
    ['a notification', cancel(1), 202],
    ['an empty batch', [], 400],
    ['a batch that repeats an id', [joke(1), joke(1)], 200],
    ['a batch that cancels its own call', [joke(1), cancel(1)], 200],
  ])('is answered for %s', async (_, message, status) => {
    const response = await post(message);
    await response.text();
    expect(response.status).toBe(status);
  });
});
