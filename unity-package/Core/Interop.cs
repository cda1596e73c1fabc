// The structs of inkhull.h. A test holds every size, offset and number here to the header.
namespace Inkhull
{
    internal enum Encoding : uint { Color, TangentSpace, ObjectSpace, Octahedral, Tangent, Normal }

    internal enum ComponentFormat : uint { Float32, Float16, UNorm8, SNorm8, UNorm16, SNorm16 }

    internal enum ChannelContent : uint { Empty, Bake, Directions, Paint }

    /// <summary>Work that a bake would destroy: in its target channel, or smoothed normals in the tangents.</summary>
    internal enum Obstacle : uint { None, Channel, Tangents }

    /// <summary>Both InkhullView and InkhullViewMut. The default is an absent attribute.</summary>
    internal readonly unsafe struct NativeView
    {
        internal readonly void* data;
        internal readonly uint stride;
        internal readonly ComponentFormat format;
        internal readonly uint components;

        internal NativeView(void* data, int stride, ComponentFormat format, int components)
        {
            this.data = data;
            (this.stride, this.format, this.components) = ((uint)stride, format, (uint)components);
        }

        /// <summary>Unity's formats after these are integers, which the library does not read.</summary>
        internal bool IsInteger => format > ComponentFormat.SNorm16;

        private int ComponentSize => format switch
        {
            ComponentFormat.Float32 => 4,
            ComponentFormat.UNorm8 or ComponentFormat.SNorm8 => 1,
            _ => 2,
        };

        internal static NativeView Floats(void* data, int components) =>
            new NativeView(data, components * sizeof(float), ComponentFormat.Float32, components);

        /// <summary>One component of each element, or an absent view if the elements are too short.</summary>
        internal NativeView Component(int index) =>
            index < components ? new NativeView((byte*)data + index * ComponentSize, (int)stride, format, 1) : default;

        internal NativeView From(int element) => new NativeView((byte*)data + (long)element * stride, (int)stride, format, (int)components);

        internal bool HasShapeOf(NativeView other) => format == other.format && components == other.components;

        internal bool IsAllZero(int count)
        {
            for (long element = 0; element < count; element++)
            {
                for (int offset = 0; offset < components * ComponentSize; offset++)
                {
                    if (((byte*)data)[element * stride + offset] != 0)
                    {
                        return false;
                    }
                }
            }
            return true;
        }
    }

    internal struct NativeSubmesh
    {
        internal uint firstIndex, indexCount;
        internal int baseVertex;
        internal uint topology;
    }

    internal unsafe struct NativeMesh
    {
        internal uint size, vertexCount;
        internal NativeView positions, normals, tangents, uvs, alpha;
        internal void* indices;
        internal NativeSubmesh* submeshes;
        internal uint indexCount, indexSize, submeshCount, reserved;
    }

    internal struct NativeOptions
    {
        internal uint size;
        internal BakeMethod method;
        internal Encoding encoding;
        internal WeldMode weld;
        internal float weldDistance;
    }

    internal struct NativeOutputs
    {
        internal uint size, reserved;
        internal NativeView baked, normals, tangents;
    }

    internal struct NativeReport
    {
        internal uint size;
        internal BakeMethod method;
        internal float weldDistance;
        internal uint groups, splitGroups, triangles, degenerateTriangles;
        internal uint repairedNormals, generatedTangents, straightenedTangents;
        internal uint skippedVertices, unusableTangents, undirectedVertices;
    }

    internal struct NativeRecognised
    {
        internal uint size;
        internal ChannelContent content;
        internal uint drawable;
        internal BakeMethod method;
    }
}
