using System;
using System.Runtime.InteropServices;

namespace Inkhull
{
    // The calls on one mesh, with spans and exceptions. Safe on any thread, and free of garbage when they succeed.
    internal static unsafe partial class Native
    {
        internal static void SmoothColors(
            ReadOnlySpan<float> positions, ReadOnlySpan<float> normals, ReadOnlySpan<float> tangents, Span<float> colors)
        {
            int count = positions.Length / 3;
            RequireLength(positions.Length, 3, count, nameof(positions));
            RequireLength(normals.Length, 3, count, nameof(normals));
            RequireLength(tangents.Length, 4, count, nameof(tangents));
            RequireLength(colors.Length, 4, count, nameof(colors));
            EnsureLoaded();
            fixed (float* p = positions, n = normals, t = tangents, c = colors)
            {
                Check(inkhull_smooth_colors(p, n, t, (uint)count, c));
            }
        }

        /// <summary>The caller keeps the memory behind <paramref name="mesh"/> and <paramref name="outputs"/> in place.</summary>
        internal static BakeReport BakeMesh(NativeMesh mesh, BakeSettings settings, NativeOutputs outputs)
        {
            settings.Validate();
            EnsureLoaded();
            mesh.size = (uint)sizeof(NativeMesh);
            outputs.size = (uint)sizeof(NativeOutputs);
            NativeOptions options = settings.Options;
            var report = new NativeReport { size = (uint)sizeof(NativeReport) };
            Check(inkhull_bake(&mesh, &options, &outputs, &report));
            return new BakeReport(new NativeBakedPart { vertexCount = mesh.vertexCount }, report);
        }

        /// <summary>Returns the number of vertices that hold no bake.</summary>
        internal static int Decode(
            Encoding encoding, NativeView data, NativeView normals, NativeView tangents, int vertexCount, Span<float> offsets)
        {
            RequireLength(offsets.Length, 3, vertexCount, nameof(offsets));
            EnsureLoaded();
            uint unbaked = 0;
            fixed (float* output = offsets)
            {
                Check(inkhull_decode(encoding, &data, &normals, &tangents, (uint)vertexCount, output, &unbaked));
            }
            return (int)unbaked;
        }

        /// <summary>What a channel holds, by the library's rule.</summary>
        internal static NativeRecognised Recognise(NativeMesh mesh, Encoding encoding, NativeView channel)
        {
            var found = new NativeRecognised { size = (uint)sizeof(NativeRecognised) };
            if (channel.data != null)
            {
                Check(inkhull_recognise(&mesh, encoding, &channel, &found));
            }
            return found;
        }

        internal static Obstacle FindObstacle(NativeMesh mesh, Encoding encoding, NativeView channel)
        {
            Obstacle obstacle;
            Check(inkhull_obstacle(&mesh, encoding, &channel, &obstacle));
            return obstacle;
        }

        internal static void ReleaseMemory()
        {
            EnsureLoaded();
            inkhull_release_memory();
        }

        private static void RequireLength(int floats, int perVertex, int vertexCount, string name)
        {
            if (floats != (long)vertexCount * perVertex)
            {
                throw new ArgumentException($"There are {floats / (double)perVertex} {name} for {vertexCount} vertices.", name);
            }
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int inkhull_smooth_colors(
            float* positions, float* normals, float* tangents, uint vertexCount, float* outRgba);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int inkhull_bake(NativeMesh* mesh, NativeOptions* options, NativeOutputs* outputs, NativeReport* report);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int inkhull_decode(
            Encoding encoding, NativeView* data, NativeView* normals, NativeView* tangents, uint vertexCount, float* outOffsets,
            uint* outUnbaked);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void inkhull_release_memory();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int inkhull_recognise(NativeMesh* mesh, Encoding encoding, NativeView* data, NativeRecognised* found);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int inkhull_obstacle(NativeMesh* mesh, Encoding encoding, NativeView* channel, Obstacle* outObstacle);
    }
}
