using System;
using System.Linq;
using System.Threading.Tasks;
using Inkhull;
using Inkhull.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

// The first release's manual had another style.
#pragma warning disable IDE0011, IDE0040

namespace Released
{
    /// <summary>Each paragraph that starts with a page's name is copied from that page of the first release. Never edit those.</summary>
    public class ProgramTests : Scene
    {
        private Mesh mesh;
        private GameObject gameObject;
        private Material material;

        [SetUp]
        public void PlaceACube()
        {
            StandIn.RestartEditor();
            mesh = Box(1);
            gameObject = Place(mesh).gameObject;
            gameObject.GetComponent<Renderer>().sharedMaterial = material = NewMaterial("Inkhull/Toon");
        }

        [Test]
        public void SyncTurnsOnTheStencilMask()
        {
            InkhullMaterials.Sync(material = NewMaterial("Inkhull/Outline"));
            Assert.IsFalse(material.GetShaderPassEnabled("SRPDefaultUnlit"));

            // character.md
            material.SetFloat("_OutlineStencil", 1);
            InkhullMaterials.Sync(material);

            Assert.IsTrue(material.GetShaderPassEnabled("SRPDefaultUnlit"));
        }

        [Test]
        public void RefreshFeedsANewFaceMaterial()
        {
            SkinnedMeshRenderer skin = Biped(material);
            gameObject = skin.transform.root.gameObject;
            gameObject.AddComponent<FaceShadowHead>();
            material = NewMaterial("Inkhull/Face");

            // character.md
            gameObject.GetComponentInChildren<Renderer>().sharedMaterial = material;
            gameObject.GetComponent<FaceShadowHead>().Refresh();

            var block = new MaterialPropertyBlock();
            skin.GetPropertyBlock(block);
            AssertClose(Vector3.forward, block.GetVector("_HeadForwardWS"));
        }

        [Test]
        public void AnAssetBakeKeepsPaintAndTheCheckNamesWhatIsLeftToDo()
        {
            Paint(mesh);

            // editor.md
            var recipe = new BakeRecipe { paint = PaintChoice.UseFreeTexCoord };
            foreach (BakedMesh result in MeshAssetBaker.Bake(new[] { gameObject }, recipe))
            {
                if (result.Error != null)
                    Debug.LogWarning(result, result.Source);
            }

            foreach (OutlineProblem problem in OutlineCheck.Run(new[] { gameObject }, BuildTarget.iOS))
                Debug.LogWarning($"{problem.Message} {problem.Fix}", problem.Subject);

            StringAssert.Contains("TEXCOORD3", TakeLogs());
            Assert.AreEqual(mesh.colors32, MeshOf(gameObject.GetComponent<Renderer>()).colors32);
            AssertBaked(MeshOf(gameObject.GetComponent<Renderer>()), BakeTarget.TexCoord3);
        }

        [Test]
        public void AModelIsBakedOnImport()
        {
            StandIn.AddModel("Assets/Characters/Aiko.fbx", () => Place(Box(1)).gameObject);

            // import.md
            var importer = (ModelImporter)AssetImporter.GetAtPath("Assets/Characters/Aiko.fbx");
            ImportBaking.Enable(importer, new BakeRecipe { paint = PaintChoice.UseFreeTexCoord });
            importer.SaveAndReimport();

            AssertBaked(Load<Mesh>(importer.assetPath));
        }

        [Test]
        public void LilToonIsSetUp()
        {
            gameObject.GetComponent<Renderer>().sharedMaterial = material = NewMaterial("Hidden/lilToonOutline");

            // other-shaders.md
            BakedMesh baked = MeshAssetBaker.Bake(new[] { gameObject }, new BakeRecipe { preset = OutlinePreset.LilToon })[0];
            if (baked.Error == null && MaterialPresets.FindUnbaked(material, baked.Settings).Count == 0)
                MaterialPresets.Apply(material, baked.Settings);

            AssertBaked(baked.Mesh);
            AssertValues("_OutlineVertexR2Width=2 _OutlineWidth=0.16", material);
        }

        [Test]
        public void AChunkIsBakedEachTimeItIsBuilt()
        {
            StandIn.Playing = true;
            Chunk chunk = new GameObject("Chunk", typeof(MeshFilter), typeof(MeshRenderer), typeof(OutlineSmoother)).AddComponent<Chunk>();
            foreach (int size in new[] { 1, 2 })
            {
                chunk.Build(mesh.vertices.Select(position => position * size).ToArray(), mesh.triangles);
                StandIn.Frame();
                AssertBaked(chunk.GetComponent<MeshFilter>().sharedMesh);
            }
        }

        [Test]
        public void AMeshIsBakedInPlaceAndToACopy()
        {
            // scripting.md
            OutlineBaker.Bake(mesh);                  // in place
            Mesh copy = OutlineBaker.BakeCopy(mesh);  // yours to destroy

            // scripting.md
            var offsets = new Vector3[mesh.vertexCount];
            int unbaked = OutlineBaker.Decode(mesh, default, offsets);

            Assert.AreEqual((0, false), (unbaked, copy == mesh));
            AssertBaked(mesh);
            AssertBaked(copy);
        }

        [Test]
        public void TheReportReadsAsTheManualShows()
        {
            // scripting.md
            var settings = new BakeSettings { target = BakeTarget.TexCoord3 };
            BakeReport report = OutlineBaker.Bake(mesh, settings);
            Debug.Log(report);  // Baked 24 vertices at 8 positions; tangents generated: 24.

            Assert.AreEqual("Baked 24 vertices at 8 positions; tangents generated: 24.", TakeLogs());
            AssertBaked(mesh, BakeTarget.TexCoord3);
        }

        [Test]
        public void SmoothColorsGivesUnitDiagonals()
        {
            mesh.tangents = mesh.normals.Select(normal => new Vector4(normal.z, normal.x, normal.y, 1)).ToArray();

            // scripting.md
            mesh.colors = OutlineBaker.SmoothColors(mesh.vertices, mesh.normals, mesh.tangents);

            // scripting.md
            Vector3[] positions = mesh.vertices, normals = mesh.normals;
            Vector4[] tangents = mesh.tangents;
            var colors = new Color[positions.Length];
            OutlineBaker.SmoothColors(positions, normals, tangents, colors);

            Assert.AreEqual(colors, mesh.colors);
            AssertBaked(mesh, length: 1);
        }

        [Test]
        public void ABackgroundBakeEndsOrIsCancelled([Values(false, true)] bool changed)
        {
            async Task Run()
            {
                // scripting.md
                try
                {
                    await OutlineBaker.BakeAsync(mesh);
                }
                catch (OperationCanceledException)
                {
                    // The mesh was changed or destroyed meanwhile. Nothing was written.
                }
            }
            using var thread = new Inkhull.Tests.MainThread();
            Task task = Run();
            if (changed)
            {
                mesh.vertices = mesh.vertices.Select(position => position * 2).ToArray();
            }
            thread.Finish(task);
            Assert.AreEqual(changed ? 0 : 24, mesh.colors32.Length);
        }

        private static void AssertBaked(Mesh cube, BakeTarget target = BakeTarget.Color, float length = 1.316f)
        {
            var offsets = new Vector3[24];
            OutlineBaker.Decode(cube, new BakeSettings { target = target }, offsets);
            Assert.Less(cube.vertices.Zip(offsets, (corner, offset) => Vector3.Distance(corner.normalized * length, offset)).Max(), 0.03f);
        }
    }

    // runtime.md
    [RequireComponent(typeof(MeshFilter), typeof(OutlineSmoother))]
    public class Chunk : MonoBehaviour
    {
        Mesh mesh;
        OutlineSmoother smoother;

        void Awake()
        {
            smoother = GetComponent<OutlineSmoother>();
            smoother.Mode = SmoothingMode.Procedural;
            GetComponent<MeshFilter>().sharedMesh = mesh = new Mesh();
        }

        public void Build(Vector3[] positions, int[] triangles)
        {
            mesh.Clear();
            mesh.vertices = positions;
            mesh.triangles = triangles;
            mesh.RecalculateNormals();
            smoother.Rebake();
        }

        void OnDestroy() => Destroy(mesh);
    }
}
