using System.Collections.Generic;
using System.IO;
using System.Linq;
using Inkhull;
using Inkhull.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Released
{
    public class StoredTests : StoredProject
    {
        [Test]
        public void OpeningChangesNoMeshOrMaterialAndTheCheckFindsNothing()
        {
            foreach (StoredItem item in Objects.Select(Item))
            {
                Renderer renderer = Find(item.path);
                AssertClose(StoredItem.Values<Vector3>(Item(item.mesh).offsets), Offsets(MeshOf(renderer), item.settings), 1e-6f);
                AssertMaterialsAsStored(renderer);
                Assert.IsEmpty(OutlineCheck.Run(new[] { renderer.gameObject }, BuildTarget.StandaloneWindows64)
                    .Select(problem => problem.Message).ToList(), item.path);
            }
        }

        [Test]
        public void AScriptTakesTheBakeForABakeEvenWithoutItsRecord() => ForEach(Objects, name =>
        {
            Mesh copy = Object.Instantiate(MeshOf(Find(name)));
            byte[] mask = Mask(copy);
            BakeSettings settings = Item(name).settings;
            settings.alpha = AlphaSource.Keep;
            OutlineBaker.Bake(copy, settings);
            Assert.AreEqual(mask, Mask(copy));
            // That one has every face twice.
            if (name != "OutlineOnly")
            {
                AssertClose(Fresh(name, GeometryMode.Remove), Offsets(copy, settings));
            }
        });

        [Test]
        public void BakingAgainUpdatesTheAssetAndKeepsItsMask() => ForEach(Objects, name =>
        {
            Renderer renderer = Find(name);
            Mesh asset = MeshOf(renderer);
            (byte[] mask, int submeshes, int shapes) = (Mask(asset), asset.subMeshCount, asset.blendShapeCount);
            var recipe = new BakeRecipe { settings = Item(name).settings, alwaysColors = true };
            recipe.settings.alpha = AlphaSource.Keep;
            // The first release did not record this consent.
            recipe.paint = name == "PaintReplaced" ? PaintChoice.Replace : PaintChoice.Ask;

            BakedMesh result = MeshAssetBaker.Bake(new[] { renderer }, recipe).Single();
            Assert.AreEqual((null as string, asset, submeshes, shapes),
                (result.Error, result.Mesh, asset.subMeshCount, asset.blendShapeCount));
            Assert.AreEqual(mask, Mask(asset).Take(mask.Length).ToArray());
            Assert.Greater(result.Report.RimTriangles, 0);
            AssertClose(Fresh(name, GeometryMode.Add), Offsets(asset, result.Settings));
            AssertMaterialsAsStored(renderer);
        });

        [Test]
        public void ANewExportReachesTheAssetInItsChannel() => ForEach(Objects.Where(name => name != "SceneMesh"), name =>
        {
            Mesh source = Source(name), asset = MeshOf(Find(name));
            byte[] mask = Mask(asset);
            Enlarge(AssetDatabase.GetAssetPath(source));
            Assert.AreEqual(source.vertices, asset.vertices.Take(source.vertexCount).ToArray());
            Assert.AreEqual(mask, Mask(asset).Take(mask.Length).ToArray());
            AssertClose(Fresh(name, GeometryMode.Add), Offsets(asset, Item(name).settings));
            Assert.AreEqual(name == "PaintReplaced", TakeLogs() != "");
        });

        [Test]
        public void RestoreBringsBackEverySourceAndTheOtherShadersSettings()
        {
            Assert.AreEqual(Objects.Length, MeshAssetBaker.Restore(Objects.Select(Find)));
            Assert.AreEqual(Objects.Select(Source).ToArray(), Objects.Select(Find).Select(MeshOf).ToArray());
            AssertValues("_OutlineVertexR2Width=0 _OutlineWidth=0.08", Find("LilToon").sharedMaterial);
            AssertValues("_OutlineUseVertexColorNormals=0 _LineWidth=1", Find("Poiyomi").sharedMaterial);
            Assert.AreEqual(2, Find("OutlineOnly").sharedMaterials.Length);
        }

        [TestCase("LilToon", "_OutlineWidth=0.16"), TestCase("Poiyomi", "_LineWidth=2 _OutlineVertexColorMask=4")]
        public void APresetDoesNotDoubleTheWidthAgain(string name, string values)
        {
            MaterialPresets.Apply(Find(name).sharedMaterial, Item(name).settings);
            AssertValues(values, Find(name).sharedMaterial);
        }

        [TestCase("Toon", "Set Up Toon Character"), TestCase("OutlineOnly", "Add Outline Only")]
        public void SettingUpAgainKeepsTheMaterialsAndTheirEdits(string name, string command)
        {
            Renderer skin = Find(name);
            int assets = AssetDatabase.FindAssets("t:Material").Length;
            StandIn.ChooseMenu($"GameObject/Inkhull/{command}", skin.transform.root.gameObject);
            StringAssert.Contains("Inkhull set up", TakeLogs());
            Assert.AreEqual((Load<Mesh>(Item(name).mesh), assets), (MeshOf(skin), AssetDatabase.FindAssets("t:Material").Length));
            AssertClose(Fresh(name, GeometryMode.Add), Offsets(MeshOf(skin), default));
            AssertMaterialsAsStored(skin);
        }

        [Test]
        public void ASecondInstanceGetsTheMaterialsThatWereMadeForTheFirst()
        {
            SkinnedMeshRenderer skin = Biped(Load<Material>("Assets/Toon Body.mat"), Load<Material>("Assets/Toon Face.mat"));
            skin.sharedMesh = Source("Toon");
            StandIn.ChooseMenu("GameObject/Inkhull/Set Up Toon Character", skin.transform.root.gameObject);
            StringAssert.Contains("Inkhull set up", TakeLogs());
            Assert.AreEqual(Find("Toon").sharedMaterials, skin.sharedMaterials);
            Assert.AreEqual(MeshOf(Find("Toon")), skin.sharedMesh);
            AssertMaterialsAsStored(Find("Toon"));
        }

        [TestCase("Cast/Rule_toon", BakeMethod.Angle, BakeTarget.TexCoord6, TexCoordEncoding.ObjectSpace)]
        [TestCase("Cast/Rule", BakeMethod.Even, BakeTarget.Color, TexCoordEncoding.TangentSpace)]
        [TestCase("On", BakeMethod.Sum, BakeTarget.TexCoord7, TexCoordEncoding.TangentSpace)]
        public void RulesAndTogglesBakeAsTheySay(string model, BakeMethod method, BakeTarget target, TexCoordEncoding encoding)
        {
            var settings = new BakeSettings { method = method, target = target, texCoordEncoding = encoding, geometry = GeometryMode.Add };
            Mesh expected = OutlineBaker.BakeCopy(Object.Instantiate(Source("SceneMesh")), settings);
            AssertClose(Offsets(expected, settings), Offsets(Load<Mesh>($"Assets/{model}.fbx"), settings));
            Assert.IsEmpty(Load<Mesh>("Assets/Cast/Off.fbx").colors32);
        }

        [Test]
        public void TheMenuBakesWithTheWindowsRecipe()
        {
            Renderer renderer = Place(Load<Mesh>("Assets/Cast/Off.fbx"));
            StandIn.ChooseMenu("CONTEXT/MeshFilter/Bake Outline", renderer.GetComponent<MeshFilter>());
            var settings = new BakeSettings { target = BakeTarget.TexCoord6, texCoordEncoding = TexCoordEncoding.ObjectSpace };
            AssertClose(Offsets(Load<Mesh>("Assets/Cast/Rule_toon.fbx"), settings), Offsets(MeshOf(renderer), settings));
        }

        [Test]
        public void AFaceMapGivesBackItsMasks([Values("Grey16", "Grey8", "Rgba16", "Rgba8")] string format)
        {
            StandIn.ChooseMenu("Tools/Inkhull/Face Map");
            EditorWindow window = StandIn.Live<EditorWindow>().Single();
            StandIn.Gui(window, ("Or open a map", Load<Texture2D>($"Assets/{format}.png")));
            StandIn.PanelAnswers.Enqueue(Path.Combine(StandIn.ProjectFolder, Folder));
            StandIn.Gui(window, ("Export Masks...", true));
            // The masks for 0, 90 and 180 degrees were lit from columns 8, 32 and 56.
            foreach ((int number, int firstLit) in new[] { (3, 20), (5, 32), (7, 44) })
            {
                var mask = new Texture2D(2, 2);
                mask.LoadImage(File.ReadAllBytes(Path.Combine(StandIn.ProjectFolder, Folder, $"{number}.png")));
                Assert.AreEqual(firstLit * 16, mask.GetPixels32().Count(texel => texel.r < 128));
            }
        }

        // Opening the project once for each would take too long.
        private static void ForEach(IEnumerable<string> names, System.Action<string> test)
        {
            foreach (string name in names)
            {
                Assert.DoesNotThrow(() => test(name), name);
            }
        }

        private static Mesh Source(string name) =>
            Load<Mesh>(name == "SceneMesh" ? "Assets/Inkhull/SceneMesh Source.asset" : $"Assets/{name}.fbx");

        private static byte[] Mask(Mesh mesh) => mesh.colors32.Select(color => color.a).ToArray();

        private static Vector3[] Offsets(Mesh mesh, BakeSettings settings)
        {
            var offsets = new Vector3[mesh.vertexCount];
            Assert.AreEqual(0, OutlineBaker.Decode(mesh, settings, offsets));
            return offsets;
        }

        private static Vector3[] Fresh(string name, GeometryMode geometry)
        {
            BakeSettings settings = Item(name).settings;
            (settings.geometry, settings.replace) = (geometry, true);
            return Offsets(OutlineBaker.BakeCopy(Source(name), settings), settings);
        }

        private static void AssertClose(Vector3[] expected, Vector3[] actual, float tolerance = 0.02f)
        {
            Assert.AreEqual(expected.Length, actual.Length);
            Assert.Less(expected.Zip(actual, Vector3.Distance).Max(), tolerance);
        }

        private static void AssertMaterialsAsStored(Renderer renderer)
        {
            Assert.AreEqual(Item(renderer.name).materials, renderer.sharedMaterials.Select(AssetDatabase.GetAssetPath).ToList());
            foreach (Material material in renderer.sharedMaterials)
            {
                StoredItem item = Item(AssetDatabase.GetAssetPath(material));
                Material stored = item.ToMaterial(text => text);
                Assert.AreEqual((stored.shader.name, stored.renderQueue), (material.shader.name, material.renderQueue));
                foreach ((string name, string value) in StoredItem.Pairs(item.numbers).Concat(StoredItem.Pairs(item.textures)))
                {
                    object Of(Material it) =>
                        value.StartsWith("Assets") ? it.GetTexture(name) : value.Contains(' ') ? it.GetVector(name) : it.GetFloat(name);
                    Assert.IsTrue(material.HasProperty(name), $"{item.path} lost {name}");
                    Assert.AreEqual(Of(stored), Of(material), $"{item.path}: {name}");
                }
            }
        }
    }
}
