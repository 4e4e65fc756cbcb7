// Packs the studio's page and the compiled library as a static site: node pack.mjs LIBRARY.wasm LICENCES FOLDER

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { brotliCompress, constants, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { halved } from "../../assets/web/halves.js";
import { calledAtFirst } from "./rehearse.mjs";

const [library, gathered, site] = process.argv.slice(2);
const FONT_RULE = /^@font-face .*\n/gm;

/** @param {string} path */
const own = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
/** @param {string} path */
const text = (path) => readFileSync(own(path), "utf8").replaceAll("\r\n", "\n");
/** @param {string | Buffer} content @param {"hex" | "base64"} form */
const digest = (content, form) => createHash("sha256").update(content).digest(form);
/** @param {string} html @param {string} tag */
const inside = (html, tag) => html.slice(html.indexOf(`<${tag}>`) + tag.length + 2, html.indexOf(`</${tag}>`));

/** @param {string} file In `assets/web`. @param {object} [build] What it knows as `globalThis.BUILD`. @returns {string} */
function bundled(file, build = {}) {
  const define = { "globalThis.BUILD": JSON.stringify(build), "import.meta.url": '""' };
  const entryPoints = [own(`assets/web/${file}`)];
  return buildSync({ entryPoints, define, bundle: true, minify: true, write: false, target: "es2022", nodePaths: [own(".ci/node_modules")] }).outputFiles[0].text;
}

/** As `unpack` in `assets/web/worker.js` reads them. This takes minutes, so they are kept beside the library.
 * @returns {Promise<Buffer[]>} */
async function packedHalves() {
  const [wasm, kept] = [readFileSync(library), ["first", "second", "print"].map((part) => `${library}.${part}`)];
  const print = digest(digest(wasm, "hex") + text(".ci/page/rehearse.mjs") + text("assets/web/halves.js"), "hex");
  if (!kept.every((file) => existsSync(file)) || readFileSync(kept[2], "utf8") !== print) {
    const isCalled = await calledAtFirst(wasm);
    // The widest window reaches from one copy of the tables to the other, so that the second costs next to nothing.
    const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
    const halves = await Promise.all(halved(wasm, isCalled).map((half) => promisify(brotliCompress)(half, { params })));
    [...halves, print].forEach((content, place) => writeFileSync(kept[place], content));
  }
  const [decoder, length] = [gzipSync(readFileSync(own(".ci/node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm")), { level: 9 }), Buffer.alloc(4)];
  length.writeUInt32LE(decoder.length);
  return [Buffer.concat([length, decoder, readFileSync(kept[0])]), readFileSync(kept[1])];
}

/** @param {string} html @returns {string} The sheets that it links to. */
function stylesOf(html) {
  const names = [...html.matchAll(/<link rel="stylesheet" href="\/assets\/(.*?)">/g)].map(([, name]) => name);
  return names.map((name) => text(name === "module.css" ? `assets/book/html/${name}` : `assets/studio/${name}`)).join("");
}

/** @param {string} script @param {Buffer[]} [engine] With its halves, the page needs no other file, and may ask for none. */
function page(script, engine) {
  const [studio, screen] = [text("assets/studio/index.html"), text("assets/studio/screen.html")];
  const styles = [studio, screen].map((html) => stylesOf(html).replace(FONT_RULE, ""));
  const [allowed, self] = [(/** @type {string} */ content) => `'sha256-${digest(content, "base64")}'`, engine ? "" : " 'self'"];
  const policy = [
    "default-src 'none'", `script-src ${allowed(script)} 'wasm-unsafe-eval'`, `style-src ${styles.map(allowed).join(" ")}`, "font-src blob:",
    `img-src blob: data:${self}`, `worker-src blob:${self}`, "base-uri 'none'", "form-action 'none'", ...(engine ? [] : ["connect-src 'self'", "manifest-src 'self'"]),
  ];
  const waiting = '<main class="batch"><h1>Delvewright</h1><p>Getting ready…</p><progress aria-label="Getting ready"></progress></main>';
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Delvewright</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(text("assets/web/icon.svg"))}">
${engine ? "" : '<link rel="manifest" href="manifest.json">\n<link rel="apple-touch-icon" href="icon.png">'}
<style>${styles[0]}</style>
<style media="not all">${styles[1]}</style>
</head>
<body>${inside(studio, "body").replace('<div id="view">', `$&${waiting}`)}
<template id="screen">${inside(screen, "body")}</template>
<template id="fonts">${stylesOf(studio).match(FONT_RULE)?.join("")}</template>
${engine ? `<script type="text/plain" id="licences">\n${licences.replaceAll("<", "&lt;")}</script>` : ""}
${engine?.map((half) => `<script type="text/plain" class="engine">${half.toString("base64")}</script>`).join("\n") ?? ""}
<script>${script}</script>
</body>
</html>
`;
}

const packed = await packedHalves();
const notices = [
  ["Delvewright", own("LICENSE-MIT")],
  ["brotli-dec-wasm", own(".ci/node_modules/brotli-dec-wasm/LICENSE-MIT.txt")],
  ...readdirSync(gathered).sort().map((file) => [file, join(gathered, file)]),
];
const licences = notices.map(([name, path]) => `#### ${name}\n\n${readFileSync(path, "utf8")}`).join("\n");
const halves = packed.map((half) => ({ file: `engine-${digest(half, "hex").slice(0, 12)}.bin`, bytes: half.length }));
const build = { worker: bundled("worker.js"), halves };
const copied = ["manifest.json", "icon.png"];
// Whatever changes in the page changes the name of its cache, and with that the service worker.
const cache = digest(Buffer.concat([Buffer.from(page(bundled("main.js", build))), ...copied.map((file) => readFileSync(own(`assets/web/${file}`)))]), "hex").slice(0, 12);
const script = bundled("main.js", { ...build, cache });

if (existsSync(join(site, "offline.js"))) rmSync(site, { recursive: true });
mkdirSync(site, { recursive: true });
for (const file of copied) copyFileSync(own(`assets/web/${file}`), join(site, file));
const made = {
  "index.html": page(script),
  "delvewright.html": page(script, packed),
  ...Object.fromEntries(halves.map(({ file }, place) => [file, packed[place]])),
  "offline.js": bundled("offline.js", { cache, engine: halves.map(({ file }) => file), files: ["./", ...copied] }),
  "licences.txt": licences,
};
for (const [file, content] of Object.entries(made)) writeFileSync(join(site, file), content);
