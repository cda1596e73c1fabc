using System;
using System.Runtime.InteropServices;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull
{
    internal static unsafe class MeshDecode
    {
        internal static int Offsets(Mesh.MeshData data, BakeSettings settings, Span<Vector3> offsets)
        {
            settings.Validate();
            int count = data.vertexCount;
            Encoding encoding = settings.Encoding;
            int components = encoding switch { Encoding.Octahedral => 2, Encoding.Tangent => 4, _ => 3 };
            NativeView baked = data.OptionalView(settings.target.Attribute(), components);
            NativeView normals = data.OptionalView(VertexAttribute.Normal, 3);
            NativeView tangents = data.OptionalView(VertexAttribute.Tangent, 4);
            bool readable = baked.data != null && (!settings.UsesTangentFrame || (normals.data != null && tangents.data != null));

            // Zero normals decode as +Z, which is what a shader gets from a mesh without any.
            using var zeros = new NativeArray<Vector3>(normals.data == null ? count : 0, Allocator.Persistent);
            if (normals.data == null)
            {
                normals = NativeView.Floats(zeros.GetUnsafeReadOnlyPtr(), 3);
            }

            Span<float> output = MemoryMarshal.Cast<Vector3, float>(offsets);
            if (readable)
            {
                return Native.Decode(encoding, baked, normals, tangents, count, output);
            }
            Native.Decode(Encoding.Normal, normals, normals, default, count, output);
            return count;
        }
    }
}
