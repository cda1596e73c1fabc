using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Inkhull.Editor.Tests
{
    internal sealed class ChannelPlanTests
    {
        private Mesh plain;
        private Mesh painted;

        [SetUp]
        public void MakeMeshes()
        {
            plain = Shapes.Cube();
            painted = Shapes.PaintedCube();
        }

        [TearDown]
        public void DestroyMeshes()
        {
            Object.DestroyImmediate(plain);
            Object.DestroyImmediate(painted);
        }

        [TestCase(BakeTarget.Color, TexCoordEncoding.TangentSpace, true)]
        [TestCase(BakeTarget.TexCoord3, TexCoordEncoding.Octahedral, true)]
        [TestCase(BakeTarget.Tangent, TexCoordEncoding.TangentSpace, true)]
        [TestCase(BakeTarget.TexCoord3, TexCoordEncoding.ObjectSpace, false)]
        public void AnotherToolsDirectionsInTheTangentsNeedConsent(BakeTarget target, TexCoordEncoding encoding, bool endangered)
        {
            Shapes.PutDirectionsInTangents(plain);
            var recipe =
                new BakeRecipe { settings = { target = target, texCoordEncoding = encoding }, paint = PaintChoice.UseFreeTexCoord };
            Assert.AreEqual(endangered, Refusal(Plan(recipe, plain), plain).Contains("directions from another tool"));
            recipe.paint = PaintChoice.Replace;
            Assert.IsNull(Plan(recipe, plain)[plain].Error);
        }

        [Test]
        public void SmoothedNormalsInTheTangentsAreProtectedBesidePaint()
        {
            OutlineBaker.Bake(painted, new BakeSettings { target = BakeTarget.Tangent });
            StringAssert.Contains("tangents hold outline directions",
                Refusal(Plan(new BakeRecipe { paint = PaintChoice.MoveRedToAlpha }), painted));
        }

        [Test]
        public void AllMeshesMoveToTheFirstTexCoordThatIsFreeOnAll()
        {
            plain.SetUVs(3, Shapes.Each(_ => new Vector2(0.25f, 0.5f)));
            painted.SetUVs(5, Shapes.Each(_ => Vector2.zero));
            Dictionary<Mesh, MeshDraft> plan = Plan(new BakeRecipe { paint = PaintChoice.UseFreeTexCoord });
            Assert.AreEqual(BakeTarget.TexCoord5, plan[plain].Settings.target);
            Assert.AreEqual(BakeTarget.TexCoord5, plan[painted].Settings.target);
        }

        [Test]
        public void WithoutPaintTheColoursAreUsedEvenIfATexCoordIsAllowed()
        {
            Dictionary<Mesh, MeshDraft> plan = Plan(new BakeRecipe { paint = PaintChoice.UseFreeTexCoord }, plain);
            Assert.AreEqual(BakeTarget.Color, plan[plain].Settings.target);
        }

        [Test]
        public void NoFreeTexCoordIsRefused()
        {
            for (int channel = 3; channel < 8; channel++)
            {
                painted.SetUVs(channel, painted.uv);
            }
            StringAssert.Contains("none of TEXCOORD3 to 7", Refusal(Plan(new BakeRecipe { paint = PaintChoice.UseFreeTexCoord }), painted));
        }

        [Test]
        public void LilToonIsNotSentToATexCoord()
        {
            Dictionary<Mesh, MeshDraft> plan = Plan(new BakeRecipe { preset = OutlinePreset.LilToon, paint = PaintChoice.UseFreeTexCoord });
            StringAssert.Contains("cannot read a TEXCOORD", Refusal(plan, painted));
        }

        [Test]
        public void TextureCoordinatesAreProtectedToo()
        {
            var recipe = new BakeRecipe { settings = { target = BakeTarget.TexCoord0 }, paint = PaintChoice.MoveRedToAlpha };
            StringAssert.Contains("TEXCOORD0 is in use", Refusal(Plan(recipe), plain));
        }

        [TestCase(PaintChoice.MoveRedToAlpha, 50)]
        [TestCase(PaintChoice.MoveGreenToAlpha, 225)]
        [TestCase(PaintChoice.MoveBlueToAlpha, 15)]
        [TestCase(PaintChoice.Replace, 255)]
        public void TheChosenChannelEndsUpInAlphaOfPaintedMeshesOnly(PaintChoice choice, int alpha)
        {
            Dictionary<Mesh, MeshDraft> plan = Plan(new BakeRecipe { paint = choice });
            ModelDraft.Bake(new[] { new MeshDraft(painted, new BakeRecipe { paint = choice }) });
            Assert.IsTrue(Shapes.IsEvenlyBaked(painted));
            Assert.AreEqual(alpha, painted.colors32[5].a);
            Assert.AreEqual(AlphaSource.Keep, plan[plain].Settings.alpha);
        }

        [TestCase(OutlinePreset.Inkhull, BakeTarget.TexCoord5)]
        [TestCase(OutlinePreset.LilToon, BakeTarget.Color)]
        [TestCase(OutlinePreset.Poiyomi, BakeTarget.Color)]
        [TestCase(OutlinePreset.MToon, BakeTarget.Normal)]
        [TestCase(OutlinePreset.TangentShaders, BakeTarget.Tangent)]
        public void ThePresetChoosesTheChannel(OutlinePreset preset, BakeTarget expected)
        {
            Assert.AreEqual(expected,
                Plan(new BakeRecipe { preset = preset, settings = { target = BakeTarget.TexCoord5 } })[plain].Settings.target);
        }

        private Dictionary<Mesh, MeshDraft> Plan(BakeRecipe recipe, Mesh only = null)
        {
            List<MeshDraft> drafts =
                (only == null ? new[] { plain, painted } : new[] { only }).Select(mesh => new MeshDraft(mesh, recipe)).ToList();
            ChannelPlan.Make(drafts, mayAsk: false);
            return drafts.ToDictionary(draft => draft.Mesh);
        }

        private static string Refusal(Dictionary<Mesh, MeshDraft> plan, Mesh mesh) => plan[mesh].Error ?? "";
    }
}
