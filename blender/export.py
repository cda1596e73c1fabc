"""Writing an FBX whose first vertex colours hold the bake."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import Context, Mesh, Object

from . import copies, meshes, native, tangents
from .native import Corners, Floats, InkhullError

#: The exporter's settings that the bake rests on. The others are the artist's.
_SETTINGS: dict[str, Any] = {
    "use_selection": True,
    "use_visible": False,
    "use_active_collection": False,
    "batch_mode": "OFF",
    "use_triangles": False,
    "use_tspace": False,
    "colors_type": "SRGB",
    "prioritize_active_color": True,
}


def export(
    context: Context, objects: Sequence[Object], path: str, mask: str, replace_paint: bool
) -> list[str]:
    """Returns what the artist should know of the result."""
    last = cast(Any, context.window_manager).operator_properties_last("export_scene.fbx")
    chosen = {name: getattr(last, name) for name in last.keys()}  # noqa: SIM118
    chosen.pop("collection", None)
    instanced = copies.instanced(objects)
    every = list(dict.fromkeys([*objects, *instanced]))
    shaped = [obj for obj in every if obj.type == "MESH" and cast(Mesh, obj.data).shape_keys]
    with copies.stand_ins(context, every, last.use_mesh_modifiers) as found:
        users: dict[Mesh, list[Object]] = {}
        for copy in found.values():
            if isinstance(copy.data, Mesh) and copy.data.polygons:
                users.setdefault(copy.data, []).append(copy)
        notes: list[str] = []
        parts = [_read(mesh, placed, mask, replace_paint, notes) for mesh, placed in users.items()]
        # An instance is not where its object is, so it is baked alone.
        elsewhere = {found[obj].data for obj in instanced}
        for mesh, part in zip(users, parts, strict=True):
            if mesh in elsewhere:
                part.to_model = None
        for mesh, colors in zip(users, native.bake(parts, native.ENCODING_COLOR), strict=True):
            _write(mesh, colors)

        with context.temp_override(selected_objects=[found[obj] for obj in objects]):
            _save(Path(bpy.path.abspath(path)), {**chosen, **_SETTINGS})
        return notes + [
            f'"{found[obj].name}" has modifiers, so Blender exports it without its shape keys'
            for obj in shaped
            if not cast(Mesh, found[obj].data).shape_keys
        ]


def _save(path: Path, settings: dict[str, Any]) -> None:
    """Leaves at `path` either the whole file or what was there before."""
    path = path.resolve() if path.is_symlink() else path
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise InkhullError(f'"{path}" is read-only, or is not a file')
    # Copied textures go to a folder named after the stem. Unity skips a name that ends in "~".
    draft = path.with_suffix(".inkhull~")
    try:
        bpy.ops.export_scene.fbx(**{**settings, "filepath": str(draft)})
        draft.replace(path)
    except (RuntimeError, OSError) as error:
        # The exporter's text is a whole traceback, and then a line that says where it was.
        cause = str(error).split("\nLocation:")[0].strip().splitlines()[-1]
        raise InkhullError(f"Blender could not write the FBX: {cause}") from error
    finally:
        if draft.exists():
            draft.unlink()


def _read(
    mesh: Mesh, users: list[Object], mask: str, replace_paint: bool, notes: list[str]
) -> Corners:
    obj = users[0]
    frames = tangents.settle(obj.name, mesh, notes)
    part = meshes.corners(obj.name, mesh)
    part.tangents = frames
    part.to_model = meshes.placement(obj) if len(users) == 1 else None
    part.alpha = meshes.width_mask(obj, mesh, mask)
    if not mesh.color_attributes:
        return part

    # Unity reads the first colour attribute only, so that one makes way for the bake.
    first = mesh.color_attributes[0]
    colors = meshes.corner_colors(mesh, first)
    if not replace_paint and first.name != mask and native.is_painted(part, colors):
        raise InkhullError(
            f'"{obj.name}" has painted colors in "{first.name}", which the outline would replace'
            " in the FBX. Turn on Replace Paint, or make them the Width Mask"
        )
    # An alpha of 0 throughout would give no line at all, and is no mask that an artist painted.
    if part.alpha is None and colors[:, 3].any():
        part.alpha = np.ascontiguousarray(colors[:, 3:])
    return part


def _write(mesh: Mesh, colors: Floats) -> None:
    name = "Inkhull"
    if mesh.color_attributes:
        name = mesh.color_attributes[0].name
        mesh.color_attributes.remove(mesh.color_attributes[0])
    attribute: Any = mesh.color_attributes.new(name, "FLOAT_COLOR", "CORNER")
    attribute.data.foreach_set("color_srgb", colors.ravel())
    mesh.color_attributes.active_color = attribute
