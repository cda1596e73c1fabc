using System;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Inkhull
{
    /// <summary>The buffers that the library fills, and how they go into a mesh. Once disposed, it can be used again.</summary>
    internal sealed unsafe class MeshOutput : IDisposable
    {
        internal NativeOutputs Views;

        private BakeSettings settings;
        private int count;
        private NativeArray<float> baked, normals, tangents;
        private NativeView oldChannel, oldNormals, oldTangents;

        internal void Allocate(MeshSnapshot input, int vertexCount)
        {
            (settings, count) = (input.Settings, vertexCount);
            (oldChannel, oldNormals, oldTangents) = (input.Channel, input.Views.normals, input.Views.tangents);
            // Colours take four bytes, unless the mesh's own are finer and its alpha would lose precision.
            if (settings.target == BakeTarget.Color && (oldChannel.data == null || oldChannel.format == ComponentFormat.UNorm8))
            {
                Views.baked = new NativeView(Allocate(out baked, 1).data, 4, ComponentFormat.UNorm8, 4);
            }
            else
            {
                Views.baked = Allocate(out baked, settings.Encoding switch
                {
                    Encoding.Color or Encoding.Tangent => 4,
                    Encoding.Octahedral => 2,
                    _ => 3,
                });
            }
            Views.normals = Allocate(out normals, 3);
            if (settings.UsesTangentFrame)
            {
                Views.tangents = Allocate(out tangents, 4);
            }
        }

        /// <summary>Gives a full line to the given vertices from <paramref name="first"/> on, whose blank alpha is no mask.</summary>
        internal void OpenMaskFrom(int first, int[] sources)
        {
            if (settings.target != BakeTarget.Color)
            {
                return;
            }
            for (int v = sources == null ? first : 0; v < count; v++)
            {
                if (sources != null && sources[v] < first)
                {
                    continue;
                }
                if (Views.baked.format == ComponentFormat.UNorm8)
                {
                    ((byte*)Views.baked.data)[4L * v + 3] = byte.MaxValue;
                }
                else
                {
                    baked[4 * v + 3] = 1;
                }
            }
        }

        /// <summary>Whether writing changes the size of a vertex.</summary>
        internal bool ChangesLayout(in BakeReport report) =>
            !oldChannel.HasShapeOf(Views.baked) ||
            (WritesNormals(report) && !oldNormals.HasShapeOf(Views.normals)) ||
            (WritesTangents(report) && !oldTangents.HasShapeOf(Views.tangents));

        internal void Write(Mesh mesh, in BakeReport report)
        {
            if (WritesNormals(report))
            {
                mesh.SetNormals(As<Vector3>(normals));
            }
            if (WritesTangents(report))
            {
                mesh.SetTangents(As<Vector4>(tangents));
            }
            int texCoord = settings.target - BakeTarget.TexCoord0;
            switch (settings.Encoding)
            {
                case Encoding.Color when Views.baked.format == ComponentFormat.UNorm8:
                    mesh.SetColors(As<Color32>(baked));
                    break;
                case Encoding.Color:
                    mesh.SetColors(As<Color>(baked));
                    break;
                case Encoding.Tangent:
                    mesh.SetTangents(As<Vector4>(baked));
                    break;
                case Encoding.Normal:
                    mesh.SetNormals(As<Vector3>(baked));
                    break;
                case Encoding.Octahedral:
                    mesh.SetUVs(texCoord, As<Vector2>(baked));
                    break;
                default:
                    mesh.SetUVs(texCoord, As<Vector3>(baked));
                    break;
            }
            WrittenChannel.Record(mesh, settings.target, Views.baked, count);
        }

        public void Dispose()
        {
            MeshChannels.Free(ref baked);
            MeshChannels.Free(ref normals);
            MeshChannels.Free(ref tangents);
            Views = default;
        }

        private static NativeArray<T> As<T>(NativeArray<float> buffer) where T : struct => buffer.Reinterpret<T>(sizeof(float));

        // Sound normals and tangents are left alone, and so keep their compact formats.
        private bool WritesNormals(in BakeReport report) =>
            settings.target != BakeTarget.Normal && (report.RepairedNormals > 0 || oldNormals.data == null);

        private bool WritesTangents(in BakeReport report) =>
            tangents.IsCreated && (report.GeneratedTangents + report.StraightenedTangents > 0 || oldTangents.data == null);

        private NativeView Allocate(out NativeArray<float> buffer, int components)
        {
            buffer = new NativeArray<float>(checked(count * components), Allocator.Persistent, NativeArrayOptions.UninitializedMemory);
            return NativeView.Floats(buffer.GetUnsafePtr(), components);
        }
    }
}
