// Serves the folder that `.ci/web` builds as the plainest host would: under some path, and with no headers of its own.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/games/delve/";
const MEDIA = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png" };

/** `files` take the place of the folder's. @param {string} folder
 * @returns {Promise<{address: string, asked: string[], files: Map<string, string>, close: () => void}>} */
export async function serve(folder) {
  const [asked, files] = [[], new Map()];
  const server = createServer((request, response) => {
    asked.push(`${request.method} ${request.url}`);
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(PATH.length) || "index.html";
    if (!pathname.startsWith(PATH) || !existsSync(join(folder, name))) return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": MEDIA[extname(name)] ?? "application/octet-stream" }).end(files.get(name) ?? readFileSync(join(folder, name)));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${PATH.slice(0, -1)}`, asked, files, close };
}
