// Serves the built app under a sub-path, with a mock of Lichess and Chess.com on a second port.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

const PATH = "/some/sub-path/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".txt": "text/plain",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

export const fromRoot = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export interface Site {
  url: string;
  /** Answers for both chess sites. */
  mock: (request: IncomingMessage, response: ServerResponse) => void;
  /** Changes the text of a file as it is served. */
  edit: (name: string, text: string) => string;
  close: () => void;
}

async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

export async function serve(): Promise<Site> {
  const mock = await listen((request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    site.mock(request, response);
  });
  const files = await listen(async ({ url = "" }, response) => {
    const { pathname } = new URL(url, files.origin);
    const name = pathname.slice(PATH.length) || "index.html";
    const bytes =
      pathname.startsWith(PATH) &&
      (await readFile(fromRoot(`target/app/${name}`)).catch(() => false as const));
    if (!bytes) return response.writeHead(404).end();
    response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
    // The real sites' addresses are replaced, so no test can reach them.
    const mocked = () => bytes.toString().replace(/https:\/\/(lichess\.org|api\.chess\.com)/g, mock.origin);
    response.end(/\.(html|js)$/.test(name) ? site.edit(name, mocked()) : bytes);
  });
  const site: Site = {
    url: files.origin + PATH,
    mock: (_, response) => response.writeHead(500).end(),
    edit: (_, text) => text,
    close() {
      files.close();
      mock.close();
    },
  };
  return site;
}
