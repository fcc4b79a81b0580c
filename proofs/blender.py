"""Renders each .glb in Blender's Cycles, from the cameras in own/views.json, for compare.py."""

import json
import math
import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector

bpy.utils.expose_bundled_modules()
import OpenImageIO

SAMPLES = 8
NIGHT_HOUR = 20
# East, north and up, at 15:00.
TO_SUN = Vector((-0.692, -0.342, 0.636))
SUN_STRENGTH = 3.5
DAY_SKY, NIGHT_SKY = (0.3, 0.42, 0.65, 1), (0.012, 0.013, 0.02, 1)
# glTF gives lamps in candelas and emission from 0 to 1, so one of the two must be scaled to the other.
LAMP_GAIN = 200
# The cameras of views.json have y down and z ahead, and Blender's have y up and z behind.
FROM_OPENCV = Matrix.Diagonal((1, -1, -1, 1))
PASSES = [f"{name}.{channel}" for name in ["Diffuse Color", "Emission"] for channel in "RGB"] + ["Depth.Z"]


def add(name: str, data: bpy.types.ID) -> bpy.types.Object:
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def open_city(path: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(path))
    for lamp in bpy.data.lights:
        lamp.energy *= LAMP_GAIN
    scene, layer = bpy.context.scene, bpy.context.view_layer
    scene.render.engine, scene.render.use_persistent_data = "CYCLES", True
    scene.cycles.samples, scene.cycles.max_bounces = SAMPLES, 3
    scene.cycles.denoising_prefilter, scene.cycles.denoising_quality = "FAST", "FAST"
    scene.view_settings.view_transform = "Standard"
    layer.use_pass_z = layer.use_pass_diffuse_color = layer.use_pass_emit = True
    scene.world = bpy.data.worlds.new("sky")
    scene.camera = add("camera", bpy.data.cameras.new("camera"))
    scene.camera.data.sensor_fit, scene.camera.data.clip_end = "VERTICAL", 10_000
    sun = add("sun", bpy.data.lights.new("sun", "SUN"))
    sun.data.energy, sun.data.color = SUN_STRENGTH, (1, 0.93, 0.82)
    sun.rotation_euler = TO_SUN.to_track_quat("Z", "Y").to_euler()


def aim(view: dict) -> None:
    scene, is_night = bpy.context.scene, view["time"] > NIGHT_HOUR
    scene.render.resolution_x, scene.render.resolution_y = view["width"], view["height"]
    # Blender's importer turns glTF's axes back into east, north and up.
    scene.camera.matrix_world = Matrix(view["camera_to_world"]) @ FROM_OPENCV
    scene.camera.data.angle_y = math.radians(view["fov"])
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = NIGHT_SKY if is_night else DAY_SKY
    for light in (thing for thing in scene.objects if thing.type == "LIGHT"):
        light.hide_render = is_night == (light.name == "sun")


def render(stem: Path) -> None:
    bpy.ops.render.render()
    result, settings = bpy.data.images["Render Result"], bpy.context.scene.render.image_settings
    settings.media_type, settings.file_format = "IMAGE", "PNG"
    result.save_render(f"{stem}.png")
    settings.media_type, settings.use_exr_interleave = "MULTI_LAYER_IMAGE", True
    result.save_render(f"{stem}.exr")
    layers = OpenImageIO.ImageBuf(f"{stem}.exr")
    channels = [layers.spec().channelnames.index(f"ViewLayer.{name}") for name in PASSES]
    layers.get_pixels(OpenImageIO.FLOAT)[..., channels].astype(np.float32).tofile(f"{stem}.passes")


views = json.loads(Path("own/views.json").read_text())["views"]
for path in map(Path, sys.argv[1:]):
    open_city(path)
    folder = Path(path.stem).resolve()
    folder.mkdir(exist_ok=True)
    for view in views:
        aim(view)
        render(folder / view["name"])
