using NUnit.Framework;
using UnityEngine;

namespace Inkhull.Tests
{
    public class RefusalTests : StandInTest
    {
        [Test]
        public void AnUnreadableMeshIsRefusedInAPlayerWithTheFix()
        {
            Mesh mesh = Cube();
            mesh.UploadMeshData(true);
            StandIn.InPlayerLoop = true;

            StringAssert.Contains("'Cube' is not readable. Turn on Read/Write",
                Assert.Throws<InkhullException>(() => OutlineBaker.Bake(mesh)).Message);
            Assert.Throws<InkhullException>(() => OutlineBaker.BakeCopy(mesh));
            Assert.AreEqual(1, LiveMeshes);
        }

        [Test]
        public void TheEditorMayBakeAnUnreadableMesh()
        {
            Mesh mesh = Cube();
            mesh.UploadMeshData(true);
            AssertBakedCube(OutlineBaker.BakeCopy(mesh));
        }

        [Test]
        public void ABadIndexLeavesNoChangeAndNoCopy()
        {
            Mesh mesh = Cube();
            mesh.triangles = new[] { 0, 1, 99 };
            string message = Assert.Throws<InkhullException>(() => OutlineBaker.Bake(mesh)).Message;
            Assert.Throws<InkhullException>(() => OutlineBaker.BakeCopy(mesh));

            StringAssert.IsMatch("^Mesh 'Cube' cannot be baked: .*99", message);
            Assert.AreEqual((0, 0, 1), (mesh.colors.Length, mesh.tangents.Length, LiveMeshes));
        }

        [Test]
        public void ShapesThatCouldNotBeAddedAgainAreNotCleared()
        {
            Mesh mesh = Cube();
            foreach (string name in new[] { "Blink", "Smile", "Other" })
            {
                mesh.AddBlendShapeFrame(name, 100, mesh.normals, null, null);
            }
            StandIn.RenameBlendShape(mesh, 2, "Blink");

            StringAssert.Contains("'Blink'", Assert.Throws<InkhullException>(() => OutlineBaker.Bake(mesh, ToTangent)).Message);
            Assert.AreEqual((3, 0), (mesh.blendShapeCount, mesh.tangents.Length));
        }

        [Test]
        public void TheComponentRefusesWhatWouldFailInABuildAndSaysSoOnce([Values(false, true)] bool playing)
        {
            StandIn.Playing = playing;
            Mesh mesh = Cube();
            mesh.UploadMeshData(true);
            OutlineSmoother first = Smoother(mesh), second = Smoother(mesh);
            StandIn.Frame();

            AssertLoggedOnce("Read/Write");
            StringAssert.Contains("Read/Write", second.Error);
            StandIn.Render(() => Assert.AreSame(mesh, Shown(first)));
        }

        [Test]
        public void TheComponentRefusesPaintUntilItMayReplaceIt(
            [Values(SmoothingMode.SharedMesh, SmoothingMode.Procedural)] SmoothingMode mode, [Values(false, true)] bool inBackground)
        {
            StandIn.Playing = true;
            using var mainThread = new MainThread();
            Mesh mesh = Painted(Cube());
            Color32[] paint = mesh.colors32;
            OutlineSmoother smoother = Smoother(mesh, mode, inBackground);
            if (mode == SmoothingMode.Procedural)
            {
                smoother.Rebake();
            }
            mainThread.RunUntil(() => smoother.Error != null);
            AssertLoggedOnce("vertex colours are painted");
            CollectionAssert.AreEqual(paint, Shown(smoother).colors32);

            (smoother.InBackground, smoother.Settings) = (false, new BakeSettings { replace = true });
            smoother.Rebake();
            AssertBakedCube(Shown(smoother));
        }

        [Test]
        public void TheComponentRefusesAStaticBatch()
        {
            StandIn.Playing = true;
            MeshFilter filter = Filter(Cube());
            StandIn.BatchStatically(filter.GetComponent<Renderer>());
            filter.gameObject.AddComponent<OutlineSmoother>();
            StandIn.Frame();

            AssertLoggedOnce("Static batching");
            Assert.AreEqual(1, LiveMeshes);
        }

        [Test]
        public void TheProceduralModeNeverChangesAnAsset()
        {
            Mesh asset = Cube();
            StandIn.MakeAsset(asset);
            Smoother(asset, SmoothingMode.Procedural).Rebake();

            AssertLoggedOnce("is an asset");
            Assert.IsEmpty(asset.colors);
        }

        [Test]
        public void AFailureInEveryFrameIsLoggedOnceAndClearsWhenFixed()
        {
            StandIn.Playing = true;
            Mesh mesh = Cube();
            mesh.triangles = new[] { 0, 1, 99 };
            OutlineSmoother smoother = Smoother(mesh, SmoothingMode.Procedural);
            smoother.EveryFrame = true;
            for (int frame = 0; frame < 3; frame++)
            {
                StandIn.Frame();
            }
            AssertLoggedOnce("cannot be baked");

            FillWithCube(mesh);
            StandIn.Frame();
            Assert.IsNull(smoother.Error);
            AssertBakedCube(mesh);
        }
    }
}
