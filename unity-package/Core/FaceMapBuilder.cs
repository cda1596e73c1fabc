using System;

namespace Inkhull
{
    /// <summary>Takes masks one at a time, so that a long series never sits in memory. One thread at a time.</summary>
    internal sealed unsafe class FaceMapBuilder : IDisposable
    {
        internal const int MaxMasks = 64;
        internal const int MaxSide = 8192;

        private NativeFaceMap* handle;

        internal (int Width, int Height) Size { get; private set; }

        /// <summary>With no <paramref name="angles"/>, the masks run evenly over 180 degrees, in either direction.</summary>
        internal FaceMapBuilder(int maskCount, ReadOnlySpan<float> angles, MaskTransparency transparency)
        {
            if (!angles.IsEmpty && angles.Length != maskCount)
            {
                throw new ArgumentException($"There are {angles.Length} angles for {maskCount} masks.", nameof(angles));
            }
            Native.EnsureLoaded();
            NativeFaceMap* created;
            fixed (float* degrees = angles)
            {
                var options = new NativeFaceMapOptions
                {
                    size = (uint)sizeof(NativeFaceMapOptions),
                    maskCount = (uint)maskCount,
                    transparency = transparency,
                    angles = degrees,
                };
                Native.Check(Native.inkhull_face_map_create(&options, &created));
            }
            handle = created;
        }

        internal NativeFaceMap* Handle => handle != null ? handle : throw new ObjectDisposedException(nameof(FaceMapBuilder));

        /// <summary>Sets the lowest brightness that is lit, before the first mask.</summary>
        internal void SetThreshold(int threshold) => Native.Check(Native.inkhull_face_map_set_threshold(Handle, (uint)threshold));

        internal void Add(ReadOnlySpan<byte> rgba, int maskWidth, int maskHeight)
        {
            if (rgba.Length != 4L * maskWidth * maskHeight)
            {
                throw new ArgumentException($"{rgba.Length} bytes are not {maskWidth} x {maskHeight} RGBA texels.", nameof(rgba));
            }
            fixed (byte* pixels = rgba)
            {
                Native.Check(Native.inkhull_face_map_add_mask(Handle, pixels, (uint)maskWidth, (uint)maskHeight, 4));
            }
            Size = (maskWidth, maskHeight);
        }

        /// <summary>Whether the last mask is the frontal light, and the pairs that are not nested. Call after the last mask.</summary>
        internal (bool Reversed, FaceMapConflict[] Conflicts) Report()
        {
            var texels = new byte[Size.Width * Size.Height];
            var report = new NativeFaceMapReport { size = (uint)sizeof(NativeFaceMapReport) };
            fixed (byte* output = texels)
            {
                Native.Check(Native.inkhull_face_map_write(
                    Handle, FaceMapFormat.Grey8, FaceMapCurve.Angle, output, (UIntPtr)texels.Length, &report));
            }
            return (report.reversed != 0, new ReadOnlySpan<FaceMapConflict>(report.conflicts, (int)report.conflictCount).ToArray());
        }

        public void Dispose()
        {
            Native.inkhull_face_map_destroy(handle);
            handle = null;
        }

        /// <summary>Whether both halves of a face use the same texels. Three floats a position, two a UV.</summary>
        internal static bool UvsAreStacked(ReadOnlySpan<float> positions, ReadOnlySpan<float> uvs, ReadOnlySpan<int> triangles)
        {
            int vertexCount = positions.Length / 3;
            if (uvs.Length != 2 * vertexCount)
            {
                throw new ArgumentException($"There are {uvs.Length / 2} UVs for {vertexCount} vertices.", nameof(uvs));
            }
            Native.EnsureLoaded();
            uint stacked;
            fixed (float* xyz = positions, uv = uvs)
            fixed (int* indices = triangles)
            {
                Native.Check(Native.inkhull_face_map_uvs_stacked(
                    xyz, uv, (uint)vertexCount, (uint*)indices, (uint)triangles.Length, &stacked));
            }
            return stacked != 0;
        }
    }
}
