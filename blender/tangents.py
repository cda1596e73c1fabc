"""Making a mesh's tangents those that Unity will compute for it.

A bake is stored relative to the tangents, and Unity runs MikkTSpace anew on import, on whole quads
and after mirroring X. Blender's own run gives the same frames, except on a face of more than four
corners, which each triangulates in its own way, and where the UVs have no area or are no usable
numbers. So a copy of the mesh is rid of those.
"""

from typing import Any, cast

import bmesh
import numpy as np
from bpy.types import Mesh

from .meshes import floats, integers
from .native import Floats

#: How far the corners of a face with collapsed UVs are moved apart: half a texel of 1024.
_SPREAD = 0.0005
#: A UV triangle is collapsed if it is lower than this: a few steps of a float near 1.
_FLAT = 1e-6
#: From here on a float has no fraction, so a UV is no place on a texture.
_FAR = 2.0**23


def settle(name: str, mesh: Mesh, notes: list[str]) -> Floats:
    """Changes `mesh` as little as that needs, and returns the tangent of each corner.

    What the artist should know is added to `notes`.
    """
    if (integers(mesh.polygons, "loop_total") > 4).any():
        _triangulate_ngons(mesh)
    if not mesh.uv_layers:
        mesh.uv_layers.new(do_init=False)
    # Writing to the UV layer's own list would also change the mesh that this one was copied from.
    layer = cast(Any, mesh.attributes[mesh.uv_layers[0].name]).data
    uvs = floats(layer, "vector", 2)
    if (lost := ~(np.abs(uvs) < _FAR).all(axis=1)).any():
        uvs[lost] = 0
        notes.append(
            f'"{name}" has UVs that are infinite, NaN or far too large: {lost.sum()} of its corners'
            " are at (0, 0) in the FBX. Unwrap those faces again"
        )
    _spread_collapsed_uvs(mesh, uvs)
    layer.foreach_set("vector", uvs.ravel())

    mesh.calc_tangents(uvmap=mesh.uv_layers[0].name)
    found = floats(mesh.loops, "tangent", 3)
    if (missing := ~found.any(axis=1)).any():
        notes.append(
            f'"{name}" has normals that lie flat in their face, so the line may have a gap at'
            f" {missing.sum()} of its corners. Correct those normals, or bake again in Unity"
        )
    return np.hstack([found, floats(mesh.loops, "bitangent_sign", 1)])


def _triangulate_ngons(mesh: Mesh) -> None:
    """The corners keep their normals, which triangles would otherwise each find for themselves."""
    normals = floats(mesh.corner_normals, "vector", 3)
    carrier: Any = mesh.attributes.new("Inkhull normals", "FLOAT_VECTOR", "CORNER")
    name = carrier.name
    carrier.data.foreach_set("vector", normals.ravel())
    editable = bmesh.new()
    try:
        editable.from_mesh(mesh)
        ngons = [face for face in editable.faces if len(face.verts) > 4]
        bmesh.ops.triangulate(editable, faces=ngons)
        editable.to_mesh(mesh)
    finally:
        editable.free()
    normals = floats(cast(Any, mesh.attributes[name]).data, "vector", 3)
    mesh.attributes.remove(mesh.attributes[name])
    mesh.normals_split_custom_set(normals.tolist())


def _spread_collapsed_uvs(mesh: Mesh, uvs: Floats) -> None:
    sizes = integers(mesh.polygons, "loop_total")
    face = np.repeat(np.arange(len(sizes)), sizes)
    first, size = integers(mesh.polygons, "loop_start")[face], sizes[face]
    step = np.arange(len(uvs)) - first
    ahead, behind = (uvs[first + (step + turn) % size].astype(np.float64) - uvs for turn in (1, -1))
    area = np.abs(ahead[:, 0] * behind[:, 1] - ahead[:, 1] * behind[:, 0])
    longest = np.maximum(np.hypot(*ahead.T), np.hypot(*behind.T))
    collapsed = np.isin(face, face[area <= _FLAT * longest])
    # A quad gets a kite, since MikkTSpace would choose between equal diagonals by float noise.
    angle = 2 * np.pi * step / size + 0.3
    shape = np.stack([np.cos(angle), np.sin(angle)], axis=1) * (1 - 0.25 * (step % 2))[:, None]
    # Far from 0, a smaller step would be rounded away.
    spread = np.maximum(_SPREAD, 8 * np.spacing(np.abs(uvs)))
    uvs[collapsed] += (spread * shape)[collapsed]
