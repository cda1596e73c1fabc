"""Reading Blender's meshes as arrays."""

from typing import Any

import numpy as np
from bpy.types import Mesh, Object
from numpy.typing import NDArray

from .native import Corners, Floats, InkhullError

#: Beyond this, the products that give a face its normal and tangent overflow a float.
_FAR = 1e9


def floats(items: Any, name: str, width: int) -> Floats:
    """A property of each item of a Blender collection."""
    values = np.empty((len(items), width), np.float32)
    items.foreach_get(name, values.ravel())
    return values


def integers(items: Any, name: str, width: int = 1) -> NDArray[np.int32]:
    values = np.empty(len(items) * width, np.int32)
    items.foreach_get(name, values)
    return values


def corner_vertices(mesh: Mesh) -> NDArray[np.int32]:
    return integers(mesh.loops, "vertex_index")


def corner_colors(mesh: Mesh, attribute: Any) -> Floats:
    """A colour attribute's values as an FBX holds them, which Unity takes as they are."""
    colors = np.nan_to_num(floats(attribute.data, "color_srgb", 4), nan=1, posinf=1, neginf=0)
    return colors[corner_vertices(mesh)] if attribute.domain == "POINT" else colors


def corners(name: str, mesh: Mesh) -> Corners:
    vertices = corner_vertices(mesh)
    positions = floats(mesh.vertices, "co", 3)[vertices]
    if (lost := ~(np.abs(positions) < _FAR).all(axis=1)).any():
        raise InkhullError(
            f'"{name}" cannot be baked: its vertex {vertices[lost][0]} is infinite, NaN or far too'
            " distant. Move it or delete it"
        )
    return Corners(
        name,
        positions=positions,
        normals=floats(mesh.corner_normals, "vector", 3),
        triangles=integers(mesh.loop_triangles, "loops", 3).astype(np.uint32),
    )


def placement(obj: Object) -> Floats:
    return np.ascontiguousarray(np.array(obj.matrix_world, np.float32).T)


def mask_names(obj: Object) -> list[str]:
    """Its vertex groups and colour attributes."""
    attributes: Any = obj.data.color_attributes if isinstance(obj.data, Mesh) else []
    return [item.name for item in (*obj.vertex_groups, *attributes)]


def width_mask(obj: Object, mesh: Mesh, name: str) -> Floats | None:
    """For each corner, the weight in the vertex group or the red of the colour attribute."""
    group, attribute = obj.vertex_groups.get(name), mesh.color_attributes.get(name)
    if group and attribute:
        raise InkhullError(
            f'"{obj.name}" has both a vertex group and a color attribute named "{name}". Rename one'
        )
    if attribute:
        return np.ascontiguousarray(corner_colors(mesh, attribute)[:, :1])
    if not group:
        return None
    weights = [
        sum(held.weight for held in vertex.groups if held.group == group.index)
        for vertex in mesh.vertices
    ]
    return np.array(weights, np.float32)[corner_vertices(mesh), None]
