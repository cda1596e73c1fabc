using System;
using System.Linq;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>A small copy of a face map, shaded for any light angle.</summary>
    internal sealed class FaceMapPreview : IDisposable
    {
        internal static readonly Color32 Lit = new Color32(255, 236, 220, 255);
        private static readonly Color32 Dark = new Color32(176, 116, 124, 255);
        private static readonly Color32 Body = new Color32(96, 96, 104, 255);

        private const int MaxSide = 512;

        private readonly FaceMapTexture small;
        private readonly byte[] face;
        private readonly Texture2D picture;
        private float shownAngle = float.NaN;

        internal FaceMapPreview(FaceMapTexture map)
        {
            face = Shrunk(map.FaceMask()).Texels;
            small = FaceMapTexture.Read(Shrunk(map.Write(FaceMapFormat.Grey16, FaceMapCurve.Angle)), FaceMapCurve.Angle, map.Placement);
            picture = new Texture2D(small.Width, small.Height, TextureFormat.RGBA32, false) { hideFlags = HideFlags.HideAndDontSave };
        }

        /// <param name="degrees">0 is in front; positive is on the character's left.</param>
        internal Texture2D Picture(float degrees)
        {
            if (degrees != shownAngle)
            {
                byte[] lit = small.Mask(degrees < 0, Math.Abs(degrees)).Texels;
                picture.SetPixels32(lit.Select((light, i) => face[i] < 128 ? Body : light < 128 ? Dark : Lit).ToArray());
                picture.Apply();
                shownAngle = degrees;
            }
            return picture;
        }

        public void Dispose()
        {
            small.Dispose();
            UnityEngine.Object.DestroyImmediate(picture);
        }

        private static FaceMapImage Shrunk(FaceMapImage image)
        {
            int step = (Math.Max(image.Width, image.Height) + MaxSide - 1) / MaxSide, bytes = image.Format.TexelBytes();
            var small = FaceMapImage.Blank(Math.Max(image.Width / step, 1), Math.Max(image.Height / step, 1), image.Format);
            for (int i = 0; i < small.Width * small.Height; i++)
            {
                Array.Copy(image.Texels, (i / small.Width * image.Width + i % small.Width) * step * bytes, small.Texels, i * bytes, bytes);
            }
            return small;
        }
    }
}
