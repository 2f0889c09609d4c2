// Serves the built site as a static host would, under a sub-path.

import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const DIST = resolve(process.env.DIST ?? join(ROOT, "dist"));
export const CHANGELINE = resolve(ROOT, process.env.CHANGELINE ?? "target/release/changeline");

const SUB_PATH = "/tools/changeline/";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/**
 * @typedef {object} Server
 * @property {string} url
 * @property {() => Promise<void>} close
 */

/**
 * @param {import("node:http").RequestListener} answer
 * @returns {Promise<Server>}
 */
export async function serve(answer) {
  const server = createServer(answer);
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}/`,
    close: () => new Promise((closed) => server.close(() => closed()).closeAllConnections()),
  };
}

/**
 * @typedef {object} Site
 * @property {Map<string, string | Buffer>} files Served beside the site's own, or in their place.
 * @property {(name: string, script: string) => void} prepend Puts a script in front of one of the site's.
 * @property {string[]} requests Each URL that was asked for.
 */

/** @returns {Promise<Server & Site>} */
export async function serveSite() {
  if (!existsSync(join(DIST, "index.html"))) throw new Error(`There is no site in ${DIST}. Run ./dev build.`);
  const files = new Map();
  /** @type {string[]} */
  const requests = [];
  const server = await serve(async (request, response) => {
    const { pathname, search } = new URL(request.url ?? "/", server.url);
    const name = decodeURIComponent(pathname.slice(SUB_PATH.length)) || "index.html";
    requests.push(name + search);
    const body = pathname.startsWith(SUB_PATH) && (files.get(name) ?? (await readFile(join(DIST, name)).catch(() => undefined)));
    if (body) response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "text/plain" }).end(body);
    else response.writeHead(404).end();
  });
  return {
    url: new URL(SUB_PATH, server.url).href,
    close: server.close,
    files,
    prepend: (name, script) => files.set(name, script + readFileSync(join(DIST, name), "utf8")),
    requests,
  };
}
