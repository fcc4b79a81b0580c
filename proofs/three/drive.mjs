// Opens each export in three.js in Chromium, and saves what the cameras in own/views.json see, for compare.py.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

const FOLDERS = { proofs: path.dirname(import.meta.dirname), work: process.cwd() };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json" };
const FLAGS = [
  // WebGL with no graphics card.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
// On reading pixels back, and on any tileset of this version.
const USUAL_WARNINGS = /GPU stall|tiles versions at 1.1 or higher have limited support/;
// As in town.ron.
const ORIGIN = { lat: 44.84, lon: -0.58 };
const FAR_M = 4000;
// Of the triangles that the nearest view draws.
const MOST_FAR_SHARE = 0.25;

async function serve(request, response) {
  // A URL's path has no `..` left in it.
  const [, folder, ...names] = new URL(request.url, "http://127.0.0.1").pathname.split("/");
  try {
    const bytes = await readFile(path.join(FOLDERS[folder], ...names));
    response.writeHead(200, { "Content-Type": TYPES[path.extname(names.at(-1))] ?? "application/octet-stream" }).end(bytes);
  } catch {
    response.writeHead(404).end();
  }
}

/** Any error or warning fails the proof, as does a request for anything but this server's files. */
async function newPage(browser, site, faults) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    const isFault = ["error", "warning"].includes(message.type()) && !USUAL_WARNINGS.test(message.text());
    if (isFault) faults.push(`${message.text()} ${message.location().url}`);
  });
  await page.route(
    (url) => url.origin !== site,
    (route) => {
      faults.push(`a request for ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(`${site}/proofs/three/index.html`);
  assert.deepEqual(faults, []);
  return page;
}

/** The same camera, moved back along its axis. */
function fromAfar(view) {
  const rows = view.camera_to_world.map(([right, down, ahead, eye]) => [right, down, ahead, eye - FAR_M * ahead]);
  return { ...view, camera_to_world: rows };
}

async function prove(page, file, views) {
  const name = path.parse(file).name;
  const look = (view) => page.evaluate((view) => window.look(view), view);
  mkdirSync(name, { recursive: true });
  await page.evaluate(([file, origin]) => window.load(`/work/${file}`, origin), [file, ORIGIN]);
  let [draws, triangles] = [0, 0];
  for (const view of views) {
    const seen = await look(view);
    writeFileSync(`${name}/${view.name}.png`, Buffer.from(seen.png, "base64"));
    writeFileSync(`${name}/${view.name}.passes`, Buffer.from(seen.passes, "base64"));
    writeFileSync(`${name}/${view.name}.json`, JSON.stringify(seen.picks));
    [draws, triangles] = [Math.max(draws, seen.draws), Math.max(triangles, seen.triangles)];
  }
  console.log(`${file}: at most ${draws} draws and ${triangles} triangles in a view`);
  if (name === "tileset") {
    const far = await look(fromAfar(views.find((view) => view.name === "air")));
    console.log(`${file}: ${far.triangles} triangles from ${FAR_M} m`);
    assert(far.triangles > 0 && far.triangles < MOST_FAR_SHARE * triangles, "far tiles are not much coarser than near ones");
  }
}

const { views } = JSON.parse(readFileSync("own/views.json"));
const server = createServer(serve).listen(0, "127.0.0.1");
await once(server, "listening");
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: FLAGS });
try {
  console.log(`Chromium ${browser.version()}`);
  for (const file of process.argv.slice(2)) {
    const faults = [];
    const page = await newPage(browser, `http://127.0.0.1:${server.address().port}`, faults);
    await prove(page, file, views);
    assert.deepEqual(faults, [], `${file} gave errors or warnings:\n${faults.join("\n")}`);
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
