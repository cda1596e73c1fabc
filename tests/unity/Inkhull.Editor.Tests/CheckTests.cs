using System;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor.Tests
{
    internal sealed class CheckTests : StandInProject
    {
        [Test]
        public void ASoundSceneHasNoProblems()
        {
            PlayerSettings.stripUnusedMeshComponents = true;
            GameObjectUtility.SetStaticEditorFlags(Place(Baked(), Ours()).gameObject,
                StaticEditorFlags.BatchingStatic | StaticEditorFlags.ContributeGI);
            MeshAssetBaker.Bake(new[] { Place(Shapes.Cube(), Ours()) });
            Place(Shapes.PaintedCube(), Material("Standard"), null);
            Place(Shapes.Cube(), LilToon());
            Place(Shapes.Cube(), Ours()).gameObject.AddComponent<OutlineSmoother>();
            new GameObject("No mesh", typeof(MeshRenderer));
            AssertSound();
        }

        [Test]
        public void WhiteColoursWouldDistortLilToonButOnlyTearOurs()
        {
            Mesh white = Shapes.Cube();
            white.colors = Shapes.Each(_ => Color.white);
            MeshRenderer renderer = Place(white, Ours());
            Place(white, renderer.sharedMaterial);
            AssertProblem("tear at hard edges", "Bake Outline");
            MaterialPresets.Apply(renderer.sharedMaterial = LilToon(), default);
            StringAssert.Contains("be distorted", OutlineCheck.Run().First().Message);
        }

        [Test]
        public void AMeshWithNoHardEdgesNeedsNoBakeForOurShaders()
        {
            Place(Baked(new BakeSettings { target = BakeTarget.Normal }), Ours());
            AssertSound();
        }

        [Test]
        public void AnotherToolsDirectionsPassAndOrdinaryTangentsDoNot()
        {
            Mesh mesh = Shapes.Cube();
            Place(mesh, Material("HoyoToon/Genshin", ("_OutlineType", 2)));
            Shapes.PutDirectionsInTangents(mesh);
            AssertSound();
            mesh.tangents = Baked().tangents;
            AssertProblem("from the tangents", "be distorted");
        }

        [Test]
        public void AMaterialReadingAnotherChannel()
        {
            MeshAssetBaker.Bake(new[] { Place(Shapes.PaintedCube(), Ours()) }, new BakeRecipe { paint = PaintChoice.UseFreeTexCoord });
            AssertProblem("from the vertex colours", "into TEXCOORD3", "Set Up Materials");
        }

        [Test]
        public void ABakeThatTintsAGltfMaterial()
        {
            MeshRenderer renderer = Place(Shapes.Cube(), Gltf());
            Bake(renderer, new BakeRecipe { alwaysColors = true });
            AssertProblem("tint material", "Automatic Channel");
            Bake(renderer);
            AssertSound();
        }

        [Test]
        public void AChannelThatWouldBeStripped([Values(false, true)] bool onImport)
        {
            if (onImport)
            {
                ModelImporter model = AddModel("Assets/Aiko.fbx");
                ImportBaking.Enable(model);
                model.SaveAndReimport();
                Place(MeshesOf(model)[0], Material("Standard"));
            }
            else
            {
                MeshAssetBaker.Bake(new[] { Place(Shapes.Cube(), Material("Standard")) });
            }
            AssertSound();
            PlayerSettings.stripUnusedMeshComponents = true;
            AssertProblem("may strip the bake", "turn off Optimize Mesh Data");
        }

        [Test]
        public void ASetUpCharactersMeshWithItsLinesOffLosesNothingByStripping()
        {
            PlayerSettings.stripUnusedMeshComponents = true;
            CharacterSetup.Run(Place(Shapes.Cube(), Known("VRM/MToon")).gameObject, SetupKind.Toon);
            AssertSound();
        }

        [Test]
        public void ARunTimeBakeOfAnUnreadableMesh()
        {
            Mesh mesh = Shapes.Cube();
            mesh.UploadMeshData(true);
            Place(mesh, Ours()).gameObject.AddComponent<OutlineSmoother>();
            // The component reports this itself as well.
            StandIn.Logs.Clear();
            AssertProblem("Read/Write off", "Turn on Read/Write");
        }

        [Test]
        public void ARunTimeBakeOfABatchedMesh()
        {
            Batch(Place(Shapes.Cube(), Ours())).AddComponent<OutlineSmoother>();
            AssertProblem("merges its mesh", "Turn off Batching Static");
        }

        [Test]
        public void ObjectSpaceUnderBatchingOrSkinning()
        {
            MeshRenderer renderer =
                PlaceBaked(new BakeSettings { target = BakeTarget.TexCoord3, texCoordEncoding = TexCoordEncoding.ObjectSpace });
            AssertSound();
            Batch(renderer);
            AssertProblem("static batching", "tangent space");
            var skinned = new GameObject().AddComponent<SkinnedMeshRenderer>();
            (skinned.sharedMesh, skinned.sharedMaterial) = (RendererMeshes.Get(renderer), renderer.sharedMaterial);
            StringAssert.Contains("the bones", OutlineCheck.Run().Last().Message);
        }

        [Test]
        public void AWidthInObjectUnitsUnderBatching()
        {
            MeshRenderer renderer = PlaceBaked(default);
            renderer.sharedMaterial.SetFloat("_OutlineWidthMode", 0);
            Batch(renderer);
            AssertSound();
            renderer.transform.localScale = Vector3.one * 3f;
            AssertProblem("object units", "world units or pixels");
        }

        [Test]
        public void ALightmapChannel()
        {
            GameObjectUtility.SetStaticEditorFlags(PlaceBaked(new BakeSettings { target = BakeTarget.TexCoord1 }).gameObject,
                StaticEditorFlags.ContributeGI);
            AssertProblem("TEXCOORD1", "lightmap");
        }

        [Test]
        public void ANormalMapOnBakedTangents()
        {
            Material material = Material("HoyoToon/Genshin", ("_OutlineType", 2), ("_BumpMap", 0));
            Place(Baked(new BakeSettings { target = BakeTarget.Tangent }), material);
            AssertSound();
            material.SetTexture("_BumpMap", new Texture());
            AssertProblem("normal map");
        }

        [Test]
        public void ANormalMapThatThePresetSwitchedOffIsNoProblem()
        {
            var tangent = new BakeSettings { target = BakeTarget.Tangent };
            Material material = Place(Baked(tangent), Known(ShaderNames.Toon)).sharedMaterial;
            material.SetTexture("_BumpMap", new Texture());
            MaterialPresets.Apply(material, tangent);
            AssertSound();
        }

        [Test]
        public void MeshCompression()
        {
            MeshUtility.SetMeshCompression(RendererMeshes.Get(PlaceBaked(default)), ModelImporterMeshCompression.High);
            AssertProblem("Mesh Compression", "Off");
        }

        [Test]
        public void HalfFloatsFromVertexCompressionKeepTheBake()
        {
            static float Half(float value) => BitConverter.Int32BitsToSingle((BitConverter.SingleToInt32Bits(value) + 0x1000) & ~0x1fff);
            var settings = new BakeSettings { target = BakeTarget.TexCoord3 };
            Mesh mesh = Shapes.Cube();
            Quaternion turn = Quaternion.AngleAxis(37f, new Vector3(1, 2, 3).normalized);
            (mesh.vertices, mesh.normals) = (Array.ConvertAll(mesh.vertices, p => turn * p), Array.ConvertAll(mesh.normals, n => turn * n));
            OutlineBaker.Bake(mesh, settings);
            Vector3[] exact = ChannelProbe.Decode(mesh, settings);
            var uvs = new System.Collections.Generic.List<Vector3>();
            mesh.GetUVs(3, uvs);
            mesh.SetUVs(3, uvs.Select(v => new Vector3(Half(v.x), Half(v.y), Half(v.z))).ToArray());
            mesh.normals = Array.ConvertAll(mesh.normals, v => new Vector3(Half(v.x), Half(v.y), Half(v.z)));
            mesh.tangents = Array.ConvertAll(mesh.tangents, v => new Vector4(Half(v.x), Half(v.y), Half(v.z), v.w));
            Assert.That(ChannelProbe.Decode(mesh, settings).Zip(exact, (a, b) => (a - b).magnitude).Max(),
                Is.InRange(1e-6f, 0.003f));
        }

        [Test]
        public void AnExtraMaterialOnSeveralSubmeshes()
        {
            Mesh mesh = Shapes.Split(Shapes.Cube(), 18);
            MeshRenderer renderer = Place(mesh, Material("Standard"), Material("Standard"), Ours());
            MeshAssetBaker.Bake(new[] { renderer });
            AssertProblem("Only the last of the 2 submeshes", "Add Outline Only");
            MeshAssetBaker.BakeWithProgress(new[] { renderer }, null, _ => new[] { new[] { 0, 1 } });
            AssertSound();
        }

        [Test]
        public void ZeroAlphaEverywhere()
        {
            Mesh mesh = Shapes.Cube();
            mesh.colors = Enumerable.Repeat(new Color(1, 1, 1, 0), 24).ToArray();
            MeshRenderer renderer = Place(mesh, Ours());
            OutlineBaker.Bake(mesh);
            mesh.colors = Array.ConvertAll(mesh.colors, color => new Color(color.r, color.g, color.b, 0));
            AssertProblem("alpha 0 everywhere", "Bake Outline");
            MeshAssetBaker.Bake(new[] { renderer });
            AssertSound();
        }

        [Test]
        public void AnAssetOlderThanItsSource([Values("shape", "uv", "skin", "morph")] string change)
        {
            Mesh source = StandIn.AddAsset("Assets/Cube.asset", Shapes.Cube());
            MeshAssetBaker.Bake(new[] { Place(source, Ours()) });
            AssertSound();
            Action edit = change switch
            {
                "shape" => () => source.vertices = Array.ConvertAll(source.vertices, position => position * 2f),
                "uv" => () => source.uv = Shapes.Each(_ => Vector2.zero),
                "skin" => () => source.boneWeights = Shapes.Each(_ => new BoneWeight { weight0 = 1f }),
                _ => () => source.AddBlendShapeFrame("Smile", 100f, source.normals, null, null),
            };
            edit();
            AssertProblem("out of date", "Assets/Cube.asset");
        }

        [Test]
        public void ABakeOnAProBuilderObject()
        {
            MeshAssetBaker.Bake(new[] { Place(Shapes.Cube(), Ours()).gameObject.AddComponent<ProBuilderMesh>() });
            AssertProblem("ProBuilder puts its own mesh back");
        }

        [Test]
        public void OurComponentOnAVRChatAvatar()
        {
            Place(Shapes.Cube(), Ours()).gameObject.AddComponent<OutlineSmoother>().transform
                .SetParent(new GameObject().AddComponent<VRCAvatarDescriptor>().transform);
            AssertProblem("VRChat refuses", "Prepare for VRChat");
        }

        private static MeshRenderer PlaceBaked(BakeSettings settings)
        {
            Material material = Ours();
            MaterialPresets.Apply(material, settings);
            return Place(Baked(settings), material);
        }

        private static GameObject Batch(Renderer renderer)
        {
            GameObjectUtility.SetStaticEditorFlags(renderer.gameObject, StaticEditorFlags.BatchingStatic);
            return renderer.gameObject;
        }

        private static void AssertSound() => CollectionAssert.IsEmpty(OutlineCheck.Run());

        private static void AssertProblem(params string[] parts) => Shapes.AssertContains(OutlineCheck.Run().Single().ToString(), parts);
    }
}
