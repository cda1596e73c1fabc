"""Installs the packed extension in headless Blender, and builds scenes for it.

`cargo xtask test blender` sets the environment that this reads.
"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

import bpy
import numpy as np

bpy.ops.extensions.package_install_files(
    filepath=os.environ["INKHULL_EXTENSION"], repo="user_default", enable_on_install=True
)


class BlenderTest(unittest.TestCase):
    def setUp(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.path = self.folder / "model.fbx"

    def export(self, **settings: Any) -> dict[str, Any]:
        """Exports all the objects, checks that the scene is as it was, and reads the file.

        The export's warnings are left in `notes`.
        """
        bpy.ops.object.select_all(action="SELECT")
        before = snapshot()
        module = sys.modules["bl_ext.user_default.inkhull.export"]
        real = module.export

        def noting(*arguments: Any) -> list[str]:
            self.notes: list[str] = real(*arguments)
            return self.notes

        try:
            with mock.patch.object(module, "export", noting):
                bpy.ops.inkhull.export_fbx(**{"filepath": str(self.path), **settings})
        finally:
            self.assert_unchanged(before)
        return read(self.path)

    def assert_unchanged(self, before: dict[str, Any]) -> None:
        self.assertEqual([part for part, now in snapshot().items() if now != before[part]], [])

    def export_plainly(self) -> dict[str, Any]:
        bpy.ops.export_scene.fbx(filepath=str(self.path), colors_type="NONE")
        return read(self.path)


def read(path: Path) -> dict[str, Any]:
    return json.loads(subprocess.check_output([os.environ["INKHULL_FBX_READER"], path]))


def snapshot() -> dict[str, Any]:
    """What an artist could see of the open file."""

    def values(items: Any, name: str) -> list[Any]:
        # As bytes, since NaN is not equal to itself.
        return [np.array(getattr(item, name)).tobytes() for item in items]

    def mesh(data: Any) -> list[Any]:
        colors = [(layer.name, values(layer.data, "color")) for layer in data.color_attributes]
        uvs = [values(layer.uv, "vector") for layer in data.uv_layers]
        return [data.users, values(data.vertices, "co"), len(data.polygons), colors, uvs]

    def obj(data: Any) -> list[Any]:
        modifiers = [(one.name, one.show_viewport) for one in data.modifiers]
        place = np.array(data.matrix_world).tobytes()
        return [data.data, data.parent, data.children, data.select_get(), modifiers, place]

    bpy.context.view_layer.update()
    kinds = ("objects", "meshes", "curves", "materials", "collections", "shape_keys", "actions")
    views = [area for screen in bpy.data.screens for area in screen.areas if area.type == "VIEW_3D"]
    return {
        **{f"names of {kind}": dict(getattr(bpy.data, kind).items()) for kind in kinds},
        "meshes": {data.name: mesh(data) for data in bpy.data.meshes},
        "objects": {data.name: obj(data) for data in bpy.data.objects},
        "active": bpy.context.view_layer.objects.active,
        "views": [area.spaces[0].shading.show_backface_culling for area in views],
        "screens": [dict(screen) for screen in bpy.data.screens],
    }


def add(primitive: str, name: str, **settings: Any) -> Any:
    getattr(bpy.ops.mesh, f"primitive_{primitive}_add")(**settings)
    bpy.context.object.name = name
    return bpy.context.object


def paint(obj: Any, name: str, color: Any, domain: str = "POINT") -> None:
    """`color` is given the position of each vertex."""
    layer = obj.data.color_attributes.new(name, "BYTE_COLOR", domain)
    owners = [loop.vertex_index for loop in obj.data.loops]
    for at, item in enumerate(layer.data):
        item.color_srgb = color(obj.data.vertices[at if domain == "POINT" else owners[at]].co)


def rigged_character() -> Any:
    """A posed, animated body with two materials and a shape key, a hat, and a socket on the hat."""
    bpy.ops.object.armature_add(location=(1, 0, 0))
    rig = bpy.context.object
    body = add("cylinder", "Body", vertices=8)
    body.parent = rig
    body.modifiers.new("Armature", "ARMATURE").object = rig
    body.vertex_groups.new(name="Bone").add(range(1, 16, 2), 1.0, "REPLACE")
    for name in ("Skin", "服"):
        body.data.materials.append(bpy.data.materials.new(name))
    body.data.polygons[0].material_index = 1
    body.shape_key_add(name="Basis")
    body.shape_key_add(name="Smile").data[0].co.z -= 0.5
    bone = rig.pose.bones[0]
    for frame, height in ((9, 0.0), (1, 0.5)):
        bone.location.y = height
        bone.keyframe_insert("location", frame=frame)
    hat = add("cone", "Hat", location=(0, 0, 2))
    hat.parent, hat.parent_type, hat.parent_bone = rig, "BONE", "Bone"
    bpy.ops.object.empty_add(location=(0, 1, 0))
    bpy.context.object.parent = hat
    bpy.context.object.matrix_parent_inverse.translation.x = 2
    return body
