"""Holds another program's pictures against cityloom's own, and puts them side by side in sheet.png.

Each folder has, for each view in own/views.json, NAME.png and NAME.passes: rows of pixels from the top, each of seven
32-bit floats. They are the linear base colour, the emission, and the metres along the view's axis.
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

NIGHT_HOUR = 20
# cityloom draws land to the horizon, and an export ends at its margin.
CITY_CLASSES = ["road", "marking", "sidewalk", "ground", "building", "vehicle", "lamp", "signal", "furniture"]
COLOURED_CLASSES = ["road", "sidewalk", "building"]
DEPTH_TOLERANCE = 0.02
# Linear, where white is 1.
GLOW = 0.05
LEAST_SAME_DEPTH = 0.9
# Of 255.
MOST_COLOUR_ERROR = 25
LEAST_COLOUR_CORRELATION = 0.7
# Shares of the buildings' pixels.
GLOWING = (0.01, 0.4)
LEAST_SAME_BUILDING = 0.95
LEAST_PICKS = 10

index = json.loads(Path("own/views.json").read_text())
failures = []


def check(label: str, figure: float, least: float = 0, most: float = np.inf) -> None:
    holds = least <= figure <= most
    print(f"  {label} {figure:.3g}" + ("" if holds else f" (FAILS: it must be from {least} to {most})"), end="")
    if not holds:
        failures.append(label)


def own(view: dict, kind: str, folder: str = "own") -> np.ndarray:
    return np.asarray(Image.open(Path(folder, view[kind])))


def pixels_of(view: dict, classes: list[str]) -> np.ndarray:
    return np.isin(own(view, "class"), [index["classes"].index(name) for name in classes])


def check_depth(view: dict, depth: np.ndarray) -> None:
    city = pixels_of(view, CITY_CLASSES)
    check("same depth", np.mean(np.abs(depth[city] / own(view, "depth")[city] - 1) < DEPTH_TOLERANCE), LEAST_SAME_DEPTH)


def check_colour(view: dict, linear: np.ndarray) -> None:
    # `--buffer albedo` has this gamma.
    theirs, ours = 255 * linear.clip(0, 1) ** (1 / 2.2), own(view, "picture", "albedo")[..., :3]
    masks = [pixels_of(view, [name]) for name in COLOURED_CLASSES]
    errors = [np.abs(np.median(theirs[mask] - ours[mask], axis=0)).max() for mask in masks if mask.any()]
    check("colour error", max(errors), most=MOST_COLOUR_ERROR)
    city = pixels_of(view, CITY_CLASSES)
    check("colour correlation", np.corrcoef(theirs[city].ravel(), ours[city].ravel())[0, 1], LEAST_COLOUR_CORRELATION)


def check_glow(view: dict, emission: np.ndarray) -> None:
    glows = emission.max(axis=-1) > GLOW
    check("buildings aglow", np.mean(glows[pixels_of(view, ["building"])]), *GLOWING)
    check("streets aglow", np.mean(glows[pixels_of(view, ["road", "sidewalk"])]), most=GLOWING[0])


def check_picks(view: dict, picks: list[dict]) -> None:
    names = {entry["id"]: entry["name"] for entry in index["ids"] if entry["class"] == "building"}
    ids = own(view, "id").astype(int) @ [1 << 16, 1 << 8, 1]
    is_building = pixels_of(view, ["building"])
    same = [it["name"] == names.get(ids[it["y"], it["x"]]) for it in picks if is_building[it["y"], it["x"]]]
    check("picks", len(same), LEAST_PICKS)
    check("same building", np.mean(same), LEAST_SAME_BUILDING)


def write_sheet(folders: list[Path]) -> None:
    width, height = (index["views"][0][side] for side in ["width", "height"])
    sheet = Image.new("RGB", (width * (1 + len(folders)), height * len(index["views"])))
    for row, view in enumerate(index["views"]):
        theirs = [(folder.name, folder / f"{view['name']}.png") for folder in folders]
        for column, (label, path) in enumerate([("cityloom", Path("own", view["picture"])), *theirs]):
            sheet.paste(Image.open(path).convert("RGB"), (column * width, row * height))
            ImageDraw.Draw(sheet).text((column * width + 6, row * height + 4), label, stroke_width=1, stroke_fill="black")
    sheet.save("sheet.png")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folders", nargs="+", type=Path)
parser.add_argument("--picks", action="store_true", help="NAME.json has the building that lies under some pixels")
arguments = parser.parse_args()
write_sheet(arguments.folders)
for folder in arguments.folders:
    for view in index["views"]:
        print(f"{folder}, {view['name']}:", end="")
        passes = np.fromfile(folder / f"{view['name']}.passes", np.float32).reshape(view["height"], view["width"], 7)
        check_depth(view, passes[..., 6])
        if view["time"] > NIGHT_HOUR:
            check_glow(view, passes[..., 3:6])
        else:
            check_colour(view, passes[..., :3])
        if arguments.picks:
            check_picks(view, json.loads((folder / f"{view['name']}.json").read_text()))
        print()
if failures:
    sys.exit(f"These fail: {', '.join(dict.fromkeys(failures))}. Look at {Path('sheet.png').resolve()}.")
