using System;
using System.Linq;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull
{
    /// <summary>
    /// A mesh's vertices and faces with rims and stitches added or removed. Whole vertices are copied byte for byte,
    /// so every channel keeps its format, and the first four bone weights come with them.
    /// </summary>
    internal sealed unsafe class MeshRebuild
    {
        private const int BonesInVertex = 4;

        /// <summary>For each new vertex, the old one that it copies.</summary>
        internal readonly int[] Sources;

        private readonly int[] indices;
        private readonly SubMeshDescriptor[] submeshes;
        private readonly bool narrow;
        private VertexAttributeDescriptor[] layout;
        private byte[][] streams;
        private byte[] boneCounts;
        private BoneWeight1[] boneWeights;

        /// <summary>Takes the faces from the library. Any thread may call it.</summary>
        internal MeshRebuild(ModelResult model, int part, int[] sources, in NativeMesh old)
        {
            Sources = sources;
            submeshes = new SubMeshDescriptor[old.submeshCount];
            indices = new int[Enumerable.Range(0, submeshes.Length).Sum(i => model.Indices(part, i).Length)];
            for (int i = 0, start = 0; i < submeshes.Length; start += submeshes[i++].indexCount)
            {
                ReadOnlySpan<int> own = model.Indices(part, i);
                // A stitch may reach below the base vertex.
                int baseVertex = old.submeshes[i].baseVertex;
                foreach (int vertex in own)
                {
                    baseVertex = Math.Min(baseVertex, vertex);
                }
                for (int at = 0; at < own.Length; at++)
                {
                    indices[start + at] = own[at] - baseVertex;
                }
                submeshes[i] =
                    new SubMeshDescriptor(start, own.Length, (MeshTopology)old.submeshes[i].topology) { baseVertex = baseVertex };
            }
            // 65,535 restarts a strip on some graphics cards.
            narrow = old.indexSize == 2 && Array.TrueForAll(indices, index => index < ushort.MaxValue);
        }

        /// <summary>Why the mesh would not come through whole, or null.</summary>
        internal static string Veto(Mesh mesh)
        {
#if UNITY_6000_2_OR_NEWER || INKHULL_STAND_IN
            if (mesh.lodCount > 1)
            {
                return "the mesh has Mesh LOD, whose levels would be lost";
            }
#endif
            return BlendShapes.Flaw(mesh);
        }

        internal T[] Gathered<T>(T[] values) => Array.ConvertAll(Sources, source => values[source]);

        internal BlendShapes Rebake(ShapeDirections directions, BlendShapes gathered, BakeSettings settings, Func<float, bool> keepGoing)
        {
            directions.Gather(this);
            fixed (int* first = indices)
            fixed (NativeSubmesh* ranges = Array.ConvertAll(submeshes, MeshChannels.ToNative))
            {
                var faces = new NativeMesh
                {
                    indices = first,
                    indexCount = (uint)indices.Length,
                    indexSize = 4,
                    submeshes = ranges,
                    submeshCount = (uint)submeshes.Length,
                };
                return directions.Rebake(gathered, faces, settings, keepGoing);
            }
        }

        /// <summary>Copies all that <see cref="Write"/> needs, and changes nothing.</summary>
        internal void Gather(Mesh mesh, Mesh.MeshData data)
        {
            layout = mesh.GetVertexAttributes();
            streams = new byte[data.vertexBufferCount][];
            foreach (int stream in layout.Select(attribute => attribute.stream).Distinct())
            {
                int stride = data.GetVertexBufferStride(stream);
                var from = (byte*)data.GetVertexData<byte>(stream).GetUnsafeReadOnlyPtr();
                fixed (byte* to = streams[stream] = new byte[checked(Sources.Length * stride)])
                {
                    for (long v = 0; v < Sources.Length; v++)
                    {
                        Buffer.MemoryCopy(from + (long)Sources[v] * stride, to + v * stride, stride, stride);
                    }
                }
            }
            GatherManyBones(mesh);
        }

        /// <summary>Leaves the mesh without blend shapes, which Unity cannot resize.</summary>
        internal void Write(Mesh mesh)
        {
            const MeshUpdateFlags Unfinished = MeshUpdateFlags.DontValidateIndices | MeshUpdateFlags.DontRecalculateBounds;
            Bounds bounds = mesh.bounds;
            mesh.ClearBlendShapes();
            mesh.SetIndexBufferParams(indices.Length, narrow ? IndexFormat.UInt16 : IndexFormat.UInt32);
            if (narrow)
            {
                mesh.SetIndexBufferData(Array.ConvertAll(indices, index => (ushort)index), 0, 0, indices.Length, Unfinished);
            }
            else
            {
                mesh.SetIndexBufferData(indices, 0, 0, indices.Length, Unfinished);
            }
            mesh.SetVertexBufferParams(Sources.Length, layout);
            for (int stream = 0; stream < streams.Length; stream++)
            {
                if (streams[stream] != null)
                {
                    mesh.SetVertexBufferData(streams[stream], 0, 0, streams[stream].Length, stream, Unfinished);
                }
            }
            mesh.SetSubMeshes(submeshes);
            if (boneCounts != null)
            {
                using var counts = new NativeArray<byte>(boneCounts, Allocator.Persistent);
                using var weights = new NativeArray<BoneWeight1>(boneWeights, Allocator.Persistent);
                mesh.SetBoneWeights(counts, weights);
            }
            mesh.bounds = bounds;
        }

        // Unity keeps the weights of a mesh with more bones a vertex outside its streams.
        private void GatherManyBones(Mesh mesh)
        {
            byte[] counts = mesh.GetBonesPerVertex().ToArray();
            if (!Array.Exists(counts, count => count > BonesInVertex))
            {
                return;
            }
            BoneWeight1[] weights = mesh.GetAllBoneWeights().ToArray();
            var starts = new int[counts.Length];
            for (int v = 1; v < counts.Length; v++)
            {
                starts[v] = starts[v - 1] + counts[v - 1];
            }
            boneCounts = Gathered(counts);
            boneWeights = new BoneWeight1[boneCounts.Sum(count => count)];
            for (int v = 0, at = 0; v < Sources.Length; at += boneCounts[v++])
            {
                Array.Copy(weights, starts[Sources[v]], boneWeights, at, boneCounts[v]);
            }
        }
    }
}
