using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Inkhull.Editor.Tests
{
    /// <summary>Rims, and borders between meshes, through every way into the editor's bake.</summary>
    internal sealed class WholeModelTests : StandInProject
    {
        private static readonly string[] Entries = { "import", "instance", "selection", "meshes", "set-up" };

        [Test]
        public void MeshesThatMeetShareTheirOffsetsAndGetNoRim(
            [ValueSource(nameof(Entries))] string entry, [Values(false, true)] bool skinned) =>
            AssertClosed(BakeThrough(entry, () => Box(skinned)));

        [Test]
        public void AnOpenBorderGetsARimUnlessThatIsTurnedOff([ValueSource(nameof(Entries))] string entry)
        {
            Assert.IsTrue(HasRim(BakeThrough(entry, () => Place(Shapes.Card()).gameObject).Single()));
            OpenProject();
            var off = new BakeRecipe { settings = { geometry = GeometryMode.Remove } };
            Assert.IsFalse(HasRim(BakeThrough(entry, () => Place(Shapes.Card()).gameObject, off).Single()));
        }

        [Test]
        public void TheWindowsSettingRemovesRimsAndBakingTwiceAddsNoMore()
        {
            MeshRenderer renderer = Place(Shapes.Card());
            Selection.objects = new Object[] { renderer.gameObject };
            int[] once = Bake(renderer).Mesh.triangles;
            CollectionAssert.AreEqual(once, Bake(renderer).Mesh.triangles);
            StandIn.Gui(EditorWindow.GetWindow<InkhullWindow>("Inkhull"), ("Rims and Stitches", false));
            StandIn.ChooseMenu("Assets/Inkhull/Bake Outline");
            CollectionAssert.AreEqual(Shapes.Card().triangles, RendererMeshes.Get(renderer).triangles);
        }

        [Test]
        public void WhatVersionOneStoredGetsRims()
        {
            const string Toggle = @"inkhull:{""formatVersion"":1,""bake"":true,""recipe"":{""settings"":{""method"":0,""target"":0}}}";
            Assert.IsTrue(HasRim(MeshesOf(StandIn.AddModel("Assets/Cape.fbx", () => Place(Shapes.Card()).gameObject, Toggle)).Single()));

            Mesh old = Bake(Place(Shapes.Card()), new BakeRecipe { settings = { geometry = GeometryMode.Remove } }).Mesh;
            WriteVersionOneRecord(old);
            Assert.IsTrue(HasRim(MeshAssetBaker.BakeWithProgress(new[] { Place(old) }, null).Single().Mesh) && HasRim(old));
        }

        [Test]
        public void AMeshPlacedTwiceIsBakedAloneButTwoInstancesAreNot()
        {
            GameObject model = StandIn.AddAsset("Assets/Box.prefab", Box(false));
            GameObject[] instances = { Object.Instantiate(model), Object.Instantiate(model) };
            AssertClosed(MeshAssetBaker.Bake(instances).Select(result => result.Mesh).ToArray());
            Object.Instantiate(instances[0].transform.GetChild(0).gameObject, instances[0].transform);
            Assert.IsTrue(MeshAssetBaker.Bake(new[] { instances[0] }).All(result => HasRim(result.Mesh)));
        }

        [Test]
        public void APartThatIsBakedAgainStillMeetsTheOthersOfItsOwnInstance()
        {
            GameObject model = StandIn.AddAsset("Assets/Box.prefab", Box(false)), first = Object.Instantiate(model),
                second = Object.Instantiate(model);
            second.transform.localPosition = new Vector3(9, 0, 0);
            Mesh[] baked = MeshAssetBaker.Bake(new[] { first, second }).Select(result => result.Mesh).ToArray();
            StandIn.CheckedOutElsewhere.Add(AssetDatabase.GetAssetPath(baked[0]));
            Assert.IsNull(Bake(second.transform.GetChild(0).gameObject).Error);
            AssertClosed(baked);
        }

        [Test]
        public void AnExportOfOnePartKeepsTheModelClosed([Values(false, true)] bool sceneIsOpen)
        {
            bool exported = false;
            Mesh[] baked = BakeThrough("instance", () =>
            {
                GameObject box = Box(true);
                Mesh lid = RendererMeshes.Get(box.transform.GetChild(0).GetComponent<Renderer>());
                lid.uv2 = exported ? lid.uv : lid.uv2;
                return box;
            });
            if (!sceneIsOpen)
            {
                RendererMeshes.OpenSceneRoots().ToList().ForEach(root => Object.DestroyImmediate(root));
            }
            exported = true;
            AssetImporter.GetAtPath("Assets/Model.fbx").SaveAndReimport();
            Assert.IsNotEmpty(baked[1].uv2);
            AssertClosed(baked);
        }

        [Test]
        public void ACharacterThatIsBakedPartByPartHasNoRimWhereThePartsMeet([Values(false, true)] bool skinned)
        {
            GameObject character = Box(skinned);
            character.AddComponent<Animator>();
            AssertClosed(RendererMeshes.Under(new[] { character }).Select(part => Bake(part).Mesh).ToArray());
        }

        [Test]
        public void TwoBakesOfOneModelBothFollowAnExport([Values(false, true)] bool bakedTogether)
        {
            bool exported = false;
            Mesh[] first = BakeThrough("instance", () =>
            {
                GameObject box = Box(true);
                Mesh lid = RendererMeshes.Get(box.transform.GetChild(0).GetComponent<Renderer>());
                lid.uv2 = exported ? lid.uv : lid.uv2;
                return box;
            });
            Object other = PrefabUtility.InstantiatePrefab(AssetDatabase.LoadAssetAtPath<GameObject>("Assets/Model.fbx"));
            var elsewhere = new BakeRecipe { settings = { target = BakeTarget.TexCoord3 } };
            Mesh[] second = MeshAssetBaker.Bake(new[] { other }, elsewhere).Select(result => result.Mesh).ToArray();
            Assert.AreNotSame(first[1], second[1]);
            if (bakedTogether)
            {
                MeshAssetBaker.BakeWithProgress(first.Concat(second), null);
            }
            RendererMeshes.OpenSceneRoots().ToList().ForEach(root => Object.DestroyImmediate(root));

            exported = true;
            AssetImporter.GetAtPath("Assets/Model.fbx").SaveAndReimport();
            Assert.IsTrue(first[1].uv2.Length > 0 && second[1].uv2.Length > 0);
            Assert.IsTrue(bakedTogether || !first.Concat(second).Any(HasRim));
        }

        [Test]
        public void PhysicsKeepsRimsAwayAndTheReportSaysWhy([Values(typeof(Cloth), typeof(MeshCollider))] Type physics)
        {
            StringAssert.Contains(physics.Name, Bake(AddPhysics(Skin(Shapes.Card()), physics)).ToString().Replace(" ", ""));
            Assert.IsFalse(StandIn.Live<Mesh>().Any(HasRim));
        }

        [Test]
        public void PhysicsThatComesLaterTakesTheRimsAwayForGood(
            [Values("import", "instance")] string entry, [Values(typeof(Cloth), typeof(MeshCollider))] Type physics)
        {
            Mesh mesh = BakeThrough(entry, () => Skin(Shapes.Card()).gameObject).Single();
            GameObject user = AddPhysics(Skin(mesh), physics).gameObject;
            StandIn.Idle();
            Assert.IsFalse(HasRim(mesh));

            Object.DestroyImmediate(user);
            StandIn.AddAsset("Assets/Town.unity", Skin(mesh).gameObject);
            if (entry == "import")
            {
                AssetImporter.GetAtPath("Assets/Model.fbx").SaveAndReimport();
            }
            else
            {
                Bake(Skin(mesh));
            }
            Assert.IsFalse(HasRim(mesh));
        }

        [Test]
        public void AnImportWithCollidersSaysWhyItHasNoRims()
        {
            ModelImporter model =
                StandIn.AddModel("Assets/Ground.fbx", () => AddPhysics(Place(Shapes.Card()), typeof(MeshCollider)).gameObject);
            ReportLine line = OutlineCommands.BakeOnImport(new Object[] { model }).First();
            Shapes.AssertContains(line.Text, "is baked on import", "\"Card\"", "Collider");
            AssetDatabase.MoveAsset(model.assetPath, "Assets/Floor.fbx");
            StringAssert.Contains("Collider", StandIn.Gui(StandIn.InspectorHeader(model)).Last());
            Assert.IsFalse(HasRim(MeshesOf(model).Single()));
        }

        [Test]
        public void AMaterialWithNoLineGetsItsRimsWhenItGainsOne([Values("import", "instance")] string entry)
        {
            Material material = StandIn.AddAsset("Assets/Cape.mat", Known(".poiyomi/Poiyomi Toon"));
            Mesh mesh = BakeThrough(entry, () => Place(Shapes.Card(), material).gameObject).Single();
            StandIn.Imported.Clear();
            AssetDatabase.ImportAsset("Assets/Cape.mat");
            Assert.IsFalse(HasRim(mesh));
            Assert.IsEmpty(StandIn.Imported);
            material.SetFloat("_EnableOutlines", 1);
            AssetDatabase.ImportAsset("Assets/Cape.mat");
            Assert.IsTrue(HasRim(mesh));
        }

        [Test]
        public void AnotherUsersLineKeepsItsRims()
        {
            Mesh source = StandIn.AddAsset("Assets/Card.asset", Shapes.Card());
            Mesh shared = Bake(Place(source, LilToon())).Mesh;
            Assert.AreEqual((shared, true), (Bake(Place(source, LilToon("lilToon"))).Mesh, HasRim(shared)));
        }

        [Test]
        public void NoRimGoesWhereATextureMasksTheWidthOrCutsTheAlpha(
            [Values("mask", "cutout")] string use, [Values(false, true)] bool readable)
        {
            var texture = new Texture2D(4, 1) { wrapModeU = TextureWrapMode.Clamp };
            texture.SetPixels32(new[] { default, default, (Color32)Color.white, (Color32)Color.white });
            if (!readable)
            {
                StandIn.TurnOffReadWrite(texture);
            }
            Material material = Known(use == "mask" ? "Hidden/lilToonOutline" : "Standard");
            material.SetTexture(use == "mask" ? "_OutlineWidthMask" : "_MainTex", texture);
            material.EnableKeyword(use == "mask" ? "UNRELATED" : "_ALPHATEST_ON");
            Mesh baked = Bake(Place(Shapes.Cards(new Vector2(0.1f, 0.5f), new Vector2(0.9f, 0.5f)), material)).Mesh;
            CollectionAssert.AreEqual(new[] { 1 }, CardsWithRims(baked));
        }

        [Test]
        public void NoRimGoesWhereTheVertexAlphaIsZero(
            [Values(BakeTarget.Color, BakeTarget.TexCoord3)] BakeTarget target, [Values(0, 1)] int second)
        {
            Mesh source = Shapes.Cards(default, default);
            source.colors = Enumerable.Range(0, 8).Select(i => new Color(1, 1, 1, i / 4 * second)).ToArray();
            Mesh baked = Bake(Place(source, Ours()), new BakeRecipe { settings = { target = target } }).Mesh;
            CollectionAssert.AreEqual(second == 0 ? new[] { 0, 1 } : new[] { 1 }, CardsWithRims(baked));
        }

        [Test]
        public void AnOutlineSubmeshHasTheRimsOfTheSubmeshesThatItRepeats()
        {
            Mesh source = Shapes.Split(Shapes.Cards(default, default), 6);
            MeshRenderer renderer = Place(source, LilToon("lilToon"), LilToon("lilToon"), Ours());
            Mesh baked = MeshAssetBaker.BakeWithProgress(new[] { renderer }, null, _ => new[] { new[] { 0 } }).Single().Mesh;
            CollectionAssert.AreEqual(new[] { 0 }, CardsWithRims(baked));
            CollectionAssert.AreEqual(baked.GetIndices(0), baked.GetIndices(2));

            int count = baked.triangles.Length;
            baked.vertices = Array.ConvertAll(baked.vertices, position => position * 2f);
            Assert.AreEqual((3, count), (Bake(renderer).Mesh.subMeshCount, baked.triangles.Length));
        }

        [Test]
        public void AWidthMaskPaintedOnAnAssetWithRimsSurvives()
        {
            MeshRenderer renderer = Place(Shapes.Card());
            Mesh baked = Bake(renderer).Mesh;
            baked.colors32 = Array.ConvertAll(baked.colors32, color => new Color32(color.r, color.g, color.b, 77));
            Assert.IsTrue(HasRim(Bake(renderer).Mesh) && baked.colors32.All(color => color.a == 77));
        }

        private static bool HasRim(Mesh mesh) => mesh.vertexCount > mesh.vertices.Zip(mesh.normals, ValueTuple.Create).Distinct().Count();

        private static int[] CardsWithRims(Mesh cards) =>
            cards.vertices.Skip(8).Select(position => (int)Math.Round(position.x / 5f)).Distinct().OrderBy(card => card).ToArray();

        // The parts of a box move as the whole box does.
        private static void AssertClosed(Mesh[] parts)
        {
            CollectionAssert.AreEqual(new[] { 20, 4 }, parts.Select(part => part.vertexCount));
            foreach ((Mesh part, Vector3 shift) in new[] { (parts[0], Vector3.zero), (parts[1], Vector3.right) })
            {
                Vector3[] offsets = ChannelProbe.Decode(part, default);
                Assert.Less(
                    offsets.Zip(part.vertices, (offset, position) => (offset - (position + shift) * Shapes.Reach).magnitude).Max(), 0.06f);
            }
        }

        /// <summary>
        /// A box without its right face, and that face as a child with an origin of its own. The skinned one is posed wide open.
        /// </summary>
        private static GameObject Box(bool skinned)
        {
            Renderer Draw(Mesh mesh) => skinned ? Skin(mesh) : Place(mesh);
            Renderer box = Draw(Shapes.Faces("Box", 1, 5, Vector3.zero)), lid = Draw(Shapes.Faces("Lid", 0, 1, Vector3.right));
            lid.transform.SetParent(box.transform);
            lid.transform.localPosition = Vector3.right * (skinned ? 7f : 1f);
            foreach (SkinnedMeshRenderer skin in new[] { box, lid }.OfType<SkinnedMeshRenderer>())
            {
                skin.bones = new[] { box.transform };
                skin.sharedMesh.bindposes =
                    new[] { Matrix4x4.TRS(skin == lid ? Vector3.right : Vector3.zero, Quaternion.identity, Vector3.one) };
                skin.sharedMesh.boneWeights = Enumerable.Repeat(new BoneWeight { weight0 = 1f }, skin.sharedMesh.vertexCount).ToArray();
            }
            return box.gameObject;
        }

        private static Renderer Skin(Mesh mesh)
        {
            var skin = new GameObject(mesh.name).AddComponent<SkinnedMeshRenderer>();
            skin.sharedMesh = mesh;
            return skin;
        }

        private static Renderer AddPhysics(Renderer renderer, Type physics)
        {
            if (renderer.gameObject.AddComponent(physics) is MeshCollider collider)
            {
                collider.sharedMesh = RendererMeshes.Get(renderer);
            }
            return renderer;
        }

        private static Mesh[] BakeThrough(string entry, Func<GameObject> read, BakeRecipe recipe = default)
        {
            ModelImporter model = StandIn.AddModel("Assets/Model.fbx", read);
            var root = (GameObject)PrefabUtility.InstantiatePrefab(AssetDatabase.LoadAssetAtPath<GameObject>(model.assetPath));
            List<Renderer> renderers = RendererMeshes.Under(new[] { root });
            Mesh[] sources = renderers.Select(RendererMeshes.Get).ToArray();
            if (entry == "import")
            {
                ImportBaking.Enable(model, recipe);
                model.SaveAndReimport();
                return sources;
            }
            IEnumerable<Object> targets = entry == "meshes"
                ? sources
                : entry == "selection" ? renderers : (IEnumerable<Object>)new[] { root };
            if (entry == "set-up" && !recipe.Equals(default(BakeRecipe)))
            {
                MeshAssetBaker.Bake(targets, recipe);
            }
            return (entry == "set-up" ? MeshAssetBaker.BakeWithProgress(targets, null) : MeshAssetBaker.Bake(targets, recipe)).Select(
                result => result.Mesh).ToArray();
        }
    }
}
