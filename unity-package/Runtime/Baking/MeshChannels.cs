using System;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull
{
    /// <summary>Access to a mesh's own buffers, with no copy.</summary>
    internal static unsafe class MeshChannels
    {
        internal static bool IsTexCoord(this BakeTarget target) => target is >= BakeTarget.TexCoord0 and <= BakeTarget.TexCoord7;

        internal static VertexAttribute Attribute(this BakeTarget target) => target switch
        {
            BakeTarget.Color => VertexAttribute.Color,
            BakeTarget.Tangent => VertexAttribute.Tangent,
            BakeTarget.Normal => VertexAttribute.Normal,
            _ => VertexAttribute.TexCoord0 + (target - BakeTarget.TexCoord0),
        };

        /// <summary>Unity's setters only log when a mesh is not readable. This makes the same test, and throws.</summary>
        internal static Mesh.MeshDataArray Snapshot(Mesh mesh)
        {
            if (mesh == null)
            {
                throw new ArgumentNullException(nameof(mesh), "The mesh is null or has been destroyed.");
            }
            try
            {
                return Mesh.AcquireReadOnlyMeshData(mesh);
            }
            catch (InvalidOperationException) when (!mesh.isReadable)
            {
                throw Unreadable(mesh);
            }
        }

        internal static Mesh Copy(Mesh mesh)
        {
            Mesh copy = UnityEngine.Object.Instantiate(mesh);
            copy.name = mesh.name + " (Outline)";
            return copy;
        }

        internal static void Free(ref Mesh.MeshDataArray snapshot)
        {
            if (snapshot.Length > 0)
            {
                snapshot.Dispose();
            }
            snapshot = default;
        }

        internal static void Free<T>(ref NativeArray<T> array) where T : struct
        {
            if (array.IsCreated)
            {
                array.Dispose();
            }
            array = default;
        }

        internal static InkhullException Unreadable(Mesh mesh) => new InkhullException(
            $"Mesh '{mesh.name}' is not readable. Turn on Read/Write in its import settings, or bake it on import.");

        /// <summary>Valid until the snapshot is disposed.</summary>
        internal static NativeView View(this Mesh.MeshData data, VertexAttribute attribute)
        {
            if (!data.HasVertexAttribute(attribute))
            {
                return default;
            }
            int stream = data.GetVertexAttributeStream(attribute);
            var start = (byte*)data.GetVertexData<byte>(stream).GetUnsafeReadOnlyPtr();
            return new NativeView(
                start + data.GetVertexAttributeOffset(attribute), data.GetVertexBufferStride(stream),
                (ComponentFormat)data.GetVertexAttributeFormat(attribute), data.GetVertexAttributeDimension(attribute));
        }

        /// <summary>Absent unless the attribute has enough components, in a format that is not an integer.</summary>
        internal static NativeView OptionalView(this Mesh.MeshData data, VertexAttribute attribute, int components)
        {
            NativeView view = data.View(attribute);
            return view.components >= components && !view.IsInteger ? view : default;
        }

        internal static NativeSubmesh ToNative(SubMeshDescriptor range) => new NativeSubmesh
        {
            firstIndex = (uint)range.indexStart,
            indexCount = (uint)range.indexCount,
            baseVertex = range.baseVertex,
            topology = (uint)range.topology,
        };

        internal static NativeSubmesh Submesh(this Mesh.MeshData data, int index)
        {
            NativeSubmesh submesh = ToNative(data.GetSubMesh(index));
#if UNITY_6000_2_OR_NEWER || INKHULL_STAND_IN
            // With Mesh LOD the range holds every level, one on top of another. They share the vertices of level 0.
            if (data.lodCount > 1)
            {
                MeshLodRange finest = data.GetLod(index, 0);
                submesh.firstIndex += finest.indexStart;
                submesh.indexCount = finest.indexCount;
            }
#endif
            return submesh;
        }

        internal static bool SameGeometry(Mesh.MeshData a, Mesh.MeshData b)
        {
            if (a.vertexCount != b.vertexCount || a.vertexBufferCount != b.vertexBufferCount || a.subMeshCount != b.subMeshCount)
            {
                return false;
            }
            if (a.vertexCount == 0)
            {
                return true;
            }
            for (int stream = 0; stream < a.vertexBufferCount; stream++)
            {
                if (!SameBytes(a.GetVertexData<byte>(stream), b.GetVertexData<byte>(stream)))
                {
                    return false;
                }
            }
            for (int index = 0; index < a.subMeshCount; index++)
            {
                NativeSubmesh first = a.Submesh(index), second = b.Submesh(index);
                if (UnsafeUtility.MemCmp(&first, &second, sizeof(NativeSubmesh)) != 0)
                {
                    return false;
                }
            }
            return SameBytes(a.GetIndexData<byte>(), b.GetIndexData<byte>());
        }

        // Snapshots of an untouched mesh share their memory, so the usual case compares nothing.
        private static bool SameBytes(NativeArray<byte> a, NativeArray<byte> b)
        {
            void* first = a.GetUnsafeReadOnlyPtr(), second = b.GetUnsafeReadOnlyPtr();
            return a.Length == b.Length && (first == second || UnsafeUtility.MemCmp(first, second, a.Length) == 0);
        }
    }
}
