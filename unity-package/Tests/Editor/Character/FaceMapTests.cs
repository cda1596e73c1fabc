using System;
using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor.Tests
{
    public class FaceMapTests : CharacterFixture
    {
        private const string MapPath = Folder + "/Map.png";

        private static MaskSeries Series(params string[] paths)
        {
            var series = new MaskSeries();
            series.Add(paths);
            return series;
        }

        private static FaceMapJob Generate(MaskSeries series) => FaceMapJob.FromMasks(series, (_, _) => true);

        private static string Refusal(params string[] paths) => Assert.Throws<InkhullException>(() => Generate(Series(paths))).Message;

        private static int[] LitColumns(FaceMapJob job, float degrees) =>
            Enumerable.Range(0, 64).Where(x => job.Preview.Picture(degrees).GetPixels32()[8 * 64 + x].Equals(FaceMapPreview.Lit)).ToArray();

        private static int[] From(int x) => Enumerable.Range(x, 64 - x).ToArray();

        private static MaterialWarning[] Warnings(Material material) =>
            new MaterialWarnings(new UrpRenderer[0], null).For(material).ToArray();

        [Test]
        public void AFolderGivesItsPngsInNaturalOrderOnce()
        {
            string[] masks = Sweep();
            Mask("3.PNG", (_, _) => true);
            Mask("._2.png", (_, _) => true);
            Mask("notes.txt", (_, _) => true);
            MaskSeries series = Series(masks[2], Folder);
            series.Add(masks);
            Assert.AreEqual(new[] { "1.png", "2.png", "3.PNG", "10.png" }, series.paths.Select(Path.GetFileName).ToArray());
            Assert.AreEqual(new[] { 0f, 60, 120, 180 }, series.angles);
        }

        [Test]
        public void AFolderIsTakenAsAPersonReadsItWithItsJpegsAndWithoutEarlierMaps([Values(false, true)] bool labelled)
        {
            // The decoder goes by the content, so a PNG under this name stands for a JPEG.
            string[] names = { "face.png", "face (2).jpg", "face (３).png" };
            string[] masks = names.Select((name, i) => Mask(name, (x, _) => x >= 8 + 24 * i)).ToArray();
            using (FaceMapJob first = Generate(Series(masks)))
            {
                first.Save(MapPath, FaceMapFormat.Grey16, FaceMapCurve.Cosine, null);
            }
            if (!labelled)
            {
                ProjectFiles.Write(MapPath, FaceMapPng.Encode(MaskFile.Decode(ProjectFiles.FullPath(MapPath))));
            }

            MaskSeries series = Series(Folder);
            using FaceMapJob job = Generate(series);
            Assert.AreEqual(names, series.paths.Select(Path.GetFileName).ToArray());
            Assert.AreEqual(From(20), LitColumns(job, 45));
            StringAssert.IsMatch("^Map.png .* left out", job.Warnings.Single());
        }

        [Test]
        public void AGreyShadowOnWhiteIsAShadow()
        {
            foreach (int edge in new[] { 8, 56 })
            {
                byte[] texels = Enumerable.Range(0, 64 * 16).Select(i => (byte)(i % 64 < edge ? 128 : 255)).ToArray();
                ProjectFiles.Write($"{Folder}/{edge}.png",
                    FaceMapPng.Encode(new FaceMapImage { Width = 64, Height = 16, Format = FaceMapFormat.Grey8, Texels = texels }));
            }
            using FaceMapJob job = Generate(Series(Folder));
            Assert.AreEqual(From(32), LitColumns(job, 90));
        }

        [Test]
        public void ThePreviewGivesBackEachMaskMovesBetweenThemAndMirrors()
        {
            using FaceMapJob job = Generate(Series(Sweep()));
            Assert.AreEqual(From(8), LitColumns(job, 0));
            Assert.AreEqual(From(20), LitColumns(job, 45));
            Assert.AreEqual(From(32), LitColumns(job, 90));
            Assert.AreEqual(From(56), LitColumns(job, 180));
            Assert.AreEqual(Enumerable.Range(0, 44).ToArray(), LitColumns(job, -45));
            Assert.IsEmpty(job.Warnings);
        }

        [Test]
        public void ASeriesThatEndsAtTheFrontShowsItsAnglesReversed()
        {
            MaskSeries series = Series(Mask("a.png", (x, _) => x >= 56), Mask("b.png", (x, _) => x >= 8));
            using FaceMapJob job = Generate(series);
            Assert.AreEqual(new[] { 180f, 0 }, series.angles);
            Assert.AreEqual(From(20), LitColumns(job, 45));
        }

        [Test]
        public void CustomAnglesAreUsedAndChecked()
        {
            MaskSeries series = Series(Sweep());
            (series.customAngles, series.angles[1]) = (true, 30);
            using (FaceMapJob job = Generate(series))
            {
                Assert.AreEqual(From(32), LitColumns(job, 30));
            }
            series.angles[1] = 200;
            StringAssert.Contains("200", Assert.Throws<InkhullException>(() => Generate(series)).Message);
        }

        [Test]
        public void CustomAnglesOutrankTheNames()
        {
            MaskSeries series =
                Series(Mask("front.png", (x, _) => x >= 8), Mask("side.png", (x, _) => x >= 32), Mask("back.png", (x, _) => x >= 56));
            (series.customAngles, series.angles) = (true, new[] { 180f, 0, 90 }.ToList());
            using FaceMapJob job = Generate(series);
            Assert.AreEqual(From(44), LitColumns(job, 135));
            Assert.IsEmpty(job.Warnings);
        }

        [Test]
        public void MasksThatAreNotNestedAreNamedWithThePlaceFromTheTop([Values(false, true)] bool reversed)
        {
            string front = reversed ? "b.png" : "a.png", side = reversed ? "a.png" : "b.png";
            using FaceMapJob job = Generate(Series(
                Mask(front, (x, _) => x >= 32), Mask(side, (x, y) => x >= 56 || x >= 10 && x < 15 && y < 5)));
            StringAssert.Contains($"25 texels are lit in {side} but dark in {front}", job.Warnings.Single());
            StringAssert.IsMatch(@"\(1[0-4], 1[1-5]\)", job.Warnings.Single());
        }

        [Test]
        public void EachBadFileIsNamed()
        {
            string good = Mask("1.png", (x, _) => x > 8), bad = Mask("2.png", (x, y) => (x * x + y) % 7 > 2);
            byte[] png = File.ReadAllBytes(ProjectFiles.FullPath(bad));
            StringAssert.Contains("1.png is the only one", Refusal(good));
            StringAssert.Contains("3.png is 32 x 16, but 1.png is 64 x 16", Refusal(good, Mask("3.png", (_, _) => true, 32)));
            StringAssert.Contains("4.png is 8193 x 1", Refusal(good, Mask("4.png", (_, _) => true, 8193, 1)));
            ProjectFiles.Write(bad, png.Take(50).ToArray());
            StringAssert.Contains("2.png is damaged", Refusal(good, bad));
            ProjectFiles.Write(bad, "8BPS, a Photoshop file under another name");
            StringAssert.Contains("2.png is not a PNG", Refusal(good, bad));
            StringAssert.Contains("there are 66", Refusal(Enumerable.Range(0, 66).Select(i => $"{Folder}/{i}.png").ToArray()));
        }

        [Test]
        public void AMaskLargerThanItsImportedTextureIsReadWhole()
        {
            string[] masks = { Mask("1.png", (_, _) => true, 3001, 3), Mask("2.png", (_, _) => false, 3001, 3) };
            Array.ForEach(masks, mask => AssetDatabase.ImportAsset(mask));
            using FaceMapJob job = Generate(Series(masks));
            Texture2D map = job.Save(MapPath, FaceMapFormat.Grey16, FaceMapCurve.Cosine, null);
            Assert.AreEqual((3001, 3), (map.width, map.height));
        }

        [TestCase(0, 16, 0, TextureImporterFormat.R16), TestCase(1, 8, 0, TextureImporterFormat.R8)]
        [TestCase(2, 16, 6, TextureImporterFormat.Automatic), TestCase(3, 8, 6, TextureImporterFormat.Automatic)]
        public void ASavedMapIsLinearUncompressedFullSizeAndAssigned(int format, int bits, int colorType, TextureImporterFormat imported)
        {
            Material material = NewMaterial(ShaderNames.Face);
            using FaceMapJob job = Generate(Series(Sweep()));
            material.SetFloat(ShaderNames.FaceInvert, 1);
            Texture2D map = job.Save(MapPath, (FaceMapFormat)format, FaceMapCurve.Cosine, material);

            byte[] file = File.ReadAllBytes(ProjectFiles.FullPath(MapPath));
            Assert.AreEqual(new[] { bits, colorType }, new int[] { file[24], file[25] });
            // At x = 43 the shadow arrives at 133.125 degrees, and (1 - cos t) / 2 is 0.842.
            Assert.AreEqual(215, MaskFile.Decode(ProjectFiles.FullPath(MapPath)).Texels[4 * (8 * 64 + 43)], 1);
            TextureImporter importer = FaceMapAsset.ImporterOf(map);
            TextureImporterPlatformSettings settings = importer.GetDefaultPlatformTextureSettings();
            Assert.AreEqual((false, TextureImporterNPOTScale.None), (importer.sRGBTexture, importer.npotScale));
            Assert.AreEqual((imported, TextureImporterCompression.Uncompressed, 8192),
                (settings.format, settings.textureCompression, settings.maxTextureSize));
            Assert.AreEqual(map, material.GetTexture(ShaderNames.FaceMap));
            Assert.AreEqual(0, material.GetFloat(ShaderNames.FaceInvert));
            Assert.AreEqual(format / 2, material.GetFloat(ShaderNames.FaceMapChannel));
            Assert.IsEmpty(Warnings(material));
        }

        [Test]
        public void SavingAgainKeepsTheAssetAndNeverReplacesAMask()
        {
            string[] masks = Sweep();
            Material material = NewMaterial(ShaderNames.Face);
            using FaceMapJob job = Generate(Series(masks));
            job.Save(MapPath, FaceMapFormat.Grey16, FaceMapCurve.Cosine, null);
            string guid = AssetDatabase.AssetPathToGUID(MapPath);
            job.Save(MapPath, FaceMapFormat.Grey16, FaceMapCurve.Angle, material);
            Assert.AreEqual(guid, AssetDatabase.AssetPathToGUID(MapPath));
            Assert.AreEqual(189, MaskFile.Decode(ProjectFiles.FullPath(MapPath)).Texels[4 * (8 * 64 + 43)], 1);
            Assert.IsTrue(material.GetTexture(ShaderNames.FaceMap) == null, "Inkhull/Face cannot read a map that is linear in angle");
            Assert.Throws<InkhullException>(() => job.Save(masks[1], FaceMapFormat.Grey16, FaceMapCurve.Cosine, null));
        }

        // Unity's decoder need not verify checksums, so they are held to those that zlib gives.
        [Test]
        public void ThePngHasItsChecksums()
        {
            byte[] texels = Enumerable.Range(0, 8 * 300).Select(i => (byte)(i * i)).ToArray();
            string file = BitConverter.ToString(FaceMapPng.Encode(new FaceMapImage { Width = 300, Height = 4, Texels = texels }));
            StringAssert.Contains("41-0E-81-05", file);
            StringAssert.IsMatch("34-90-94-B5(-..){4}-00-00-00-00-49-45-4E-44-AE-42-60-82$", file);
        }

        [Test]
        public void AMapImportedAsSrgbOrCompressedIsWarnedOfAndFixed()
        {
            string path = Mask("Painted.png", (x, _) => x > 8);
            AssetDatabase.ImportAsset(path);
            Material material = NewMaterial(ShaderNames.Face);
            material.SetTexture(ShaderNames.FaceMap, AssetDatabase.LoadAssetAtPath<Texture2D>(path));
            StringAssert.Contains("sRGB", Warnings(material)[0].Message);
            Warnings(material)[0].Fix();
            StringAssert.Contains("compressed", Warnings(material).Single().Message);
            Warnings(material).Single().Fix();
            Assert.IsEmpty(Warnings(material));

            var importer = (TextureImporter)AssetImporter.GetAtPath(path);
            TextureImporterPlatformSettings android = importer.GetPlatformTextureSettings("Android");
            (android.overridden, android.format) = (true, TextureImporterFormat.ETC2_RGBA8);
            importer.SetPlatformTextureSettings(android);
            Warnings(material).Single().Fix();
            Assert.IsEmpty(Warnings(material));

            importer.sRGBTexture = true;
            material.SetFloat(ShaderNames.FaceMapChannel, 1);
            Assert.IsEmpty(Warnings(material), "sRGB does not touch alpha");
        }

        [Test]
        public void StackedUvsAreFoundOnTheSetThatTheMaterialReads()
        {
            Material material = NewMaterial(ShaderNames.Face);
            SkinnedMeshRenderer skin = Biped(material);
            Mesh mesh = skin.sharedMesh = Keep(new Mesh());
            mesh.vertices = Enumerable.Range(0, 6).Select(v => new Vector3(v / 2 - 1, v % 2, v / 2 % 2)).ToArray();
            mesh.triangles = new[] { 0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5 };
            mesh.uv = mesh.vertices.Select(p => new Vector2(Mathf.Abs(p.x), p.y)).ToArray();
            StringAssert.Contains("stacked left on right", FaceUvs.Problem(skin, 0));
            material.SetFloat(ShaderNames.FaceMapUV, 1);
            StringAssert.Contains("no TEXCOORD1", FaceUvs.Problem(skin, 0));
            mesh.uv2 = mesh.vertices.Select(p => new Vector2((p.x + 1) / 2, p.y)).ToArray();
            Assert.IsNull(FaceUvs.Problem(skin, 0));
        }
    }
}
