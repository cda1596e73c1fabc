using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Inkhull.Tests
{
    public class BlendShapeTests : TestMeshes
    {
        private static readonly Vector3[] OldTangentDeltas = Enumerable.Repeat(Vector3.up, 24).ToArray();

        [TestCase(BakeTarget.Tangent)]
        [TestCase(BakeTarget.Normal)]
        public void TheOutlineTurnsWithEachFrameOfAShape(BakeTarget target)
        {
            Mesh mesh = TurningCube();
            var settings = new BakeSettings { target = target };
            OutlineBaker.Bake(mesh, settings);

            for (int frame = 0; frame < 2; frame++)
            {
                Vector3[] deltas = Frame(mesh, 0, frame)[target == BakeTarget.Tangent ? 2 : 1];
                Vector3[] morphed = Offsets(mesh, settings).Zip(deltas, (rest, delta) => rest + delta).ToArray();
                AssertClose(mesh.vertices.Select(corner => Turn(frame) * corner.normalized), morphed, 1e-4f);
            }
        }

        [Test]
        public void NamesWeightsAndOtherDeltasAreKept()
        {
            Mesh mesh = TurningCube();
            Mesh copy = Keep(OutlineBaker.BakeCopy(mesh, ToTangent));

            Assert.AreEqual((2, "Turn", "Tiny"), (copy.blendShapeCount, copy.GetBlendShapeName(0), copy.GetBlendShapeName(1)));
            Assert.AreEqual((50f, 100f), (copy.GetBlendShapeFrameWeight(0, 0), copy.GetBlendShapeFrameWeight(0, 1)));
            foreach ((int shape, int frame) in new[] { (0, 0), (0, 1), (1, 0) })
            {
                CollectionAssert.AreEqual(Frame(mesh, shape, frame)[0], Frame(copy, shape, frame)[0]);
                CollectionAssert.AreEqual(Frame(mesh, shape, frame)[1], Frame(copy, shape, frame)[1]);
            }
            CollectionAssert.AreEqual(OldTangentDeltas, Frame(mesh, 0, 0)[2]);
        }

        [Test]
        public void AShapeThatMovesNothingLosesItsOldTangentDeltas()
        {
            Mesh mesh = Cube();
            mesh.AddBlendShapeFrame("Still", 100, new Vector3[24], null, OldTangentDeltas);
            OutlineBaker.Bake(mesh, ToTangent);
            CollectionAssert.AreEqual(new Vector3[24], Frame(mesh, 0, 0)[2]);
        }

        [Test]
        public void AColourBakeLeavesTheShapesAlone()
        {
            Mesh mesh = TurningCube();
            OutlineBaker.Bake(mesh);
            CollectionAssert.AreEqual(OldTangentDeltas, Frame(mesh, 0, 1)[2]);
        }

        [Test]
        public void CancellingPartWayWritesNothing()
        {
            Mesh mesh = TurningCube();
            Assert.Throws<OperationCanceledException>(
                () => ModelJob.Run(new[] { new ModelPart(mesh, ToTangent) }, null, progress => progress is < 0.5f or 1));
            Assert.IsEmpty(mesh.tangents);
            CollectionAssert.AreEqual(OldTangentDeltas, Frame(mesh, 0, 0)[2]);
        }

        private static Quaternion Turn(int frame) => Quaternion.AngleAxis(20 * (frame + 1), new Vector3(1, 2, 3));

        /// <summary>The position, normal and tangent deltas.</summary>
        private static Vector3[][] Frame(Mesh mesh, int shape, int frame)
        {
            Vector3[][] deltas = { new Vector3[24], new Vector3[24], new Vector3[24] };
            mesh.GetBlendShapeFrameVertices(shape, frame, deltas[0], deltas[1], deltas[2]);
            return deltas;
        }

        private Mesh TurningCube()
        {
            Mesh mesh = Cube();
            for (int frame = 0; frame < 2; frame++)
            {
                Vector3[] Turned(Vector3[] rest) => Array.ConvertAll(rest, v => Turn(frame) * v - v);
                mesh.AddBlendShapeFrame("Turn", 50 * (frame + 1), Turned(mesh.vertices), Turned(mesh.normals), OldTangentDeltas);
            }
            mesh.AddBlendShapeFrame("Tiny", 100, mesh.vertices.Select(p => p.y > 0 ? p * 2e-6f : Vector3.zero).ToArray(), null, null);
            return mesh;
        }
    }
}
