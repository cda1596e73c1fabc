using System;
using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor.Tests
{
    public class FaceFromMeshTests : CharacterFixture
    {
        private const string MapPath = Folder + "/Map.png";

        private static float Degrees(Texture map, Vector2 uv, int channel = 0)
        {
            FaceMapImage image = MaskFile.Decode(MaskFile.OnDisk(AssetDatabase.GetAssetPath(map)));
            byte value = image.Texels[4 * ((int)(uv.y * image.Height) * image.Width + (int)(uv.x * image.Width)) + channel];
            return (float)(Math.Acos(1 - 2 * value / 255.0) * 180 / Math.PI);
        }

        private static FaceMapJob Make(Renderer skin) =>
            FaceMapJob.FromMesh(skin.transform.root.gameObject, skin.sharedMaterial, new FaceMapShape { size = 256 }, false);

        [Test]
        public void TheFaceIsFoundAndMappedWhicheverWayTheRigIsBuiltOrPosed([Values(0, 180)] float bodyTurn)
        {
            Material face = NewMaterial(ShaderNames.Face, "Skin"), gadget = NewMaterial(ShaderNames.Toon, "robo_face");
            SkinnedMeshRenderer skin =
                WithHead(Biped(Quaternion.Euler(10, 90, -90), Quaternion.Euler(0, bodyTurn, 0), face), at => at * 0.6f);
            GameObject box = Child(skin.bones[1], "Gadget").gameObject;
            box.transform.localScale = Vector3.one / 10;
            box.AddComponent<MeshFilter>().sharedMesh = Box(1);
            box.AddComponent<MeshRenderer>().sharedMaterial = gadget;
            skin.bones[0].localRotation = Quaternion.Euler(70, 20, 5);
            Assert.AreEqual(face, FaceSearch.Find(skin.transform.root.gameObject).Material);

            using FaceMapJob job = Make(skin);
            Texture2D map = job.Save(MapPath, FaceMapFormat.Grey16, FaceMapCurve.Cosine, face);
            Assert.AreEqual(130, Degrees(map, Unrolled(40, 20) * 0.6f), 4);
            Assert.AreEqual((0.3f, 0f), (face.GetFloat(ShaderNames.FaceMirrorCenter), face.GetFloat(ShaderNames.FaceMapLayout)));
            Assert.AreEqual(Folder + "/Map-mask.png", AssetDatabase.GetAssetPath(face.GetTexture(ShaderNames.FaceMask)));
        }

        [Test]
        public void AStackedFaceGetsATwoSidedMapWhoseMasksComeBack()
        {
            Material face = NewMaterial(ShaderNames.Face);
            SkinnedMeshRenderer skin = WithHead(Biped(face), at => new Vector2(0.5f + Mathf.Abs(at.x - 0.5f), at.y));
            using (FaceMapJob job = Make(skin))
            {
                job.Save(MapPath, FaceMapFormat.Grey16, FaceMapCurve.Cosine, face);
            }
            Texture mask = face.GetTexture(ShaderNames.FaceMask);
            using (var stored = FaceMapJob.FromFile(face.GetTexture(ShaderNames.FaceMap), null))
            {
                stored.ExportMasks(Folder + "/Masks");
            }

            var series = new MaskSeries();
            series.Add(new[] { Folder + "/Masks" });
            using var back = FaceMapJob.FromMasks(series, (_, _) => true, face);
            Texture2D map = back.Save(Folder + "/Back.png", FaceMapFormat.Grey8, FaceMapCurve.Cosine, face);
            Assert.AreEqual(130, Degrees(map, Unrolled(40, 20)), 4);
            Assert.AreEqual(50, Degrees(map, Unrolled(40, 20), 1), 4);
            Assert.AreEqual((1f, mask), (face.GetFloat(ShaderNames.FaceMapLayout), face.GetTexture(ShaderNames.FaceMask)));
        }

        [Test]
        public void WhatTheArtistPaintedIsNeverReplaced()
        {
            Material face = NewMaterial(ShaderNames.Face);
            string own = Mask("Map-mask.png", (x, _) => x > 8), painted = Mask("4.png", (x, _) => x > 8);
            AssetDatabase.ImportAsset(own);
            face.SetTexture(ShaderNames.FaceMask, AssetDatabase.LoadAssetAtPath<Texture2D>(own));
            using FaceMapJob job = Make(WithHead(Biped(face), at => at));
            StringAssert.Contains(own,
                Assert.Throws<InkhullException>(() => job.Save(MapPath, FaceMapFormat.Grey16, FaceMapCurve.Cosine, face)).Message);
            StringAssert.Contains("4.png exists", Assert.Throws<InkhullException>(() => job.ExportMasks(Folder)).Message);
            Assert.AreEqual(2, Directory.GetFiles(ProjectFiles.FullPath(Folder), "*.png").Length, painted);

            job.Save(Folder + "/Other.png", FaceMapFormat.Grey16, FaceMapCurve.Cosine, face);
            Assert.AreEqual(own, AssetDatabase.GetAssetPath(face.GetTexture(ShaderNames.FaceMask)));
        }

        [Test]
        public void AFaceMaskThatWasPaintedOnIsKeptEvenIfItsLabelsWere()
        {
            Material face = NewMaterial(ShaderNames.Face);
            using FaceMapJob job = Make(WithHead(Biped(face), at => at));
            void Save() => job.Save(MapPath, FaceMapFormat.Grey16, FaceMapCurve.Cosine, face);
            Save();
            Save();
            string own = Folder + "/Map-mask.png", path = ProjectFiles.FullPath(own);
            (string, string)[] labels = MaskFile.Labels(path).Select(label => (label.Key, label.Value)).ToArray();
            FaceMapImage painted = MaskFile.Decode(path);
            painted.Texels[0] ^= 255;
            byte[] bytes = FaceMapPng.Encode(painted, labels);
            ProjectFiles.Write(own, bytes);

            StringAssert.Contains(own, Assert.Throws<InkhullException>(Save).Message);
            CollectionAssert.AreEqual(bytes, File.ReadAllBytes(path));
            job.Save(Folder + "/Other.png", FaceMapFormat.Grey16, FaceMapCurve.Cosine, face);
            Assert.AreEqual(own, AssetDatabase.GetAssetPath(face.GetTexture(ShaderNames.FaceMask)));
        }

        [Test]
        public void AFaceWithNoUvsOrNoShapeGetsTheCause()
        {
            Material face = NewMaterial(ShaderNames.Face, "Face");
            SkinnedMeshRenderer skin = Biped(Quaternion.identity, Quaternion.identity, face);
            StringAssert.StartsWith("Nothing in the model is shaped like a face", FaceSearch.Find(skin.transform.root.gameObject).Problem);
            face.SetFloat(ShaderNames.FaceMapUV, 1);
            StringAssert.Contains("\"Face\" has no UVs", Assert.Throws<InkhullException>(() => Make(WithHead(skin, at => at))).Message);
        }

        [Test]
        public void SetUpToonCharacterGivesAFaceWithNoMapOneOnce()
        {
            SkinnedMeshRenderer skin = WithHead(Biped(NewMaterial(ShaderNames.Face, "Skin")), at => at);
            for (int run = 0; run < 2; run++)
            {
                CharacterSetup.Run(skin.transform.root.gameObject, SetupKind.Toon);
            }
            Texture map = skin.sharedMaterial.GetTexture(ShaderNames.FaceMap);
            string path = AssetDatabase.GetAssetPath(map);
            Assert.AreEqual(50, Degrees(map, Unrolled(-40, 20)), 4);
            Assert.AreEqual(1,
                Directory.GetFiles(Path.GetDirectoryName(ProjectFiles.FullPath(path)), "*.png").Count(file => !file.EndsWith("-mask.png")));
        }
    }
}
