using System;
using System.IO;
using System.Linq;
using System.Text;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor.Tests
{
    internal sealed class ImportTests : StandInProject
    {
        private static int edits;

        [Test]
        public void AModelThatDidNotOptInIsUntouchedAndDependsOnNothing()
        {
            SetRules(Rule("Cast"));
            ModelImporter model = AddModel("Assets/Props/Crate.fbx");
            Assert.IsTrue(MeshesOf(model).All(mesh => mesh.colors32.Length == 0 && mesh.tangents.Length == 0));
            Assert.IsEmpty(StandIn.DependenciesOf(model));
        }

        [Test]
        public void TheToggleBakesStaticAndSkinnedMeshesAndKeepsOtherToolsEntries()
        {
            ModelImporter model = AddModel("Assets/Aiko.fbx", null, "theirs");
            ImportBaking.Enable(model);
            Assert.IsTrue(EditorUtility.IsDirty(model));
            model.SaveAndReimport();
            Assert.IsTrue(IsBaked(model));
            ImportBaking.FollowRules(model);
            model.SaveAndReimport();
            Assert.IsFalse(IsBaked(model));
            CollectionAssert.AreEqual(new[] { "theirs" }, model.extraUserProperties);
        }

        [Test]
        public void AVersionOneToggleOpensWhole() =>
            Assert.AreEqual(StoredFormatTests.Expected,
                ImportBaking.RecipeOf(AddModel("Assets/a.fbx", null, StoredFormatTests.ModelToggle), null, out _));

        [Test]
        public void AVersionOneToggleKeepsItsBakeInTheColours() => Assert.IsTrue(Shapes.IsEvenlyBaked(MeshesOf(StandIn.AddModel(
            "Assets/a.fbx", () => Place(Shapes.Cube(), Known("Sprites/Default")).gameObject,
            @"inkhull:{""formatVersion"":1,""bake"":true}")).Single()));

        [TestCase(1, BakeTarget.TexCoord4), TestCase(2, BakeTarget.TexCoord5)]
        public void AStoredChoiceOfAFreeTexCoordGivesTheOneThatItsMaterialsRead(int version, BakeTarget expected)
        {
            string json = $@"{{""formatVersion"":{version},""rules"":[{{""folder"":""Cast"",""recipe"":{{""paint"":1}}}}]}}";
            StoredJson.Parse<InkhullSettings>(json, "The file").Save();
            Assert.IsTrue(IsBaked(AddModel("Assets/Cast/Aiko.fbx", () =>
            {
                Mesh body = Shapes.PaintedCube();
                body.SetUVs(3, body.uv);
                return body;
            }), expected));
        }

        [Test]
        public void TheToggleOutranksARule()
        {
            SetRules(Rule("Cast"));
            ModelImporter model = AddModel("Assets/Cast/Aiko.fbx");
            Assert.IsTrue(IsBaked(model));
            ImportBaking.Disable(model);
            model.SaveAndReimport();
            Assert.IsFalse(IsBaked(model));
        }

        [Test]
        public void AddingChangingAndRemovingARuleReimportsOnlyItsModels()
        {
            SetRules(Rule("Foes"));
            ModelImporter hero = AddModel("Assets/Cast/Aiko.fbx");
            AddModel("Assets/Foes/Slime.fbx");
            AddModel("Assets/Props/Crate.fbx");
            AddModel("Assets/Cast/Toggled.fbx", null, StoredFormatTests.ModelToggle);

            CollectionAssert.AreEqual(new[] { hero.assetPath }, SetRules(Rule("Foes"), Rule("Cast")));
            Assert.IsTrue(IsBaked(hero));
            CollectionAssert.AreEqual(new[] { hero.assetPath }, SetRules(Rule("Foes"), Rule("Cast", BakeTarget.TexCoord3)));
            Assert.IsTrue(IsBaked(hero, BakeTarget.TexCoord3));
            CollectionAssert.AreEqual(new[] { hero.assetPath }, SetRules(Rule("Foes")));
            Assert.IsFalse(IsBaked(hero, BakeTarget.TexCoord3));
        }

        [Test]
        public void TheFirstMatchingRuleApplies()
        {
            SetRules(Rule("Cast/Main", BakeTarget.TexCoord4), Rule("Cast"));
            Assert.IsTrue(IsBaked(AddModel("Assets/Cast/Main/Aiko.fbx"), BakeTarget.TexCoord4));
        }

        [Test]
        public void RestartingTheEditorReimportsNothing()
        {
            SetRules(Rule("Cast"));
            AddModel("Assets/Cast/Aiko.fbx");
            StandIn.Imported.Clear();
            AssetDatabase.UnregisterCustomDependencyPrefixFilter("");
            StandIn.LoadScripts();
            AssetDatabase.Refresh();
            StandIn.Idle();
            Assert.IsEmpty(StandIn.Imported);
        }

        [Test]
        public void ACommandLineBuildFollowsRulesThatChangedSinceItsLibraryFolderWasMade()
        {
            SetRules(Rule("Foes"));
            ModelImporter hero = AddModel("Assets/Cast/Aiko.fbx"), foe = AddModel("Assets/Foes/Slime.fbx");
            AddModel("Assets/Props/Crate.fbx");
            new InkhullSettings { rules = { Rule("Foes", BakeTarget.TexCoord3), Rule("Cast") } }.Save();
            StandIn.Imported.Clear();
            StandIn.IsBatchMode = true;
            for (int start = 0; start < 2; start++)
            {
                StandIn.LoadScripts();
                AssetDatabase.Refresh();
            }
            Assert.IsTrue(IsBaked(hero) && IsBaked(foe, BakeTarget.TexCoord3));
            CollectionAssert.AreEquivalent(new[] { hero.assetPath, foe.assetPath }, StandIn.Imported);
        }

        [Test]
        public void ANewAlgorithmReimportsOnlyBakedModels()
        {
            SetRules(Rule("Cast"));
            AddModel("Assets/Cast/Aiko.fbx");
            AddModel("Assets/Props/Crate.fbx");
            StandIn.Imported.Clear();
            ImportLibrary.AlgorithmVersion++;
            StandIn.RestartEditor();
            CollectionAssert.AreEqual(new[] { "Assets/Cast/Aiko.fbx" }, StandIn.Imported);
        }

        [Test]
        public void AChangeDoesNotBringBackTheUnbakedImportFromBeforeTheRule([Values(false, true)] bool newAlgorithm)
        {
            ModelImporter model = AddModel("Assets/Cast/Aiko.fbx");
            SetRules(Rule("Cast"));
            BakeTarget target = newAlgorithm ? BakeTarget.Color : BakeTarget.TexCoord3;
            ImportLibrary.AlgorithmVersion += newAlgorithm ? 1u : 0u;
            SetRules(Rule("Cast", target));
            Assert.IsTrue(IsBaked(model, target));
        }

        [Test]
        public void AFreshCheckoutImportsEachModelOnce()
        {
            StandIn.Reset();
            new InkhullSettings { rules = { Rule("Cast") } }.Save();
            StandIn.LoadScripts();
            AddModel("Assets/Cast/Aiko.fbx");
            AddModel("Assets/Toggled.fbx", null, StoredFormatTests.ModelToggle);
            StandIn.Idle();
            Assert.AreEqual(2, StandIn.Imported.Count);
            Assert.AreEqual(Native.AlgorithmVersion, ImportDependencies.AlgorithmVersion);
        }

        [Test]
        public void AnUnbakedImportFromACacheServerIsMadeAgainAndNoOther()
        {
            SetRules(Rule("Cast"));
            StandIn.CachedBeforeRules.UnionWith(new[] { "Assets/Cast/Aiko.fbx", "Assets/Crate.fbx" });
            AddModel("Assets/Crate.fbx");
            AddModel("Assets/Cast/Ren.fbx");
            Assert.IsTrue(IsBaked(AddModel("Assets/Cast/Aiko.fbx")));
            Assert.AreEqual(4, StandIn.Imported.Count);
        }

        [Test]
        public void MeshCompressionIsTurnedOffOnBakedMeshesOnly([Values(false, true)] bool baked)
        {
            SetRules(Rule(baked ? "Cast" : "Foes"));
            ModelImporter model = AddModel("Assets/Cast/Aiko.fbx", () =>
            {
                Mesh body = Shapes.Cube("Body");
                MeshUtility.SetMeshCompression(body, ModelImporterMeshCompression.High);
                return body;
            });
            Assert.AreEqual(baked, MeshesOf(model).All(mesh => MeshUtility.GetMeshCompression(mesh) == ModelImporterMeshCompression.Off));
        }

        [Test]
        public void ACommandLineBuildBakesAgainWhatAnotherReleaseBaked()
        {
            ImportLibrary.AlgorithmVersion++;
            SetRules(Rule("Cast"));
            ModelImporter ruled = AddModel("Assets/Cast/Aiko.fbx"),
                toggled = AddModel("Assets/Toggled.fbx", null, StoredFormatTests.ModelToggle);
            AddModel("Assets/Props/Crate.fbx");
            LoadLibrary();
            StandIn.Imported.Clear();
            StandIn.IsBatchMode = true;
            StandIn.LoadScripts();
            AssetDatabase.Refresh();
            CollectionAssert.AreEquivalent(new[] { ruled.assetPath, toggled.assetPath }, StandIn.Imported);
        }

        [Test]
        public void AModelImportedWhileAnotherProgramHoldsTheSettingsIsBakedAfterwards()
        {
            SetRules(Rule("Foes"));
            ModelImporter early = AddModel("Assets/Cast/Early.fbx"), late;
            new InkhullSettings { rules = { Rule("Cast") } }.Save();
            using (File.Open(ProjectFiles.FullPath(InkhullSettings.Path), FileMode.Open, FileAccess.ReadWrite, FileShare.None))
            {
                late = AddModel("Assets/Cast/Late.fbx");
                StandIn.Idle();
            }
            Shapes.AssertContains(Warnings.Single(), "Late.fbx", "Inkhull.json could not be read");
            StandIn.Idle();
            Assert.IsTrue(IsBaked(early) && IsBaked(late));
        }

        [Test]
        public void AFileThatCannotBeReplacedLeavesNoDraftBehind()
        {
            string file = Directory.CreateDirectory(ProjectFiles.FullPath(InkhullSettings.Path)).FullName;
            Assert.Catch<SystemException>(new InkhullSettings().Save);
            Assert.IsEmpty(Directory.GetFiles(Path.GetDirectoryName(file)));
        }

        [TestCase(BakeTarget.Tangent, TexCoordEncoding.TangentSpace)]
        [TestCase(BakeTarget.TexCoord2, TexCoordEncoding.Octahedral)]
        public void MaterialsAreSetUpForTheModelsRecipeWhateverTheWindowShows(BakeTarget target, TexCoordEncoding encoding)
        {
            var settings = new BakeSettings { target = target, texCoordEncoding = encoding };
            SetRules(new ImportRule { folder = "Cast", recipe = { settings = settings } });
            Material material = Ours();
            new MaterialPlan(new[] { Place(MeshesOf(AddModel("Assets/Cast/Aiko.fbx"))[0], material) }, UserRecipe.ExpectedIn).Apply();
            Assert.AreEqual(settings, MaterialSwitch.Reads(material));
        }

        [Test]
        public void MovingAModelIntoOrOutOfARulesFolderReimportsIt()
        {
            SetRules(Rule("Cast"));
            ModelImporter model = AddModel("Assets/Props/Aiko.fbx");
            AssetDatabase.MoveAsset(model.assetPath, "Assets/Cast/Aiko.fbx");
            Assert.IsTrue(IsBaked(model));
            AssetDatabase.MoveAsset(model.assetPath, "Assets/Props/Aiko.fbx");
            Assert.IsFalse(IsBaked(model));
        }

        [Test]
        public void AWorkerReadsRulesThatTheEditorHasNotSeen()
        {
            StandIn.IsImportWorker = true;
            StandIn.LoadScripts();
            new InkhullSettings { rules = { Rule("Cast") } }.Save();
            Assert.IsTrue(IsBaked(AddModel("Assets/Cast/Aiko.fbx")));
            StandIn.Idle();
            Assert.AreEqual(1, StandIn.Imported.Count);
        }

        [Test]
        public void SettingsSavedByAWindowsEditorGiveTheSameRules()
        {
            SetRules(Rule("モデル"));
            string file = ProjectFiles.FullPath(InkhullSettings.Path);
            File.WriteAllText(file, File.ReadAllText(file).Replace(",", ",\r\n"), new UTF8Encoding(true));
            Assert.IsTrue(IsBaked(AddModel("Assets/モデル/Aiko.fbx")));
        }

        [Test]
        public void AFirstImportWithoutTheLibraryIsBakedAfterOneReload()
        {
            StandIn.Reset();
            new InkhullSettings { rules = { Rule("Cast") } }.Save();
            ImportLibrary.Probe = () => "Not loaded.";
            StandIn.LoadScripts();
            ModelImporter model = AddModel("Assets/Cast/Aiko.fbx");
            Assert.IsFalse(IsBaked(model));
            Shapes.AssertContains(Warnings.Single(), model.assetPath, "try again", "Not loaded.");
            Assert.IsTrue(StandIn.ReloadRequested);

            LoadLibrary();
            StandIn.LoadScripts();
            Assert.IsTrue(IsBaked(model));
            Assert.IsEmpty(ModelNotes.Waiting.Models());
        }

        [Test]
        public void AModelImportedBeforeThePluginFollowsIt()
        {
            SetRules(Rule("Cast"));
            ImportLibrary.Probe = () => "Not loaded.";
            StandIn.IsImportWorker = true;
            ModelImporter model = AddModel("Assets/Cast/Aiko.fbx");
            LoadLibrary();
            StandIn.AddPlugin(PluginPaths.Editor);
            AssetDatabase.Refresh();
            Assert.IsTrue(IsBaked(model));
            Assert.IsEmpty(ModelNotes.Waiting.Models());
        }

        [Test]
        public void ALibraryThatNeverLoadsCausesNoReloadLoopAndIsNamedInTheBuild()
        {
            SetRules(Rule("Cast"));
            ImportLibrary.Probe = () => "Not loaded.";
            AddModel("Assets/Cast/Aiko.fbx");
            StandIn.LoadScripts();
            StandIn.Idle();
            Assert.IsFalse(StandIn.ReloadRequested);
            StandIn.BuildPlayer(BuildTarget.StandaloneOSX);
            Shapes.AssertContains(Warnings.Last(), "Aiko.fbx", "built unbaked");
        }

        [Test]
        public void AWaitingModelThatIsOptedOutStopsWaiting()
        {
            SetRules(Rule("Cast"));
            ImportLibrary.Probe = () => "Not loaded.";
            ModelImporter model = AddModel("Assets/Cast/Aiko.fbx");
            ImportBaking.Disable(model);
            model.SaveAndReimport();
            Assert.IsEmpty(ModelNotes.Waiting.Models());
        }

        [Test]
        public void ANewerToggleIsRefusedByNameWithoutLooping()
        {
            ModelImporter model = AddModel("Assets/Aiko.fbx", null, @"inkhull:{""formatVersion"":9}");
            StandIn.Idle();
            Shapes.AssertContains(Warnings.First(), "Assets/Aiko.fbx.meta", "format version 9");
            Assert.AreEqual(2, StandIn.Imported.Count);
            Assert.AreEqual(2, MeshesOf(model).Length);
        }

        [Test]
        public void ModelsImportedDuringAMergeConflictAreBakedOnceItIsResolved()
        {
            SetRules(Rule("Cast"));
            ProjectFiles.Write(InkhullSettings.Path, "<<<<<<< HEAD");
            ModelImporter model = AddModel("Assets/Cast/Aiko.fbx");
            StringAssert.Contains("Inkhull.json is damaged", Warnings.Single());
            SetRules(Rule("Cast"));
            Assert.IsTrue(IsBaked(model));

            ProjectFiles.Write(InkhullSettings.Path, "<<<<<<< HEAD");
            model.SaveAndReimport();
            SetRules(Rule("Cast"));
            Assert.IsTrue(IsBaked(model), "after a second conflict");
        }

        [Test]
        public void PaintIsKeptAndTheWarningOffersTheChoices()
        {
            SetRules(Rule("Cast"));
            ModelImporter model = AddModel("Assets/Cast/Aiko.fbx", () => Shapes.PaintedCube("Face"));
            CollectionAssert.AreEqual(Shapes.Paint, MeshesOf(model).Single(mesh => mesh.name == "Face").colors32);
            Shapes.AssertContains(Warnings.Single(), "mesh \"Face\" of Assets/Cast/Aiko.fbx", "Use Free Tex Coord", "To Alpha");

            SetRules(new ImportRule { folder = "Cast", recipe = { paint = PaintChoice.UseFreeTexCoord } });
            Assert.IsTrue(IsBaked(model, BakeTarget.TexCoord3));
            CollectionAssert.AreEqual(Shapes.Paint, MeshesOf(model).Single(mesh => mesh.name == "Face").colors32);
        }

        [Test]
        public void AFailedMeshIsNamedWithTheCauseAndTheImportGoesOn()
        {
            SetRules(Rule("Cast"));
            ModelImporter model = AddModel("Assets/Cast/Aiko.fbx", () =>
            {
                Mesh broken = Shapes.Cube("Broken");
                broken.triangles = new[] { 0, 1, 99 };
                return broken;
            });
            Shapes.AssertContains(Warnings.Single(), "mesh \"Broken\" of Assets/Cast/Aiko.fbx", "99");
            Assert.IsTrue(Shapes.IsEvenlyBaked(MeshesOf(model).Single(mesh => mesh.name == "Prop")));
        }

        [Test]
        public void AnUnknownValueInARuleIsNamed()
        {
            SetRules(new ImportRule { folder = "Cast", recipe = { preset = (OutlinePreset)42 } });
            Assert.IsFalse(IsBaked(AddModel("Assets/Cast/Aiko.fbx")));
            StringAssert.Contains("preset 42", Warnings.Single());
        }

        [Test]
        public void AnotherAssetsMeshIsNotChanged()
        {
            SetRules(Rule("Cast"));
            Mesh shared = StandIn.AddAsset("Assets/Shared.asset", Shapes.Cube());
            AddModel("Assets/Cast/Aiko.fbx", () => shared);
            Assert.IsEmpty(shared.colors32);
        }

        private static ImportRule Rule(string folder, BakeTarget target = BakeTarget.Color) =>
            new ImportRule { folder = folder, recipe = { settings = { target = target } } };

        /// <summary>Changes the file as version control would, and returns the models that the editor then reimports.</summary>
        private static string[] SetRules(params ImportRule[] rules)
        {
            StandIn.Imported.Clear();
            new InkhullSettings { rules = rules.ToList() }.Save();
            File.SetLastWriteTimeUtc(ProjectFiles.FullPath(InkhullSettings.Path), new DateTime(2020, 1, 1).AddMinutes(++edits));
            StandIn.Idle();
            return StandIn.Imported.ToArray();
        }
    }
}
