using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Inkhull.Editor
{
    /// <summary>Reads the textures of one bake, with or without Read/Write, each of them once.</summary>
    internal sealed class Texels
    {
        private readonly Dictionary<Texture, (Color32[] Pixels, int Width)> images = new Dictionary<Texture, (Color32[], int)>();

        /// <summary>Whether a texel that the GPU would blend at a UV reaches the threshold. Null if the texture cannot be read.</summary>
        public Func<Vector2, bool> Test(TextureLookup lookup)
        {
            if (!images.TryGetValue(lookup.Texture, out (Color32[] Pixels, int Width) image))
            {
                images[lookup.Texture] = image = Read(lookup.Texture);
            }
            if (image.Pixels == null)
            {
                return null;
            }
            int width = image.Width, height = image.Pixels.Length / width;
            TextureWrapMode wrapU = lookup.Texture.wrapModeU, wrapV = lookup.Texture.wrapModeV;
            bool At(int x, int y) =>
                image.Pixels[Wrap(y, height, wrapV) * width + Wrap(x, width, wrapU)][lookup.Channel] / 255f >= lookup.Threshold;
            return uv =>
            {
                int x = (int)Math.Floor((uv.x * lookup.Scale.x + lookup.Offset.x) * width - 0.5f);
                int y = (int)Math.Floor((uv.y * lookup.Scale.y + lookup.Offset.y) * height - 0.5f);
                return At(x, y) || At(x + 1, y) || At(x, y + 1) || At(x + 1, y + 1);
            };
        }

        private static int Wrap(int texel, int size, TextureWrapMode mode)
        {
            int twice = (texel % (2 * size) + 2 * size) % (2 * size);
            return mode == TextureWrapMode.Repeat ? twice % size
                : mode == TextureWrapMode.Mirror ? Math.Min(twice, 2 * size - 1 - twice)
                : Math.Clamp(texel, 0, size - 1);
        }

        // The file comes first: it is the same for every build target, and an import worker has no GPU.
        private static (Color32[], int) Read(Texture texture)
        {
            var copy = new Texture2D(2, 2, TextureFormat.RGBA32, false);
            try
            {
                Texture2D readable = TryLoadFile(texture, copy) ? copy
                    : texture is Texture2D { isReadable: true } own ? own
                    : TryReadBack(texture, copy) ? copy : null;
                return readable == null ? default : (readable.GetPixels32(), readable.width);
            }
            catch (ArgumentException)
            {
                // Unity cannot decode a crunched texture for a script.
                return default;
            }
            finally
            {
                Object.DestroyImmediate(copy);
            }
        }

        private static bool TryLoadFile(Texture texture, Texture2D copy)
        {
            string path = AssetDatabase.GetAssetPath(texture);
            return Path.GetExtension(path)?.ToLowerInvariant() is ".png" or ".jpg" or ".jpeg"
                && AssetImporter.GetAtPath(path) is TextureImporter { alphaSource: TextureImporterAlphaSource.FromInput }
                && copy.LoadImage(File.ReadAllBytes(FileUtil.GetPhysicalPath(path)));
        }

        private static bool TryReadBack(Texture texture, Texture2D copy)
        {
            if (SystemInfo.graphicsDeviceType == GraphicsDeviceType.Null)
            {
                return false;
            }
            RenderTexture before = RenderTexture.active, target = RenderTexture.GetTemporary(texture.width, texture.height);
            try
            {
                Graphics.Blit(texture, target);
                RenderTexture.active = target;
                copy.Reinitialize(texture.width, texture.height, TextureFormat.RGBA32, false);
                copy.ReadPixels(new Rect(0, 0, texture.width, texture.height), 0, 0);
                return true;
            }
            finally
            {
                RenderTexture.active = before;
                RenderTexture.ReleaseTemporary(target);
            }
        }
    }
}
