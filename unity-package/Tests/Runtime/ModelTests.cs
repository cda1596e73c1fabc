using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Inkhull.Tests
{
    public class ModelTests : TestMeshes
    {
        // Takes a sheet's edge at x = 0 to the edge at x = 1 of another, and folds it back by a right angle.
        private static readonly Matrix4x4 Wall = Matrix4x4.TRS(Vector3.right, Quaternion.AngleAxis(90, Vector3.up), Vector3.one);

        [Test]
        public void BordersThatMeetShareTheirOffsetsUnlessAMeshIsBakedAlone([Values(true, false)] bool placed)
        {
            ModelPart front = new ModelPart(Sheet()), side = new ModelPart(Sheet()) { ToModel = placed ? Wall : (Matrix4x4?)null };
            OutlineBaker.BakeModel(new[] { front, side });

            Assert.AreEqual(placed, Gap(front.Mesh, side.Mesh) < 0.05f);
            Assert.AreEqual(placed, front.Report.RimTriangles < OutlineBaker.Bake(Sheet(), WithGeometry).RimTriangles);
            Assert.AreEqual(front.Mesh.vertexCount, front.Report.Vertices);
        }

        [Test]
        public void ObjectsFarFromTheOriginStillMeet()
        {
            MeshFilter front = Filter(Sheet()), side = Filter(Sheet());
            side.transform.SetParent(front.transform, false);
            (side.transform.localPosition, side.transform.localRotation) = (Vector3.right, Quaternion.AngleAxis(90, Vector3.up));
            (front.transform.localPosition, front.transform.localRotation) = (Vector3.one * 3e5f, Quaternion.AngleAxis(31, Vector3.one));
            side.gameObject.SetActive(false);

            Assert.AreEqual(2, OutlineBaker.BakeModel(front.gameObject).Count);
            Assert.That(Gap(front.sharedMesh, side.sharedMesh), Is.LessThan(0.05f));
        }

        [Test]
        public void SkinsAndWhatHangsOnTheirBonesMeetWhateverThePose([Values(true, false)] bool skinned)
        {
            SkinnedMeshRenderer body = Skin(Sheet());
            Transform hips = Child(body.transform), head = Child(hips);
            head.localPosition = new Vector3(0.3f, 2, 0);
            (body.bones, body.sharedMesh.bindposes) = (new[] { head, hips }, new[] { head.worldToLocalMatrix, hips.worldToLocalMatrix });

            Mesh face = Sheet();
            Renderer other = skinned ? Skin(face) : Filter(face).GetComponent<Renderer>();
            if (other is SkinnedMeshRenderer skin)
            {
                (skin.bones, face.bindposes) = (new[] { head }, new[] { head.worldToLocalMatrix * Wall });
            }
            else
            {
                (other.transform.position, other.transform.rotation) = (Vector3.right, Quaternion.AngleAxis(90, Vector3.up));
            }
            other.transform.SetParent(skinned ? body.transform : head, true);

            (head.localRotation, hips.localPosition) = (Quaternion.AngleAxis(50, Vector3.right), Vector3.down);
            OutlineBaker.BakeModel(ModelPart.Of(new[] { other, body }));
            Assert.That(Gap(body.sharedMesh, face), Is.LessThan(0.05f));
        }

        [Test]
        public void AMeshPlacedTwiceOrAtACoarseLevelOfDetailIsBakedAlone()
        {
            Mesh twice = Sheet();
            Renderer[] renderers =
                new[] { twice, twice, Sheet(), Sheet(), null }.Select(mesh => Filter(mesh).GetComponent<Renderer>()).ToArray();
            renderers[3].transform.SetParent(renderers[2].transform);
            renderers[2].gameObject.AddComponent<LODGroup>()
                .SetLODs(new[] { new LOD(0.5f, new[] { renderers[2] }), new LOD(0.1f, new[] { renderers[3] }) });
            CollectionAssert.AreEqual(new[] { false, true, false }, ModelPart.Of(renderers).Select(part => part.ToModel.HasValue));
        }

        [Test]
        public void NoRimGoesWhereThereIsNoLine()
        {
            ModelPart[] parts =
            {
                new ModelPart(Sheet()),
                new ModelPart(Sheet()) { SubmeshesWithoutLine = new[] { 0 } },
                new ModelPart(Sheet()) { WidthMask = new float[9] },
                new ModelPart(Sheet(), new BakeSettings { geometry = GeometryMode.Keep }),
            };
            Array.ForEach(parts, part => part.ToModel = null);
            OutlineBaker.BakeModel(parts);
            CollectionAssert.AreEqual(new[] { true, false, false, false }, parts.Select(part => part.Mesh.vertexCount > 9));
        }

        [Test]
        public void APartWithAWidthMaskCanBeBakedAgain()
        {
            ModelPart[] parts = { new ModelPart(Sheet()) { WidthMask = new float[] { 1, 1, 1, 0, 0, 0, 0, 0, 0 } } };
            OutlineBaker.BakeModel(parts);
            int[] first = parts[0].Mesh.triangles;
            OutlineBaker.BakeModel(parts);
            Assert.That(parts[0].Report.RimTriangles, Is.GreaterThan(0));
            CollectionAssert.AreEqual(first, parts[0].Mesh.triangles);
        }

        [Test]
        public void VerticesGainedSinceTheLastBakeGetALineWithGeometryToo()
        {
            Mesh mesh = Sheet();
            OutlineBaker.Bake(mesh);
            int[] faces = mesh.triangles;
            mesh.vertices = mesh.vertices.Concat(mesh.vertices.Select(position => position + Vector3.one * 9)).ToArray();
            mesh.triangles = faces.Concat(faces.Select(vertex => vertex + 9)).ToArray();
            OutlineBaker.Bake(mesh, WithGeometry);
            Assert.That(mesh.vertexCount, Is.GreaterThan(18));
            CollectionAssert.AreEqual(new[] { 1f }, mesh.colors.Select(color => color.a).Distinct());
        }

        [Test]
        public void OneBadPartLeavesThemAllUnchangedAndIsNamed()
        {
            List<ModelPart> parts = GoodAndBad();
            string message = Assert.Throws<InkhullException>(() => OutlineBaker.BakeModel(parts)).Message;
            StringAssert.IsMatch("^Mesh 'Cube' cannot be baked: lineless: there is no submesh 7", message);
            Assert.AreEqual((9, 0), (parts[1].Mesh.vertexCount, parts[1].Mesh.colors.Length));
        }

        [Test]
        public void TheEditorsBakeGoesOnWithoutTheBadPartAndCanBeCancelled()
        {
            List<ModelPart> parts = GoodAndBad();
            var errors = new Dictionary<ModelPart, string>();
            void Skip(ModelPart part, InkhullException error) => errors[part] = error.Message;
            Assert.Throws<OperationCanceledException>(() => ModelJob.Run(parts, Skip, _ => false));
            Assert.AreEqual(9, parts[1].Mesh.vertexCount);

            ModelJob.Run(parts, Skip);
            Assert.AreSame(parts[0], errors.Keys.Single());
            StringAssert.StartsWith("Mesh 'Cube' cannot be baked", errors[parts[0]]);
            Assert.IsEmpty(parts[0].Mesh.colors);
            Assert.That(parts[1].Report.RimTriangles, Is.GreaterThan(0));
        }

        [Test]
        public void BadArgumentsAreRefusedAndEmptyOnesAreNoError()
        {
            Mesh mesh = Sheet();
            Assert.Throws<ArgumentException>(() => OutlineBaker.BakeModel(new[] { new ModelPart(mesh), new ModelPart(mesh) }));
            Assert.Throws<ArgumentException>(() => OutlineBaker.BakeModel(new[] { new ModelPart(mesh) { WidthMask = new float[2] } }));
            Assert.Throws<ArgumentNullException>(() => OutlineBaker.BakeModel(new[] { new ModelPart(mesh), new ModelPart(null) }));
            Assert.IsEmpty(mesh.colors);

            Assert.IsEmpty(OutlineBaker.BakeModel(Keep(new GameObject())));
            ModelPart[] parts = { new ModelPart(Keep(new Mesh())), new ModelPart(Cube()) };
            OutlineBaker.BakeModel(parts);
            Assert.AreEqual((0, 24), (parts[0].Report.Vertices, parts[1].Report.Vertices));
        }

        /// <summary>Between the middles of the two edges that <see cref="Wall"/> brings together.</summary>
        private static float Gap(Mesh front, Mesh side) => Vector3.Distance(Offsets(front)[5], Wall.MultiplyVector(Offsets(side)[3]));

        private static Transform Child(Transform parent)
        {
            Transform child = new GameObject("Bone").transform;
            child.SetParent(parent, false);
            return child;
        }

        private List<ModelPart> GoodAndBad() =>
            new List<ModelPart> { new ModelPart(Cube()) { SubmeshesWithoutLine = new[] { 7 } }, new ModelPart(Sheet()) };
    }
}
