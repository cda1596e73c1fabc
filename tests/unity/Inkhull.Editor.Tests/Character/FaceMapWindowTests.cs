using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor.Tests
{
    public class FaceMapWindowTests : CharacterStandInTest
    {
        private static FaceMapWindow Window => EditorWindow.GetWindow<FaceMapWindow>("");

        private static int LitTexels => ((Texture2D)StandIn.DrawnTexture).GetPixels32().Count(pixel => pixel.Equals(FaceMapPreview.Lit));

        // What the window shows in the pass after the input.
        private static string Do(params (string, object)[] inputs)
        {
            StandIn.Gui(Window, inputs);
            return string.Join("\n", StandIn.Gui(Window));
        }

        [Test]
        public void FromDroppedMasksToAMapOnTheSelectedFace()
        {
            Material face = NewMaterial(ShaderNames.Face);
            Selection.objects = new Object[] { Biped(NewMaterial(ShaderNames.Toon), face).transform.root.gameObject };
            StandIn.ChooseMenu("Tools/Inkhull/Face Map");
            StandIn.Drop(Window, Sweep());
            Do(("Generate", true));
            Do(("Light angle", 90f));
            Assert.AreEqual(32 * 16, LitTexels);
            Do(("Light angle", -45f));
            Assert.AreEqual(44 * 16, LitTexels);

            StandIn.PanelAnswers.Enqueue("Assets/Map.png");
            StringAssert.Contains("Saved Assets/Map.png", Do(("Format", "16-bit, in alpha"), ("Save...", true)));
            Assert.AreEqual(("Map", 1f), (face.GetTexture(ShaderNames.FaceMap).name, face.GetFloat(ShaderNames.FaceMapChannel)));
            Object.DestroyImmediate(Window);
            Assert.AreEqual(new[] { "Map" }, StandIn.Live<Texture2D>().Select(texture => texture.name).ToArray());
        }

        [Test]
        public void FromTheSelectedCharactersMeshToMasksToPaintAndBack()
        {
            Material face = NewMaterial(ShaderNames.Face);
            Selection.objects = new Object[] { WithHead(Biped(face), at => at).transform.root.gameObject };
            StandIn.ChooseMenu("Tools/Inkhull/Face Map");
            Do(("Size", "512"), ("Make From Mesh", true));
            int round = LitTexels;
            Do(("Roundness", 0.3f));
            Assert.Greater(LitTexels, round + 5000);
            StandIn.PanelAnswers.Enqueue("Assets/Map.png");
            StringAssert.Contains("now uses", Do(("Save...", true)));

            StringAssert.DoesNotContain("Save...", Do(("Or open a map", face.GetTexture(ShaderNames.FaceMap))));
            StandIn.PanelAnswers.Enqueue(ProjectFiles.FullPath(Folder));
            StringAssert.Contains("9.png", Do(("Export Masks...", true)));
            StringAssert.Contains("Save...", Do(("Generate", true)));
        }

        [Test]
        public void MasksPaintedBeforeAnyMapWasSavedKeepTheFacesMidlineAndFaceMask()
        {
            Material face = NewMaterial(ShaderNames.Face);
            Selection.objects = new Object[] { WithHead(Biped(face), at => at * 0.6f).transform.root.gameObject };
            StandIn.ChooseMenu("Tools/Inkhull/Face Map");
            Do(("Size", "512"), ("Make From Mesh", true));
            StandIn.PanelAnswers.Enqueue(ProjectFiles.FullPath(Folder));
            Do(("Export Masks...", true));
            Do(("Generate", true));
            StandIn.PanelAnswers.Enqueue("Assets/Map.png");
            Do(("Save...", true));
            Assert.AreEqual(0.3f, face.GetFloat(ShaderNames.FaceMirrorCenter), 0.005);
            Assert.AreEqual("Assets/Map-mask.png", AssetDatabase.GetAssetPath(face.GetTexture(ShaderNames.FaceMask)));
        }

        [Test]
        public void OneSidesMasksForAStackedFaceGiveAMapAndAWarning()
        {
            SkinnedMeshRenderer skin = WithHead(Biped(NewMaterial(ShaderNames.Face)), at => new Vector2(Mathf.Abs(at.x - 0.5f), at.y));
            StandIn.Drop(Window, Sweep());
            Do(("Renderer", skin));
            Shapes.AssertContains(Do(("Generate", true)), "stacked left on right", "Save...");
        }

        [Test]
        public void AMaterialThatIsChosenAfterGenerateKeepsItsMidline()
        {
            Material face = Made(ShaderNames.Face, "_FaceMirrorCenter=0.25");
            StandIn.Drop(Window, Sweep());
            Do(("Generate", true));
            Do(("Material", face));
            StandIn.PanelAnswers.Enqueue("Assets/Map.png");
            StringAssert.Contains("now uses", Do(("Save...", true)));
            AssertValues("_FaceMirrorCenter=0.25", face);
        }

        [Test]
        public void AMapThatWasFittedToOneFaceIsNotOfferedToAnother()
        {
            Selection.objects = new Object[] { WithHead(Biped(Made("lilToon")), at => at).transform.root.gameObject };
            StandIn.ChooseMenu("Tools/Inkhull/Face Map");
            StandIn.Drop(Window, Sweep());
            StringAssert.Contains("Save...", Do(("Generate", true)));
            StringAssert.DoesNotContain("Save...", Do(("Renderer", WithHead(Biped(Made("lilToon")), at => at * 0.6f))));
        }

        [Test]
        public void TheRightSidesMasksGoWithTheLastOfTheLefts()
        {
            Mask("left/1.png", (x, _) => x > 8);
            Mask("right/1.png", (x, _) => x < 8);
            StandIn.Drop(Window, Folder);
            StringAssert.Contains("masks for the right", Do());
            StringAssert.DoesNotContain("masks for the right", Do(("Remove", true)));
        }

        [Test]
        public void ALilToonFaceIsFoundAndGetsLilToonsLayout()
        {
            Material face = Made("lilToon");
            Selection.objects = new Object[] { WithHead(Biped(face), at => at).transform.root.gameObject };
            StandIn.ChooseMenu("Tools/Inkhull/Face Map");
            Do(("Size", "512"), ("Make From Mesh", true));
            StandIn.PanelAnswers.Enqueue("Assets/Map.png");
            StringAssert.Contains("now uses", Do(("Save...", true)));
            Assert.AreEqual((2f, "1 liltoon"),
                (face.GetFloat("_ShadowMaskType"), MaskFile.Labels(ProjectFiles.FullPath("Assets/Map.png"))["Inkhull face map"]));
        }

        [Test]
        public void AMaterialsButtonOpensTheWindowForItWhetherOrNotARendererUsesIt([Values(false, true)] bool inScene)
        {
            Material face = NewMaterial(ShaderNames.Face, "Cheeks");
            face.SetFloat(ShaderNames.FaceMapUV, 2);
            if (inScene)
            {
                Biped(face);
            }
            StandIn.Gui(StandIn.MaterialInspector(new InkhullShaderGUI(), face), ("Make a Face Map...", true));
            StandIn.Drop(Window, Sweep());
            Assert.AreEqual(inScene, Do(("Generate", true)).Contains("no TEXCOORD2"));
            StandIn.PanelAnswers.Enqueue("Assets/Map.png");
            StringAssert.Contains("which Cheeks now uses", Do(("Save...", true)));
        }

        [Test]
        public void ChangingTheMasksDropsTheMapSoAStaleOneCannotBeSaved()
        {
            Sweep();
            StandIn.PanelAnswers.Enqueue(ProjectFiles.FullPath(Folder));
            Do(("Add Folder...", true));
            StringAssert.Contains("Save...", Do(("Generate", true)));
            Do(("Custom angles", true));
            Do(("Generate", true));
            StringAssert.DoesNotContain("Save...", Do(("2.png", 30f)));
            Do(("Generate", true));
            Do(("Light angle", 30f));
            Assert.AreEqual(32 * 16, LitTexels);
            string shown = Do(("Remove", true));
            Assert.IsFalse(shown.Contains("Save...") || shown.Contains("1.png"));
            StringAssert.DoesNotContain("2.png", Do(("Clear", true)));
        }

        [Test]
        public void FaultsAndWarningsShowInTheWindow()
        {
            string[] masks = Sweep();
            StandIn.Drop(Window, masks);
            Mask("10.png", (x, _) => x >= 56 || x < 4);
            StringAssert.Contains("2.png and 10.png are not nested", Do(("Generate", true)));
            StandIn.CancelAt = 0.5f;
            StringAssert.DoesNotContain("Save...", Do(("Generate", true)));
            Assert.IsFalse(StandIn.ProgressBarIsOpen);
            File.Delete(ProjectFiles.FullPath(masks[1]));
            StringAssert.IsMatch("Could not find.*2.png", Do(("Generate", true)));

            SkinnedMeshRenderer skin = Biped(NewMaterial(ShaderNames.Face));
            skin.sharedMaterial.SetFloat(ShaderNames.FaceMapUV, 2);
            StringAssert.Contains("no TEXCOORD2", Do(("Renderer", skin)));
        }

        [TestCase("Automatic", false), TestCase("Lit", true)]
        public void ShadowsPaintedOnAClearLayerNeedTheTransparencyOption(string option, bool works)
        {
            foreach (int edge in new[] { 8, 56 })
            {
                byte[] texels = Enumerable.Range(0, 4 * 64).Select(i => (byte)(i % 4 == 3 && i / 4 < edge ? 255 : 0)).ToArray();
                ProjectFiles.Write($"{Folder}/{edge}.png",
                    FaceMapPng.Encode(new FaceMapImage { Width = 64, Height = 1, Format = FaceMapFormat.Rgba8, Texels = texels }));
            }
            StandIn.Drop(Window, Folder);
            Do(("Transparent areas", option));
            Assert.AreEqual(works, Do(("Generate", true)).Contains("Save..."));
        }
    }
}
