using System;
using UnityEngine;

namespace Inkhull
{
    /// <summary>
    /// Makes a direction stored in the tangent or the normal follow the blend shapes: each frame's delta
    /// becomes the bake of the morphed mesh less the bake of the mesh at rest.
    /// </summary>
    internal sealed unsafe class ShapeDirections
    {
        private Vector3[] restPositions, restNormals;

        internal ShapeDirections(Mesh mesh)
        {
            if (BlendShapes.Flaw(mesh) is string flaw)
            {
                throw new InkhullException(
                    $"Mesh '{mesh.name}' cannot be baked: {flaw}. Fix the shape, or bake to the colour or a TEXCOORD.");
            }
            (restPositions, restNormals) = (mesh.vertices, mesh.normals is { Length: > 0 } normals ? normals : null);
        }

        /// <summary>From now on the mesh has the vertices of <paramref name="rebuild"/>.</summary>
        internal void Gather(MeshRebuild rebuild) =>
            (restPositions, restNormals) = (rebuild.Gathered(restPositions), restNormals == null ? null : rebuild.Gathered(restNormals));

        /// <summary>
        /// Reads only the indices of <paramref name="faces"/>. Touches nothing of the engine's, so any thread may call it.
        /// </summary>
        internal BlendShapes Rebake(BlendShapes shapes, NativeMesh faces, BakeSettings settings, Func<float, bool> keepGoing)
        {
            int count = restPositions.Length;
            var rebaked = new BlendShapes(count);
            Vector3[] positions = (Vector3[])restPositions.Clone(), normals = (Vector3[])restNormals?.Clone() ?? new Vector3[count];
            Vector4[] rest = new Vector4[count], morphed = new Vector4[count];
            Bake(faces, settings, positions, normals, rest);
            for (int frame = 0; frame < shapes.Count; frame++)
            {
                if (keepGoing != null && !keepGoing(frame / (float)shapes.Count))
                {
                    throw new OperationCanceledException();
                }
                Vector3[] result = settings.target == BakeTarget.Tangent ? shapes.Tangents : shapes.Normals;
                if (shapes.Expand(frame))
                {
                    for (int v = 0; v < count; v++)
                    {
                        positions[v] = restPositions[v] + shapes.Positions[v];
                        if (restNormals != null)
                        {
                            normals[v] = restNormals[v] + shapes.Normals[v];
                        }
                    }
                    Bake(faces, settings, positions, normals, morphed);
                    for (int v = 0; v < count; v++)
                    {
                        result[v] = (Vector3)morphed[v] - (Vector3)rest[v];
                    }
                }
                else
                {
                    Array.Clear(result, 0, count);
                }
                rebaked.Add(shapes, frame);
            }
            return rebaked;
        }

        // The normals are repaired where they lie.
        private void Bake(NativeMesh mesh, BakeSettings settings, Vector3[] positions, Vector3[] normals, Vector4[] directions)
        {
            fixed (Vector3* p = positions, n = normals)
            fixed (Vector4* baked = directions)
            {
                mesh.vertexCount = (uint)positions.Length;
                (mesh.positions, mesh.normals) = (NativeView.Floats(p, 3), restNormals == null ? default : NativeView.Floats(n, 3));
                mesh.tangents = mesh.uvs = mesh.alpha = default;
                var outputs = new NativeOutputs { baked = NativeView.Floats(baked, 4), normals = NativeView.Floats(n, 3) };
                Native.BakeMesh(mesh, settings, outputs);
            }
        }
    }
}
