using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Inkhull.Tests
{
    public class BackgroundTests : StandInTest
    {
        [SetUp]
        public void Play() => StandIn.Playing = true;

        [Test]
        public void InstancesShareOneBackgroundBake(
            [Values(RuntimePlatform.LinuxEditor, RuntimePlatform.WebGLPlayer)] RuntimePlatform platform)
        {
            using var mainThread = new MainThread();
            StandIn.RunOn(platform);
            Mesh source = Cube();
            OutlineSmoother first = Smoother(source, inBackground: true), second = Smoother(source, inBackground: true);
            Assert.AreEqual((source, true, 1), (Shown(second), second.IsPending, mainThread.Operations));

            Object.DestroyImmediate(first.gameObject);
            mainThread.Drain();
            AssertBakedCube(Shown(second));
            Assert.AreEqual((false, 0, 2), (second.IsPending, source.colors.Length, LiveMeshes));
        }

        [Test]
        public void AResultWhoseObjectIsGoneIsDropped([Values(SmoothingMode.SharedMesh, SmoothingMode.Procedural)] SmoothingMode mode)
        {
            using var mainThread = new MainThread();
            Mesh mesh = Cube();
            OutlineSmoother smoother = Smoother(mesh, mode, inBackground: true);
            smoother.Rebake();
            Object.DestroyImmediate(smoother.gameObject);
            mainThread.Drain();
            Assert.AreEqual((0, 1), (mesh.colors.Length, LiveMeshes));
        }

        [TestCase("vertices")]
        [TestCase("mesh")]
        [TestCase("settings")]
        public void AStaleResultIsDroppedAndTheBakeRunsAgain(string change)
        {
            using var mainThread = new MainThread();
            Mesh mesh = Cube();
            OutlineSmoother smoother = Smoother(mesh, SmoothingMode.Procedural, inBackground: true);
            smoother.Rebake();
            if (change == "vertices")
            {
                mesh.vertices = mesh.vertices.Select(position => position * 1.001f).ToArray();
            }
            else if (change == "mesh")
            {
                new MeshSlot(smoother).Assign(Cube());
            }
            else
            {
                smoother.Settings = new BakeSettings { target = BakeTarget.TexCoord3 };
            }
            mainThread.Drain();
            Assert.AreEqual((0, true), (mesh.colors.Length, smoother.IsPending));

            StandIn.Frame();
            mainThread.Drain();
            AssertBakedCube(Shown(smoother), smoother.Settings);
        }

        [Test]
        public void AMeshThatChangesInEveryFrameIsBakedAtOnceUntilItRests(
            [Values(SmoothingMode.SharedMesh, SmoothingMode.Procedural)] SmoothingMode mode)
        {
            using var mainThread = new MainThread();
            Mesh mesh = Cube();
            OutlineSmoother smoother = Smoother(mesh, mode, inBackground: true);
            bool Step()
            {
                mesh.vertices = mesh.vertices.Select(position => position * 1.001f).ToArray();
                mainThread.Drain();
                if (mode == SmoothingMode.Procedural)
                {
                    smoother.Rebake();
                }
                StandIn.Frame();
                return smoother.IsPending;
            }
            bool[] pending = Enumerable.Range(0, 6).Select(_ => Step()).ToArray();
            Assert.AreEqual((true, false, false), (pending[0], pending[4], pending[5]));
            AssertBakedCube(Shown(smoother));

            StandIn.Frame();
            StandIn.Frame();
            Assert.IsTrue(Step());
            mainThread.Drain();
        }

        [Test]
        public void QuittingOrReloadingFreesABakeInFlight([Values(false, true)] bool quit)
        {
            using var mainThread = new MainThread();
            int before = StandIn.LiveAllocations;
            Mesh mesh = Cube();
            var task = OutlineBaker.BakeAsync(mesh);
            Assert.That(StandIn.LiveAllocations, Is.GreaterThan(before));

            if (quit)
            {
                StandIn.Quit();
            }
            else
            {
                StandIn.BeginAssemblyReload();
            }
            Assert.AreEqual(before, StandIn.LiveAllocations);
            mainThread.RunUntil(() => task.IsCompleted);
            Assert.IsTrue(task.IsCanceled);
        }

        [Test]
        public void AResultThatNeverArrivesDoesNotHoldUpLaterBakes()
        {
            OutlineSmoother smoother = Smoother(Cube(), SmoothingMode.Procedural, inBackground: true);
            using (new MainThread())
            {
                smoother.Rebake();
            }
            StandIn.Quit();
            smoother.enabled = false;

            using var mainThread = new MainThread();
            smoother.enabled = true;
            mainThread.Drain();
            AssertBakedCube(Shown(smoother));
        }
    }
}
