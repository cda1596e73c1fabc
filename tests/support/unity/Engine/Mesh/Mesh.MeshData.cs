using System;
using Unity.Collections;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public sealed unsafe partial class Mesh
    {
        public static MeshDataArray AcquireReadOnlyMeshData(Mesh mesh) => new MeshDataArray(mesh, checkReadWrite: true);

        public partial struct MeshDataArray : IDisposable
        {
            private readonly MeshStore store;
            private readonly Lease lease;

            internal MeshDataArray(Mesh mesh, bool checkReadWrite)
            {
                if (mesh == null)
                {
                    throw new ArgumentNullException(nameof(mesh));
                }
                if (checkReadWrite && !mesh.canAccess)
                {
                    throw new InvalidOperationException($"Not allowed to access vertex data on mesh '{mesh.name}' (isReadable is false)");
                }
                (store, lease) = (mesh.store, Lease.Take());
                store.users++;
            }

            public int Length => store == null ? 0 : 1;
            public MeshData this[int index] => index == 0 ? new MeshData(store, lease) : throw new IndexOutOfRangeException();

            public void Dispose()
            {
                lease.End();
                store.Release();
            }
        }

        public partial struct MeshData
        {
            private readonly MeshStore store;
            private readonly Lease lease;

            internal MeshData(MeshStore store, Lease lease) => (this.store, this.lease) = (store, lease);

            public int vertexCount => Store.vertexCount;
            public int vertexBufferCount => Array.FindLastIndex(Store.strides, stride => stride > 0) + 1;
            public int subMeshCount => Store.subMeshes.Count;
            public int lodCount => Store.lodCount;
            public IndexFormat indexFormat => Store.indexFormat;

            private MeshStore Store
            {
                get
                {
                    lease.Check();
                    return store;
                }
            }

            public bool HasVertexAttribute(VertexAttribute attr) => GetVertexAttributeDimension(attr) > 0;
            public int GetVertexAttributeDimension(VertexAttribute attr) => Store.layout[(int)attr].dimension;
            public VertexAttributeFormat GetVertexAttributeFormat(VertexAttribute attr) => Store.layout[(int)attr].format;
            public int GetVertexAttributeStream(VertexAttribute attr) => HasVertexAttribute(attr) ? store.layout[(int)attr].stream : -1;
            public int GetVertexAttributeOffset(VertexAttribute attr) => HasVertexAttribute(attr) ? store.offsets[(int)attr] : -1;
            public int GetVertexBufferStride(int stream) => Store.strides[stream];
            public SubMeshDescriptor GetSubMesh(int index) => Store.subMeshes[index];

            /// <summary>In the stand-in, the levels are equal shares of the submesh.</summary>
            public MeshLodRange GetLod(int submesh, int level)
            {
                uint count = (uint)(GetSubMesh(submesh).indexCount / lodCount);
                return new MeshLodRange { indexStart = (uint)level * count, indexCount = count };
            }

            public NativeArray<T> GetVertexData<T>(int stream = 0) where T : struct => stream >= 0 && stream < vertexBufferCount
                ? new NativeArray<T>((void*)store.streams[stream], store.strides[stream] * vertexCount, lease)
                : throw new ArgumentOutOfRangeException(nameof(stream));

            public NativeArray<T> GetIndexData<T>() where T : struct => new NativeArray<T>((void*)Store.indices, store.IndexBytes, lease);
        }
    }
}
