using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;

namespace Inkhull
{
    /// <summary>Bakes the smooth directions that an inverted-hull outline needs. Use meshes on the main thread only.</summary>
    public static class OutlineBaker
    {
        /// <summary>
        /// Bakes a mesh in place, and adds the normals and tangents that it lacks. Everything else in the mesh is kept,
        /// the vertex count too unless <see cref="BakeSettings.geometry"/> asks otherwise.
        /// </summary>
        /// <param name="mesh">The mesh to change. In a player it needs Read/Write.</param>
        /// <param name="settings">By default an even bake into the RGB of the vertex colours, if they are not painted.</param>
        /// <returns>What the bake found and repaired.</returns>
        /// <exception cref="InkhullException">
        /// The mesh cannot be baked, or the bake would replace an artist's work. It is unchanged.
        /// </exception>
        public static BakeReport Bake(Mesh mesh, BakeSettings settings = default) => MeshJob.RunNow(mesh, settings, ref mesh);

        /// <summary>Returns a baked copy of a mesh. Destroy the copy when it is no longer needed.</summary>
        /// <exception cref="InkhullException">The mesh cannot be baked. No copy is left behind.</exception>
        public static Mesh BakeCopy(Mesh mesh, BakeSettings settings = default) => BakeCopy(mesh, settings, out _);

        /// <inheritdoc cref="BakeCopy(Mesh, BakeSettings)"/>
        public static Mesh BakeCopy(Mesh mesh, BakeSettings settings, out BakeReport report)
        {
            Mesh copy = null;
            report = MeshJob.RunNow(mesh, settings, ref copy);
            return copy;
        }

        /// <summary>
        /// Bakes the meshes of a model together and in place. Open borders that meet share their offsets, the
        /// others get a rim, and seams that bones or blend shapes can open get a stitch.
        /// </summary>
        /// <exception cref="InkhullException">One of the meshes cannot be baked. All are unchanged.</exception>
        public static void BakeModel(IReadOnlyList<ModelPart> parts) => ModelJob.Run(parts);

        /// <summary>Bakes the meshes of an object and its children as one model, in place.</summary>
        /// <returns>A part for each mesh, with its report.</returns>
        /// <exception cref="InkhullException">One of the meshes cannot be baked. All are unchanged.</exception>
        public static List<ModelPart> BakeModel(GameObject root, BakeSettings settings = default)
        {
            if (root == null)
            {
                throw new ArgumentNullException(nameof(root), "The object is null or has been destroyed.");
            }
            List<ModelPart> parts = ModelPart.Of(root.GetComponentsInChildren<Renderer>(true), settings);
            BakeModel(parts);
            return parts;
        }

        /// <summary>
        /// Bakes a mesh in place on a worker thread, and writes the result on the main thread, after this call has returned.
        /// Await the task: blocking the main thread on it never returns.
        /// </summary>
        /// <returns>A task that is cancelled, with nothing written, if the mesh is changed or destroyed meanwhile.</returns>
        public static Task<BakeReport> BakeAsync(Mesh mesh, BakeSettings settings = default, CancellationToken cancellation = default) =>
            BackgroundJob.Run(mesh, settings, () => !cancellation.IsCancellationRequested, () => mesh);

        /// <summary>
        /// The classic loop in linear time: sums the normals at each position, and stores the direction
        /// in tangent space as a colour with alpha 1. Safe on any thread.
        /// </summary>
        /// <exception cref="ArgumentException">The arrays differ in length.</exception>
        public static Color[] SmoothColors(Vector3[] positions, Vector3[] normals, Vector4[] tangents)
        {
            var colors = new Color[(positions ?? throw new ArgumentNullException(nameof(positions))).Length];
            SmoothColors(positions, normals, tangents, colors);
            return colors;
        }

        /// <summary>
        /// As <see cref="SmoothColors(Vector3[], Vector3[], Vector4[])"/>, into a buffer of the caller's and with no garbage.
        /// </summary>
        public static void SmoothColors(
            ReadOnlySpan<Vector3> positions, ReadOnlySpan<Vector3> normals, ReadOnlySpan<Vector4> tangents, Span<Color> colors) =>
            Native.SmoothColors(
                MemoryMarshal.Cast<Vector3, float>(positions), MemoryMarshal.Cast<Vector3, float>(normals),
                MemoryMarshal.Cast<Vector4, float>(tangents), MemoryMarshal.Cast<Color, float>(colors));

        /// <summary>Reads a bake back as the shaders do: the object-space offset of each vertex for a width of 1.</summary>
        /// <param name="mesh">The mesh to read.</param>
        /// <param name="settings">Names the target and the encoding to read.</param>
        /// <param name="offsets">One element for each vertex. A vertex with no bake gets its normal.</param>
        /// <returns>The number of vertices with no bake.</returns>
        public static int Decode(Mesh mesh, BakeSettings settings, Span<Vector3> offsets)
        {
            using Mesh.MeshDataArray snapshot = MeshChannels.Snapshot(mesh);
            return MeshDecode.Offsets(snapshot[0], settings, offsets);
        }

        /// <summary>Frees the working memory, 128 MiB at most, that the library keeps to speed up the next bake.</summary>
        public static void ReleaseMemory() => Native.ReleaseMemory();
    }
}
