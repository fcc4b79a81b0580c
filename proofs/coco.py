"""Reads each data set's coco.json with pycocotools, and holds it against the set's id.png, class.png and views.json."""

import contextlib
import io
import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from pycocotools import mask as masks
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

LEAST_ANNOTATIONS = 50


def require(condition, fault):
    if not condition:
        sys.exit(f"FAILED: {fault}")


def check_view(folder, coco, number, view, classes):
    red, green, blue = np.asarray(Image.open(folder / view["id"]), dtype=np.uint32).transpose(2, 0, 1)
    ids, categories = red << 16 | green << 8 | blue, np.asarray(Image.open(folder / view["class"]))
    image = coco.imgs[number]
    require(Image.open(folder / image["file_name"]).size == (image["width"], image["height"]), image)
    objects = {it["id"]: it for it in view["objects"]}
    for annotation in coco.imgToAnns[number]:
        what, category = f"{folder}, annotation {annotation['id']}", annotation["category_id"]
        require(coco.cats[category]["name"] == classes[category], f"{what}: its category")
        if annotation["iscrowd"]:
            pixels = (ids == 0) & (categories == category)
        else:
            pixels, own = ids == annotation["object_id"], objects.pop(annotation["object_id"])
            require((own["name"], own["class"]) == (annotation["name"], classes[category]), f"{what}: its object")
        require(np.array_equal(coco.annToMask(annotation), pixels), f"{what}: its mask")
        runs = coco.annToRLE(annotation)
        require(list(masks.toBbox(runs)) == annotation["bbox"], f"{what}: its box")
        require(masks.area(runs) == annotation["area"], f"{what}: its area")
    require(not objects, f"{folder}, view {number}: {list(objects)} have no annotation")


def precision(coco, kind):
    """COCO's average precision, of a detector that finds just the truth."""
    found = [it for it in coco.anns.values() if not it["iscrowd"]]
    results = [{key: it[key] for key in ("image_id", "category_id", "bbox", "segmentation")} for it in found]
    evaluation = COCOeval(coco, coco.loadRes([{**it, "score": 1} for it in results]), kind)
    # A view may have more than the usual 100 of a class.
    evaluation.params.maxDets = [len(found)]
    evaluation.params.areaRng = evaluation.params.areaRng[:1]
    evaluation.evaluate()
    evaluation.accumulate()
    precisions = evaluation.eval["precision"]
    return precisions[precisions >= 0].mean()


def check_set(folder):
    index = json.loads((folder / "views.json").read_text())
    with contextlib.redirect_stdout(io.StringIO()):
        coco = COCO(folder / "coco.json")
        require(len(coco.anns) == len(coco.dataset["annotations"]), f"{folder}: two annotations share an id")
        require(len(coco.anns) >= LEAST_ANNOTATIONS, f"{folder}: it has only {len(coco.anns)} annotations")
        require(sorted(coco.imgs) == list(range(len(index["views"]))), f"{folder}: its images are not its views")
        for number, view in enumerate(index["views"]):
            check_view(folder, coco, number, view, index["classes"])
        of_boxes, of_masks = precision(coco, "bbox"), precision(coco, "segm")
    print(f"{folder}: {len(coco.anns)} masks match; the truth scores {of_boxes:.3f} by boxes, {of_masks:.3f} by masks")
    require(min(of_boxes, of_masks) > 0.999, f"{folder}: the truth does not match itself")


for argument in sys.argv[1:]:
    check_set(Path(argument))
