import {
  createMcpHandler,
  isLegacyRequest,
  type McpServer,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { Wisecrack } from '@wisecrack/client/client';
import { MAX_MCP_BYTES } from '@wisecrack/contract/integrations';
import { createServer } from './tools.ts';

/** The library's diagnostics may quote a request, and so a rated text. */
const logger = { warn: (): void => {} };
const limit = { maxRequestBodySize: MAX_MCP_BYTES };

/**
 * Left to itself, the library answers the 2025 revisions with an event stream. In workerd, those streams keep each
 * request's server through several garbage collections, and under steady calls the heap passes 128 MB.
 */
async function answerInJson(request: Request, server: McpServer): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ ...limit, enableJsonResponse: true });
  // Only a call in the same batch could be cancelled, and the batch would then wait for its answer for ever.
  server.server.removeNotificationHandler('notifications/cancelled');
  await server.connect(transport);
  return transport.handleRequest(request).finally(() => server.close());
}

/** Answers one request of either era of the protocol. Nothing is kept between requests. */
export async function answerMcp(request: Request, wisecrack: Wisecrack): Promise<Response> {
  const serve = (): McpServer => createServer(wisecrack);
  if (await isLegacyRequest(request, undefined, limit)) return answerInJson(request, serve());
  return createMcpHandler(serve, { ...limit, logger, legacy: 'reject' }).fetch(request);
}
