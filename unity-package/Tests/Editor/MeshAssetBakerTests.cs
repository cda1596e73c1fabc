using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Inkhull.Editor.Tests
{
    /// <summary>These write only inside a folder of their own, which they delete.</summary>
    internal sealed class MeshAssetBakerTests
    {
        private string folder;
        private GameObject root;
        private Mesh source;
        private MeshFilter filter;

        [SetUp]
        public void MakeScene()
        {
            folder = AssetDatabase.GUIDToAssetPath(AssetDatabase.CreateFolder("Assets", $"Inkhull test {Guid.NewGuid():N}"));
            root = new GameObject("Root");
            source = Save(Shapes.Cube());
            filter = AddChild(source);
            Undo.IncrementCurrentGroup();
        }

        [TearDown]
        public void DestroyScene()
        {
            Object.DestroyImmediate(root);
            AssetDatabase.DeleteAsset(folder);
        }

        [Test]
        public void StaticAndSkinnedRenderersShareOneAssetAndTheSourceIsUntouched()
        {
            var skinned = root.AddComponent<SkinnedMeshRenderer>();
            skinned.sharedMesh = source;
            filter.gameObject.SetActive(false);
            BakedMesh result = Bake();
            Assert.AreEqual($"{folder}/Inkhull/Cube Outline.asset", AssetDatabase.GetAssetPath(result.Mesh));
            Assert.IsTrue(Shapes.IsEvenlyBaked(result.Mesh));
            Assert.AreEqual((result.Mesh, result.Mesh), (filter.sharedMesh, skinned.sharedMesh));
            Assert.IsEmpty(source.colors32);
            Assert.IsEmpty(source.tangents);
            Shapes.AssertContains(result.ToString(), "\"Cube\" is baked into the vertex colours", result.Report.ToString());
        }

        [Test]
        public void BakingAgainUpdatesTheSameAssetFromTheSource()
        {
            Mesh first = Bake(new BakeRecipe { preset = OutlinePreset.MToon }).Mesh;
            CollectionAssert.AreNotEqual(source.normals, first.normals);
            Assert.AreEqual(first, Bake().Mesh);
            CollectionAssert.AreEqual(source.normals, first.normals);
            Assert.IsTrue(Shapes.IsEvenlyBaked(first));
            Assert.AreEqual("Cube Outline", first.name);
        }

        [Test]
        public void ASourceItsBakeAndTheirUsersAreOneJob()
        {
            Mesh first = Bake().Mesh;
            MeshFilter late = AddChild(source);
            Assert.AreEqual(first, MeshAssetBaker.Bake(new Object[] { root, source, first }).Single().Mesh);
            Assert.AreEqual(first, late.sharedMesh);
            Assert.AreEqual(2, AssetDatabase.FindAssets("t:Mesh", new[] { folder }).Length);
        }

        [Test]
        public void UndoingASecondBakeBringsBackTheFirst()
        {
            Mesh baked = Bake().Mesh;
            Undo.IncrementCurrentGroup();
            Bake(new BakeRecipe { preset = OutlinePreset.TangentShaders });
            Assert.IsFalse(Shapes.IsEvenlyBaked(baked));
            Undo.PerformUndo();
            Assert.IsTrue(Shapes.IsEvenlyBaked(baked));
            Assert.AreEqual(BakeTarget.Color, BakeRecord.Of(baked).settings.target);
        }

        [Test]
        public void AWidthMaskPaintedOnTheAssetSurvivesEveryLaterBake()
        {
            Mesh baked = Bake().Mesh;
            Color32[] colors = baked.colors32;
            colors[3].a = 17;
            baked.colors32 = colors;
            Bake();
            Bake();
            Assert.AreEqual(17, baked.colors32[3].a);
            Assert.IsTrue(Shapes.IsEvenlyBaked(baked));
        }

        [Test]
        public void PaintOnTheAssetIsNotDroppedWhenTheSourceChanges()
        {
            Mesh baked = Bake().Mesh;
            baked.colors32 = Shapes.Paint;
            StringAssert.Contains("painted vertex colours", Bake().Error);
            (source.vertices, source.uv) = (Enumerable.Reverse(source.vertices).ToArray(), Enumerable.Reverse(source.uv).ToArray());
            source.normals = Enumerable.Reverse(source.normals).ToArray();
            StringAssert.Contains("painted on after its bake", Bake().Error);
            CollectionAssert.AreEqual(Shapes.Paint, baked.colors32);
            Assert.IsNull(Bake(new BakeRecipe { paint = PaintChoice.Replace }).Error);
            CollectionAssert.AreEqual(source.vertices, baked.vertices);
        }

        [Test]
        public void APaintedMeshIsLeftAloneAndTheRestAreBaked()
        {
            Mesh painted = Save(Shapes.PaintedCube());
            MeshFilter other = AddChild(painted);
            IReadOnlyList<BakedMesh> results = MeshAssetBaker.Bake(new[] { root });
            Assert.IsNull(results[0].Error);
            Shapes.AssertContains(results[1].ToString(), "\"Painted\" was not baked", "painted vertex colours");
            Assert.AreEqual(painted, other.sharedMesh);
        }

        [Test]
        public void RestoreBringsBackTheArtistsColours()
        {
            source.colors32 = Shapes.Paint;
            Bake(new BakeRecipe { paint = PaintChoice.Replace });
            Assert.AreEqual(1, MeshAssetBaker.Restore(new[] { root }));
            CollectionAssert.AreEqual(Shapes.Paint, filter.sharedMesh.colors32);
            Assert.AreEqual(0, MeshAssetBaker.Restore(new[] { root }));
        }

        [Test]
        public void ABakeWhoseSourceIsGoneIsKept()
        {
            Mesh baked = Bake().Mesh;
            AssetDatabase.DeleteAsset(AssetDatabase.GetAssetPath(source));
            StringAssert.Contains("is gone", Bake().Error);
            Assert.AreEqual(0, MeshAssetBaker.Restore(new[] { root }));
            Assert.IsTrue(Shapes.IsEvenlyBaked(baked));
        }

        [Test]
        public void TheMToonPresetSaysThatItChangesShading() =>
            StringAssert.Contains("changes the shading", Bake(new BakeRecipe { preset = OutlinePreset.MToon }).ToString());

        [TestCase("rig:Body/../L*?", "rig_Body____L__")]
        [TestCase(".hidden~", "_hidden_")]
        [TestCase("con", "con_")]
        [TestCase(" ", "_")]
        [TestCase("髪", "髪")]
        public void AnyObjectNameGivesAValidFileName(string name, string expected) =>
            Assert.AreEqual($"{folder}/{expected}.asset", AssetFolders.UniquePath(folder, name, "asset"));

        private BakedMesh Bake(BakeRecipe recipe = default) => MeshAssetBaker.Bake(new[] { root }, recipe).Single();

        private Mesh Save(Mesh mesh)
        {
            AssetDatabase.CreateAsset(mesh, $"{folder}/{mesh.name}.asset");
            return mesh;
        }

        private MeshFilter AddChild(Mesh mesh)
        {
            var child = new GameObject(mesh.name, typeof(MeshFilter), typeof(MeshRenderer));
            child.transform.SetParent(root.transform);
            child.GetComponent<MeshFilter>().sharedMesh = mesh;
            return child.GetComponent<MeshFilter>();
        }
    }
}
