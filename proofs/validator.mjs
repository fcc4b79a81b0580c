// Has Cesium's 3d-tiles-validator read tilesets and all their tiles: node validator.mjs CITYLOOM WORK_DIR [TILESET...]
import { Validators } from "3d-tiles-validator";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TOWN = fileURLToPath(new URL("town.ron", import.meta.url));
const FLAGS = { plain: ["--lights"], compressed: ["--compress", "--margin", "300"] };

const [cityloom, work, ...given] = process.argv.slice(2);

function exported([name, flags]) {
  const tileset = join(work, name, "tileset.json");
  execFileSync(cityloom, ["export", TOWN, "-o", tileset, ...flags], { stdio: "inherit" });
  return tileset;
}

// An issue with causes only sums them up.
const faults = (issue) => (issue.causes?.length ? issue.causes.flatMap(faults) : [issue]);

for (const tileset of given.length ? given : Object.entries(FLAGS).map(exported)) {
  const result = await Validators.validateTilesetFile(tileset);
  const issues = (result.toJson().issues ?? []).flatMap(faults);
  const [errors, warnings] = ["ERROR", "WARNING"].map((level) => issues.filter((it) => it.severity === level));
  console.log(`${tileset}: ${errors.length} errors, ${warnings.length} warnings`);
  for (const { path, message } of [...errors, ...warnings].slice(0, 5)) console.log(`  ${path}: ${message}`);
  if (result.numErrors > 0) process.exitCode = 1;
}
