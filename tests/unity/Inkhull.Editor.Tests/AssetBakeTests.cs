using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Inkhull.Editor.Tests
{
    internal sealed class AssetBakeTests : StandInProject
    {
        [Test]
        public void AGltfModelGetsAssetsThatItsSceneInstanceThenShares()
        {
            Mesh source = Shapes.Cube();
            source.UploadMeshData(true);
            GameObject model = StandIn.AddAsset("Assets/Cast/Aiko.vrm", Place(source).gameObject);
            BakedMesh first = Bake(model);
            Assert.AreEqual(source, model.GetComponent<MeshFilter>().sharedMesh);
            Shapes.AssertContains(first.ToString(), "Assets/Cast/Inkhull/Cube Outline.asset", "put the model in a scene");

            var instance = (GameObject)PrefabUtility.InstantiatePrefab(model);
            Assert.AreEqual(first.Mesh, Bake(instance).Mesh);
            Assert.IsTrue(Shapes.IsEvenlyBaked(instance.GetComponent<MeshFilter>().sharedMesh));
            CollectionAssert.Contains(StandIn.PrefabOverrides, instance.GetComponent<MeshFilter>());
        }

        [Test]
        public void APrefabAssetIsAssignedItsBake()
        {
            GameObject prefab =
                StandIn.AddAsset("Assets/Crate.prefab", Place(StandIn.AddAsset("Packages/kit/Crate.asset", Shapes.Cube())).gameObject);
            Bake(prefab);
            Assert.AreEqual("Assets/Inkhull/Cube Outline.asset", AssetDatabase.GetAssetPath(prefab.GetComponent<MeshFilter>().sharedMesh));
        }

        [Test]
        public void MeshesOfOneNameInOneModelGetAnAssetEach()
        {
            ModelImporter model = AddModel("Assets/Aiko.fbx", () => Shapes.Cube("Prop"));
            Mesh[] Assets() => MeshAssetBaker.Bake(MeshesOf(model)).Select(result => result.Mesh).ToArray();
            Mesh[] first = Assets();
            Assert.AreEqual(2, first.Distinct().Count());
            CollectionAssert.AreEqual(first, Assets());
        }

        [Test]
        public void ASceneMeshCanBeRestoredAfterTheSceneHasDroppedIt()
        {
            Mesh sceneMesh = Shapes.PaintedCube();
            sceneMesh.hideFlags = HideFlags.DontSave;
            MeshRenderer renderer = Place(sceneMesh);
            Mesh baked = Bake(renderer, new BakeRecipe { paint = PaintChoice.Replace }).Mesh;
            Object.DestroyImmediate(sceneMesh);
            Assert.AreEqual(baked, Bake(renderer, new BakeRecipe { paint = PaintChoice.Replace }).Mesh);
            MeshAssetBaker.Restore(new[] { renderer });
            CollectionAssert.AreEqual(Shapes.Paint, RendererMeshes.Get(renderer).colors32);
        }

        [Test]
        public void ARebuiltProBuilderMeshUpdatesTheSameAsset()
        {
            MeshRenderer renderer = Place(Shapes.Cube("pb_Mesh1"));
            renderer.gameObject.AddComponent<ProBuilderMesh>();
            BakedMesh first = Bake(renderer);
            StringAssert.Contains("ProBuilder puts its own mesh back", first.ToString());
            Mesh rebuilt = Shapes.Cube("pb_Mesh2");
            rebuilt.vertices = Array.ConvertAll(rebuilt.vertices, position => position * 3f);
            renderer.GetComponent<MeshFilter>().sharedMesh = rebuilt;
            Assert.AreEqual(first.Mesh, Bake(renderer).Mesh);
            Bake(renderer);
            CollectionAssert.AreEqual(rebuilt.vertices, first.Mesh.vertices);
            Assert.AreEqual(2, AssetDatabase.FindAssets("t:Mesh").Length);
        }

        [Test]
        public void APrefabThatUnityCannotSaveKeepsItsMeshAndIsNamed()
        {
            Mesh source = StandIn.AddAsset("Assets/Cube.asset", Shapes.Cube());
            GameObject prefab = StandIn.AddAsset("Assets/Crate.prefab", Place(source).gameObject);
            StandIn.CheckedOutElsewhere.Add("Assets/Crate.prefab");
            ReportLine line = OutlineCommands.Bake(new Object[] { prefab }).First();
            StringAssert.Contains("could not save \"Assets/Crate.prefab\"", line.Text);
            Assert.IsTrue(line.IsWarning);
            Assert.AreEqual(source, prefab.GetComponent<MeshFilter>().sharedMesh);
        }

        [Test]
        public void ObjectsOfAnUnsavedSceneDoNotOverwriteEachOthersBake()
        {
            StandIn.SceneIsSaved = false;
            Assert.AreNotEqual(Bake(Place(Shapes.Cube())).Mesh, Bake(Place(Shapes.Cube())).Mesh);
        }

        [Test]
        public void OutlineSubmeshesKeepTheirPlacesWhenAnotherIsAdded()
        {
            Mesh source = Shapes.Split(Shapes.Cube(), 6);
            int[] triangles = source.triangles;
            MeshRenderer renderer = Place(source);
            MeshAssetBaker.BakeWithProgress(new[] { renderer }, null, _ => new[] { new[] { 1 } });
            BakedMesh result =
                MeshAssetBaker.BakeWithProgress(new[] { renderer }, null, _ => new[] { new[] { 0, 1 }, new[] { 1 } }).Single();
            CollectionAssert.AreEqual(new[] { new[] { 1 }, new[] { 0, 1 } }, result.Hulls);
            CollectionAssert.AreEqual(new[] { triangles.Skip(6).ToArray(), triangles },
                new[] { result.Mesh.GetIndices(2), result.Mesh.GetIndices(3) });
        }

        [TestCase(0f)]
        [TestCase(0.7f)]
        public void CancellingChangesNothingAndLeaksNothing(float progress)
        {
            MeshRenderer[] renderers = { Place(Shapes.Cube()), Place(Shapes.Cube()) };
            StandIn.CancelAt = progress;
            Assert.Throws<OperationCanceledException>(() => MeshAssetBaker.BakeWithProgress(renderers, default));
            Assert.IsEmpty(AssetDatabase.FindAssets("t:Mesh"));
            CollectionAssert.AreEquivalent(renderers.Select(RendererMeshes.Get), StandIn.Live<Mesh>());
            Assert.IsFalse(StandIn.ProgressBarIsOpen);
        }

        [Test]
        public void ABakeLeavesNoTemporaryMeshAndSavesItsChanges()
        {
            MeshRenderer renderer = Place(StandIn.AddAsset("Assets/Cube.asset", Baked()));
            Bake(renderer);
            Assert.IsFalse(EditorUtility.IsDirty(Bake(renderer).Mesh));
            Assert.IsTrue(StandIn.Live<Mesh>().All(EditorUtility.IsPersistent));
        }

        [Test]
        public void AnAssetLockedInVersionControlIsLeftAsItIs()
        {
            MeshRenderer renderer = Place(StandIn.AddAsset("Assets/Cube.asset", Shapes.Cube()));
            Mesh baked = Bake(renderer).Mesh;
            StandIn.CheckedOutElsewhere.Add(AssetDatabase.GetAssetPath(baked));
            StringAssert.Contains("could not be checked out", Bake(renderer, new BakeRecipe { preset = OutlinePreset.MToon }).Error);
            Assert.IsTrue(Shapes.IsEvenlyBaked(baked));
        }

        [Test]
        public void AnAssetFromANewerReleaseIsRefusedAndOthersStillBake()
        {
            MeshRenderer renderer = Place(Shapes.Cube());
            AssetImporter importer = AssetImporter.GetAtPath(AssetDatabase.GetAssetPath(Bake(renderer).Mesh));
            importer.userData = @"inkhull:{""formatVersion"":3}";
            IReadOnlyList<BakedMesh> results = MeshAssetBaker.Bake(new[] { renderer, Place(Shapes.Cube()) });
            StringAssert.Contains("format version 3", results[0].Error);
            Assert.IsNull(results[1].Error);
        }

        [Test]
        public void ASkinGoesOnDrawingAndKeepsItsClothThroughBakesRestoresAndUndo([Values(false, true)] bool hasCloth)
        {
            var skin = new GameObject().AddComponent<SkinnedMeshRenderer>();
            skin.sharedMesh = StandIn.AddAsset("Assets/Cape.asset", Shapes.Card());
            Cloth cloth = hasCloth ? skin.gameObject.AddComponent<Cloth>() : null;
            if (hasCloth)
            {
                cloth.coefficients = Enumerable.Range(0, 4).Select(i => new ClothSkinningCoefficient { maxDistance = i }).ToArray();
            }
            Action[] steps =
            {
                () => { },
                () => Bake(skin),
                () => Bake(skin, new BakeRecipe { settings = { target = BakeTarget.TexCoord3, geometry = GeometryMode.Remove } }),
                () => MeshAssetBaker.Restore(new[] { skin }),
                Undo.PerformUndo, Undo.PerformUndo, Undo.PerformUndo,
            };
            for (int step = 0; step < steps.Length; step++)
            {
                Undo.IncrementCurrentGroup();
                steps[step]();
                Assert.IsTrue(StandIn.Draws(skin) && (!hasCloth || cloth.coefficients[3].maxDistance == 3f), $"step {step}");
            }
            Assert.AreEqual("Assets/Cape.asset", AssetDatabase.GetAssetPath(skin.sharedMesh));
        }
    }
}
