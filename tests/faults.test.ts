import { beforeEach, expect, it } from 'vitest';
import { type Call, everyCall, failuresOf, SECRETS, send } from './support/calls.ts';
import { hangUp } from './support/hang-up.ts';
import { avoidMidnight } from './support/midnight.ts';
import { startRestartableServer } from './support/restartable-server.ts';
import { type Part, Switchboard } from './support/switchboard.ts';

const switchboard = new Switchboard();
const server = await startRestartableServer({ rateLimit: false, bindings: SECRETS, adjust: switchboard.adjust });
let calls: Record<string, Call>;

beforeEach(avoidMidnight);
beforeEach(async () => {
  switchboard.down = undefined;
  calls = await everyCall(server.url);
});

const health = async () => JSON.parse((await send(server.url, calls.getHealth!)).text);

/** Makes every call while a part is down, and then the failed ones again. Gives their names. */
async function outage(part: Part, modelsDown: string[] = []): Promise<string[]> {
  switchboard.down = part;
  const { status, models } = await health();
  expect(Object.keys(models).filter((name) => models[name] === null)).toEqual(modelsDown);
  expect(status).toBe(modelsDown.length > 0 ? 'degraded' : 'ok');
  const failures = await failuresOf(server.url, calls);
  for (const [name, { status, headers, text }] of Object.entries(failures)) {
    expect([status, headers.get('Content-Type')], name).toEqual([503, 'application/problem+json']);
    expect(Number(headers.get('Retry-After')), name).toBeGreaterThan(0);
    expect(JSON.parse(text).detail, name).toMatch(/database|model|decoder|rater|captioner/);
  }

  switchboard.down = undefined;
  const failed = Object.keys(failures);
  expect(await failuresOf(server.url, Object.fromEntries(failed.map((name) => [name, calls[name]!])))).toEqual({});
  expect(await health()).toMatchObject({ status: 'ok' });
  return failed.sort();
}

it('without the rater, loses only ratings and new generations', async () => {
  expect(await outage('rater', ['rating'])).toEqual(['advanceEvolution', 'rateTexts']);
});

it('without the captioner, loses only captions', async () => {
  // Only a caption's first vote needs the bank.
  await send(server.url, calls.voteOnCaption!);
  expect(await outage('captioner', ['caption'])).toEqual(['captionLargePicture', 'captionPicture']);
});

it('without the Images binding, loses only large pictures', async () => {
  expect(await outage('Images')).toEqual(['captionLargePicture']);
});

it('without R2, loses nothing once the models are loaded', async () => {
  await send(server.url, calls.rateTexts!);
  expect(await outage('R2')).toEqual([]);
});

it('without R2 from the start, loses only what needs a model', async () => {
  await send(server.url, calls.voteOnCaption!);
  await server.restart();
  const lost = ['advanceEvolution', 'captionLargePicture', 'captionPicture', 'rateTexts'];
  expect(await outage('R2', ['rating', 'caption'])).toEqual(lost);
});

it("without D1, loses only votes, reports, old ids and the operator's routes", async () => {
  await send(server.url, calls.getDailyJoke!);
  const lost = (await outage('D1')).filter((name) => !calls[name]!.route.startsWith('/v1/admin'));
  expect(lost).toEqual(['createReport', 'getForgedJoke', 'getTopJokes', 'voteOnCaption', 'voteOnJoke']);
});

it('without D1 from the start, writes nothing that it cannot check against the blocklist', async () => {
  await server.restart();
  const lost = await outage('D1', ['jokes']);
  // MCP and Slack carry their errors in a 200.
  const kept = [
    'createVoter',
    'eraseEvolution',
    'getEvolutionHistory',
    'getHealth',
    'mcp',
    'rateTexts',
    'slack',
    'watchEvolution',
  ];
  expect(
    Object.keys(calls)
      .filter((name) => !lost.includes(name))
      .sort(),
  ).toEqual(kept);
});

it('loads the joke tables once for everyone, though the first caller hangs up meanwhile', async () => {
  await server.restart();
  switchboard.statements.length = 0;
  let others: ReturnType<typeof send>[] = [];
  const meanwhile = () => {
    others = ['getJokes', 'getTopics', 'getEvolution'].map((name) => send(server.url, calls[name]!));
  };
  await hangUp(switchboard, { part: 'D1', url: new URL('/v1/jokes', server.url), meanwhile });
  expect((await Promise.all(others)).map(({ status }) => status)).toEqual([200, 200, 200]);
  expect(switchboard.statements.filter(({ sql }) => sql.includes('table_chunks'))).toHaveLength(1);
});

it('answers while D1 hangs: a joke as ever, and a vote with a 503', async () => {
  const { release } = switchboard.hold('D1');
  const answers = await Promise.all([send(server.url, calls.getJokes!), send(server.url, calls.voteOnJoke!)]);
  release();
  expect(answers.map(({ status }) => status)).toEqual([200, 503]);
  expect((await send(server.url, calls.voteOnJoke!)).status).toBe(200);
});

it('reports a model Worker that hangs as down', async () => {
  const { release } = switchboard.hold('rater');
  expect(await health().finally(release)).toMatchObject({ status: 'degraded', models: { rating: null } });
});
