using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Unity.Collections;
using UnityEngine.Rendering;
using static UnityEngine.Rendering.VertexAttribute;

namespace UnityEngine
{
    public sealed unsafe partial class Mesh
    {
        public Vector3[] vertices { get => Get<Vector3>(Position); set => Set<Vector3>(Position, value); }
        public Vector3[] normals { get => Get<Vector3>(Normal); set => Set<Vector3>(Normal, value); }
        public Vector4[] tangents { get => Get<Vector4>(Tangent); set => Set<Vector4>(Tangent, value); }
        public Color[] colors { get => Get<Color>(VertexAttribute.Color); set => Set<Color>(VertexAttribute.Color, value); }
        public Color32[] colors32 { get => Get<Color32>(VertexAttribute.Color); set => Set<Color32>(VertexAttribute.Color, value); }
        public Vector2[] uv { get => Get<Vector2>(TexCoord0); set => Set<Vector2>(TexCoord0, value); }
        public Vector2[] uv2 { get => Get<Vector2>(TexCoord1); set => Set<Vector2>(TexCoord1, value); }

        public bool HasVertexAttribute(VertexAttribute attr) => GetVertexAttributeDimension(attr) > 0;
        public int GetVertexAttributeDimension(VertexAttribute attr) => Store.layout[(int)attr].dimension;
        public VertexAttributeFormat GetVertexAttributeFormat(VertexAttribute attr) => Store.layout[(int)attr].format;

        public void SetVertices(Vector3[] inVertices) => vertices = inVertices;
        public void SetNormals(Vector3[] inNormals) => normals = inNormals;
        public void SetUVs(int channel, Vector2[] uvs) => Set<Vector2>(TexCoord(channel), uvs);
        public void SetUVs(int channel, Vector3[] uvs) => Set<Vector3>(TexCoord(channel), uvs);

        public void SetNormals<T>(NativeArray<T> inNormals) where T : struct => Set(Normal, inNormals, 12, 12);
        public void SetTangents<T>(NativeArray<T> inTangents) where T : struct => Set(Tangent, inTangents, 16, 16);
        public void SetColors<T>(NativeArray<T> inColors) where T : struct => Set(VertexAttribute.Color, inColors, 4, 16);
        public void SetUVs<T>(int channel, NativeArray<T> uvs) where T : struct => Set(TexCoord(channel), uvs, 4, 16);

        public void GetUVs(int channel, List<Vector2> uvs) => Fill(uvs, TexCoord(channel));
        public void GetUVs(int channel, List<Vector3> uvs) => Fill(uvs, TexCoord(channel));
        public void GetUVs(int channel, List<Vector4> uvs) => Fill(uvs, TexCoord(channel));

        private static VertexAttribute TexCoord(int channel) =>
            channel >= 0 && channel < 8 ? TexCoord0 + channel : throw new ArgumentOutOfRangeException(nameof(channel));

        // A four-byte colour is four bytes; everything else is floats.
        private static (VertexAttributeFormat Format, int Dimension) Shape<T>(VertexAttribute attribute) where T : struct =>
            attribute == VertexAttribute.Color && NativeArray<T>.ElementSize == 4
                ? (VertexAttributeFormat.UNorm8, 4)
                : (VertexAttributeFormat.Float32, NativeArray<T>.ElementSize / 4);

        private void Fill<T>(List<T> list, VertexAttribute attribute) where T : struct
        {
            list.Clear();
            list.AddRange(Get<T>(attribute));
        }

        private T[] Get<T>(VertexAttribute attribute) where T : struct
        {
            if (!Permits("vertex data") || !HasVertexAttribute(attribute))
            {
                return Array.Empty<T>();
            }
            var values = new T[vertexCount];
            (VertexAttributeFormat format, int dimension) = Shape<T>(attribute);
            store.Read(attribute, format, dimension, MemoryMarshal.AsBytes(values.AsSpan()));
            return values;
        }

        private void Set<T>(VertexAttribute attribute, NativeArray<T> values, int leastBytes, int mostBytes) where T : struct
        {
            if (NativeArray<T>.ElementSize < leastBytes || NativeArray<T>.ElementSize > mostBytes)
            {
                throw new ArgumentException($"{typeof(T)} has the wrong size for {attribute}.");
            }
            Set<T>(attribute, MemoryMarshal.Cast<byte, T>(values.Bytes));
        }

        // Positions decide the vertex count. An empty array removes a channel; any other wrong length is logged.
        private void Set<T>(VertexAttribute attribute, ReadOnlySpan<T> values) where T : struct
        {
            if (!Permits("vertex data"))
            {
                return;
            }
            int count = attribute == Position ? values.Length : vertexCount;
            if (values.Length != count && !values.IsEmpty)
            {
                Debug.LogError($"The {attribute} array needs to be the same size as the Mesh.vertices array.");
                return;
            }
            int a = (int)attribute;
            (VertexAttributeFormat format, int dimension) = Shape<T>(attribute);
            if (values.IsEmpty)
            {
                dimension = 0;
            }
            if (count != vertexCount || store.layout[a].format != format || store.layout[a].dimension != dimension)
            {
                var layout = (VertexAttributeDescriptor[])store.layout.Clone();
                layout[a] = new VertexAttributeDescriptor(attribute, format, dimension, layout[a].stream);
                Replace(new MeshStore(count, layout, store));
            }
            int size = Writable().ByteSize(a);
            fixed (byte* source = MemoryMarshal.AsBytes(values))
            {
                for (int v = 0; v < values.Length; v++)
                {
                    Buffer.MemoryCopy(source + v * size, store.At(a, v), size, size);
                }
            }
        }
    }
}
