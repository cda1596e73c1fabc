using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>A face map in memory, held so that what is saved is what was previewed.</summary>
    internal sealed class FaceMapJob : IDisposable
    {
        private const int ExportedMasks = 9;

        internal readonly List<string> Warnings = new List<string>();
        private readonly List<string> masks = new List<string>();
        private FaceMapTexture map;
        private FaceMapPreview preview;

        internal bool IsFromMesh { get; private set; }

        /// <summary>Whether its midline and face mask come from a mesh, so that it suits no other face.</summary>
        internal bool FitsOneFace { get; private set; }

        /// <summary>A map that was read from a file has only 8 bits left, so it is not to be saved again.</summary>
        internal bool IsFromFile { get; private set; }

        internal FaceLayout Layout => map.Placement.Layout;
        internal FaceMapPreview Preview => preview ??= new FaceMapPreview(map);

        internal static FaceMapJob FromMesh(GameObject root, Material face, FaceMapShape shape, bool lilToon) =>
            new FaceMapJob { map = new FaceSearch(root, face).MakeMap(shape, lilToon), IsFromMesh = true, FitsOneFace = true };

        /// <summary>
        /// Even angles are turned to the direction that the masks were found to run in. The midline and the face mask come from
        /// the mesh under <paramref name="root"/>, if any, unless the material is Inkhull/Face and has been given its own.
        /// </summary>
        internal static FaceMapJob FromMasks(
            MaskSeries series, Func<string, float, bool> keepGoing, Material face = null, bool lilToon = false, GameObject root = null)
        {
            var job = new FaceMapJob();
            MaskSeries other = series.RightSide();
            using FaceMapBuilder left = series.Read(keepGoing, job.Warnings), right = other?.Read(keepGoing, job.Warnings);
            using FaceMapTexture basis = root == null ? null : Basis(root, face, lilToon, left.Size, right != null);
            job.FitsOneFace = basis != null;
            FaceMapPlacement now = FaceMaterials.PlacementOf(face);
            var placement = new FaceMapPlacement(lilToon ? FaceLayout.LilToon : FaceLayout.Mirrored, now.MirrorCenter, now.Repeats);
            job.map = FaceMapTexture.FromMasks(left, right, placement, basis);
            job.masks.AddRange(series.paths.Concat(other?.paths ?? Enumerable.Empty<string>()));
            return job;
        }

        /// <summary>Any map. One with no label is read as <paramref name="face"/> would read it.</summary>
        internal static FaceMapJob FromFile(Texture texture, Material face)
        {
            string path = AssetDatabase.GetAssetPath(texture) is { Length: > 0 } asset
                ? MaskFile.OnDisk(asset)
                : throw new InkhullException($"{texture.name} is not a file.");
            FaceMapImage image = MaskFile.Decode(path);
            (FaceMapCurve curve, FaceMapPlacement placement) = FaceMapLabels.Read(path, FaceMaterials.PlacementOf(face));
            if (FaceMaterials.IsOurs(face) && FaceMaterials.MapOf(face) == texture && placement.Layout == FaceLayout.Mirrored)
            {
                int channel = face.GetFloat(ShaderNames.FaceMapChannel) != 0 ? 3 : 0,
                    invert = face.GetFloat(ShaderNames.FaceInvert) != 0 ? 255 : 0;
                for (int i = 0; i < image.Texels.Length; i += 4)
                {
                    image.Texels[i] = (byte)(image.Texels[i + channel] ^ invert);
                }
            }
            return new FaceMapJob { map = FaceMapTexture.Read(image, curve, placement), IsFromFile = true };
        }

        /// <summary>Saves the map with its face mask, and gives them to <paramref name="material"/> if it can read them.</summary>
        internal Texture2D Save(string assetPath, FaceMapFormat format, FaceMapCurve curve, Material material)
        {
            // The file systems of Windows and macOS ignore case.
            if (masks.Contains(MaskFile.OnDisk(assetPath), StringComparer.OrdinalIgnoreCase))
            {
                throw new InkhullException($"{assetPath} is one of the masks. Save the map under another name.");
            }
            // Masks say nothing of the midline, and the material may have been chosen or edited since they were read.
            FaceMapPlacement placement = map.Placement, own = FaceMaterials.PlacementOf(material);
            if (!FitsOneFace && Layout != FaceLayout.LilToon && FaceMaterials.IsOurs(material))
            {
                placement = new FaceMapPlacement(Layout, own.MirrorCenter, own.Repeats);
            }
            string maskPath = map.HasFaceMask && Layout != FaceLayout.LilToon ? Path.ChangeExtension(assetPath, null) + "-mask.png" : null;
            if (maskPath != null && File.Exists(MaskFile.OnDisk(maskPath)) && !FaceMapLabels.IsUnpainted(MaskFile.OnDisk(maskPath)))
            {
                throw new InkhullException($"The face mask would replace {maskPath}. Move that file, or give the map another name.");
            }

            Texture2D texture =
                FaceMapAsset.Save(map.Write(format, curve), assetPath, placement.Repeats, FaceMapLabels.For(curve, placement));
            Texture2D faceMask = null;
            if (maskPath != null)
            {
                FaceMapImage mask = map.FaceMask();
                faceMask = FaceMapAsset.Save(mask, maskPath, placement.Repeats, FaceMapLabels.ForFaceMask(mask));
            }
            if (FaceMaterials.CanRead(material, Layout, curve))
            {
                FaceMaterials.Assign(material, texture, faceMask, format, placement, IsFromMesh);
            }
            return texture;
        }

        /// <summary>Writes 1.png to 9.png, in the folders left and right if the sides differ. No other picture is replaced.</summary>
        internal void ExportMasks(string folder)
        {
            var files = new List<(string Path, byte[] Bytes)>();
            foreach (string side in map.HasBothSides ? new[] { MaskSeries.Left, MaskSeries.Right } : new[] { "" })
            {
                for (int i = 0; i < ExportedMasks; i++)
                {
                    string path = Path.Combine(MaskFile.OnDisk(folder), side, $"{i + 1}.png");
                    byte[] bytes = FaceMapPng.Encode(map.Mask(side == MaskSeries.Right, 180f * i / (ExportedMasks - 1)));
                    if (File.Exists(path) && !File.ReadAllBytes(path).SequenceEqual(bytes))
                    {
                        throw new InkhullException($"{path} exists and may have been painted on. Export the masks to a new folder.");
                    }
                    files.Add((path, bytes));
                }
            }
            files.ForEach(file => ProjectFiles.Write(file.Path, file.Bytes));
        }

        public void Dispose()
        {
            preview?.Dispose();
            map.Dispose();
        }

        private static FaceMapTexture Basis(GameObject root, Material face, bool lilToon, (int, int) size, bool hasBothSides)
        {
            if (!lilToon && !FaceMaterials.IsBlank(face))
            {
                return null;
            }
            try
            {
                FaceMapTexture basis = new FaceSearch(root, face).MakeMap(new FaceMapShape(), lilToon, size);
                if (lilToon || hasBothSides || !basis.HasBothSides)
                {
                    return basis;
                }
                basis.Dispose();
            }
            catch (InkhullException) when (!lilToon)
            {
                // Masks may be painted for a mesh of any shape.
            }
            return null;
        }
    }
}
