// node:http, and as much of node:https as it takes to fail offline.
import { METHODS, STATUS_CODES } from 'unenv/node/internal/http/constants';
import { unsupported } from '../core/stack.js';
import { Agent } from './http_agent.js';
import { ClientRequest, toRequestOptions } from './http_client.js';
import { IncomingMessage, MAX_HEADER_SIZE } from './http_incoming.js';
import { headerPairs, OutgoingMessage, validateHeaderName, validateHeaderValue } from './http_outgoing.js';
import { Server, ServerResponse } from './http_server.js';
import { callable } from './net.js';

const GLOBAL_AGENT = { keepAlive: true, scheduling: 'lifo', timeout: 5000 };

function clientModule(Kind) {
  const module = {
    Agent: Kind,
    globalAgent: new Kind(GLOBAL_AGENT),
    request(...values) {
      const [options, callback] = toRequestOptions(...values);
      return new ClientRequest({ ...options, _defaultAgent: module.globalAgent }, callback);
    },
    get: (...values) => module.request(...values).end(),
  };
  return module;
}

export const https = clientModule(
  class extends Agent {
    constructor(options) {
      super({ defaultPort: 443, protocol: 'https:', ...options });
    }

    createConnection(options) {
      return super.createConnection(options).prependListener('connect', () => unsupported('TLS'));
    }
  },
);

const http = Object.assign(clientModule(Agent), {
  ClientRequest,
  IncomingMessage,
  METHODS,
  OutgoingMessage,
  Server: callable(Server),
  ServerResponse,
  STATUS_CODES,
  createServer: (options, listener) => new Server(options, listener),
  maxHeaderSize: MAX_HEADER_SIZE,
  validateHeaderName,
  validateHeaderValue,
});
ClientRequest.defaultAgent = () => http.globalAgent;

export { headerPairs };
export default http;
