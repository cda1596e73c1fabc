using System;

namespace Inkhull
{
    /// <summary>What a material needs to know to read a face map.</summary>
    internal readonly struct FaceMapPlacement
    {
        internal readonly FaceLayout Layout;
        internal readonly float MirrorCenter;

        /// <summary>Whether the map is read outside 0 to 1, so that the texture must repeat.</summary>
        internal readonly bool Repeats;

        internal FaceMapPlacement(FaceLayout layout, float mirrorCenter, bool repeats) =>
            (Layout, MirrorCenter, Repeats) = (layout, mirrorCenter, repeats);
    }

    /// <summary>A finished face map, held by the library.</summary>
    internal sealed unsafe class FaceMapTexture : IDisposable
    {
        private readonly NativeFaceTextureInfo info;
        private NativeFaceTexture* handle;

        internal FaceMapTexture(NativeFaceTexture* made)
        {
            handle = made;
            NativeFaceTextureInfo found = Describe(default);
            Native.Check(Native.inkhull_face_texture_info(made, &found));
            info = found;
        }

        internal int Width => (int)info.width;
        internal int Height => (int)info.height;
        internal FaceMapPlacement Placement => new FaceMapPlacement(info.layout, info.mirrorCenter, info.repeats != 0);

        /// <summary>Whether the right has values of its own, and not the left's mirrored.</summary>
        internal bool HasBothSides => info.hasBothSides != 0;

        /// <summary>Whether some of the material is not face.</summary>
        internal bool HasFaceMask => info.hasFaceMask != 0;

        private NativeFaceTexture* Handle => handle != null ? handle : throw new ObjectDisposedException(nameof(FaceMapTexture));

        /// <summary>
        /// With no <paramref name="right"/>, the left is mirrored. A <paramref name="basis"/> gives the placement and the face mask.
        /// </summary>
        internal static FaceMapTexture FromMasks(
            FaceMapBuilder left, FaceMapBuilder right, FaceMapPlacement placement, FaceMapTexture basis)
        {
            NativeFaceTextureInfo wanted = Describe(placement);
            NativeFaceTexture* made;
            Native.Check(Native.inkhull_face_texture_from_masks(
                left.Handle, right != null ? right.Handle : null, basis != null ? basis.Handle : null, &wanted, &made));
            return new FaceMapTexture(made);
        }

        internal static FaceMapTexture Read(FaceMapImage image, FaceMapCurve curve, FaceMapPlacement placement)
        {
            if (image.Texels.Length != (long)image.Width * image.Height * image.Format.TexelBytes())
            {
                throw new ArgumentException($"{image.Texels.Length} bytes are not {image.Width} x {image.Height} texels.", nameof(image));
            }
            Native.EnsureLoaded();
            NativeFaceTextureInfo wanted = Describe(placement);
            (wanted.width, wanted.height) = ((uint)image.Width, (uint)image.Height);
            NativeFaceTexture* made;
            fixed (byte* texels = image.Texels)
            {
                Native.Check(Native.inkhull_face_texture_read(texels, image.Format, curve, &wanted, &made));
            }
            return new FaceMapTexture(made);
        }

        /// <summary>A map that is not mirrored comes in RGBA, whatever the format asked for.</summary>
        internal FaceMapImage Write(FaceMapFormat format, FaceMapCurve curve)
        {
            var image = FaceMapImage.Blank(Width, Height, format.For(info.layout));
            fixed (byte* texels = image.Texels)
            {
                Native.Check(Native.inkhull_face_texture_write(Handle, image.Format, curve, texels, (UIntPtr)image.Texels.Length));
            }
            return image;
        }

        /// <summary>White on the face, and black where the material must shade as the body does.</summary>
        internal FaceMapImage FaceMask()
        {
            var image = FaceMapImage.Blank(Width, Height, FaceMapFormat.Grey8);
            fixed (byte* texels = image.Texels)
            {
                Native.Check(Native.inkhull_face_texture_write_face_mask(Handle, texels, (UIntPtr)image.Texels.Length));
            }
            return image;
        }

        /// <summary>White where a light this many degrees from the front reaches.</summary>
        internal FaceMapImage Mask(bool right, float degrees)
        {
            var image = FaceMapImage.Blank(Width, Height, FaceMapFormat.Grey8);
            fixed (byte* texels = image.Texels)
            {
                Native.Check(Native.inkhull_face_texture_write_mask(Handle, right ? 1u : 0, degrees, texels, (UIntPtr)image.Texels.Length));
            }
            return image;
        }

        public void Dispose()
        {
            Native.inkhull_face_texture_destroy(handle);
            handle = null;
        }

        private static NativeFaceTextureInfo Describe(FaceMapPlacement placement) => new NativeFaceTextureInfo
        {
            size = (uint)sizeof(NativeFaceTextureInfo),
            layout = placement.Layout,
            mirrorCenter = placement.MirrorCenter,
            repeats = placement.Repeats ? 1u : 0,
        };
    }
}
