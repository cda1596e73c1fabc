using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Inkhull.Editor
{
    /// <summary>One line of a command's report.</summary>
    internal readonly struct ReportLine
    {
        public readonly string Text;
        public readonly bool IsWarning;
        public readonly Object Subject;

        public ReportLine(string text, bool isWarning = false, Object subject = null) =>
            (Text, IsWarning, Subject) = (text, isWarning, subject);
    }

    /// <summary>The menu items and the window's buttons. Each uses the window's recipe, is one undo step, and returns its report.</summary>
    internal static class OutlineCommands
    {
        [MenuItem("Assets/Inkhull/Bake Outline", false, 20)]
        [MenuItem("GameObject/Inkhull/Bake Outline", false, 20)]
        private static void BakeFromMenu(MenuCommand command) => OnSelection(command, Bake);

        [MenuItem("CONTEXT/MeshFilter/Bake Outline")]
        [MenuItem("CONTEXT/SkinnedMeshRenderer/Bake Outline")]
        private static void BakeComponentFromMenu(MenuCommand command) => InkhullWindow.Present(Bake(new[] { command.context }));

        public static List<ReportLine> Bake(Object[] targets) =>
            Run(Wording.BakeUndo, lines => SetUpMaterials(Assigned(BakeAssets(targets, lines)), lines));

        [MenuItem("Assets/Inkhull/Set Up Materials", false, 21)]
        [MenuItem("GameObject/Inkhull/Set Up Materials", false, 21)]
        private static void SetUpMaterialsFromMenu(MenuCommand command) => OnSelection(command, SetUpMaterials);

        public static List<ReportLine> SetUpMaterials(Object[] targets) => Run("Set Up Outline Materials", lines =>
        {
            SetUpMaterials(RendererMeshes.Under(targets), lines);
            if (lines.Count == 0)
            {
                lines.Add(new ReportLine("No material of the selected objects needs a change."));
            }
        });

        [MenuItem("GameObject/Inkhull/Restore Original Meshes", false, 23)]
        private static void RestoreFromMenu(MenuCommand command) => OnSelection(command, Restore);

        public static List<ReportLine> Restore(Object[] targets) => Run("Restore Original Meshes", lines => lines.Add(new ReportLine(
            $"Renderers back on their original mesh: {MeshAssetBaker.Restore(targets)}. Their materials no longer read the bake. "
                + "The baked assets stay.")));

        [MenuItem("GameObject/Inkhull/Prepare for VRChat", false, 22)]
        private static void PrepareForVRChatFromMenu(MenuCommand command) => OnSelection(command, PrepareForVRChat);

        /// <summary>Asset bundles get no build callbacks, so the check runs here.</summary>
        public static List<ReportLine> PrepareForVRChat(Object[] targets) => Run("Prepare for VRChat", lines =>
        {
            List<GameObject> roots = targets.OfType<GameObject>().ToList();
            if (roots.Count == 0 || roots.Any(EditorUtility.IsPersistent))
            {
                throw new InkhullException("Select the avatar in the Hierarchy.");
            }
            IReadOnlyList<BakedMesh> results = BakeAssets(targets, lines);
            if (results.Any(result => result.Error != null))
            {
                throw new InkhullException("The avatar is not ready: fix the meshes above and try again. No component was removed.");
            }
            int removed = VRChatRoute.RemoveOurComponents(roots);
            lines.Add(new ReportLine($"Inkhull components removed: {removed}. The avatar uses plain mesh assets."));
            // Only now: while a renderer has an Outline Smoother, its materials follow that one's channel.
            SetUpMaterials(Assigned(results), lines);
            lines.AddRange(OutlineCheck.Run(roots, EditorUserBuildSettings.activeBuildTarget).Select(Line));
        });

        [MenuItem("Tools/Inkhull/Check Open Scenes", false, 21)]
        private static void CheckFromMenu() => InkhullWindow.Present(Check());

        public static List<ReportLine> Check() => Run("Check Outlines", lines =>
        {
            if (Application.isPlaying)
            {
                throw new InkhullException("Leave Play mode to check: batching and run-time bakes have replaced the scene's meshes.");
            }
            lines.AddRange(OutlineCheck.Run().Select(Line));
            if (lines.Count == 0)
            {
                lines.Add(new ReportLine($"No outline problems found in the open scenes for {EditorUserBuildSettings.activeBuildTarget}."));
            }
        });

        [MenuItem("Assets/Inkhull/Bake on Import", false, 40)]
        private static void EnableImportFromMenu(MenuCommand command) => OnSelection(command, BakeOnImport);

        public static List<ReportLine> BakeOnImport(Object[] targets) => Run(ImportCommands.UndoName, lines =>
        {
            ImportCommands.Change(targets, ImportCommands.Enable, lines);
            SetUpMaterials(RendererMeshes.Under(targets).Where(
                renderer => !RendererMeshes.IsReadOnly(renderer)
                    && ImportBaking.SettingsOf(RendererMeshes.Get(renderer), InkhullSettings.Load) != null), lines);
        });

        [MenuItem("Assets/Inkhull/Never Bake on Import", false, 41)]
        private static void DisableImportFromMenu(MenuCommand command) =>
            OnSelection(command, targets => ChangeImport(targets, ImportBaking.Disable));

        [MenuItem("Assets/Inkhull/Follow the Import Rules", false, 42)]
        private static void FollowRulesFromMenu(MenuCommand command) =>
            OnSelection(command, targets => ChangeImport(targets, ImportBaking.FollowRules));

        /// <summary>Changes the per-model toggle of the models that the targets are, or draw.</summary>
        public static List<ReportLine> ChangeImport(Object[] targets, Action<ModelImporter> change) =>
            Run(ImportCommands.UndoName, lines => ImportCommands.Change(targets, change, lines));

        private static IReadOnlyList<BakedMesh> BakeAssets(Object[] targets, List<ReportLine> lines)
        {
            IReadOnlyList<BakedMesh> results = MeshAssetBaker.BakeWithProgress(targets, UserRecipe.Current);
            if (results.Count == 0)
            {
                throw new InkhullException("The selection has no mesh. Select models, meshes or objects with a mesh renderer.");
            }
            lines.AddRange(results.Select(result => new ReportLine(
                result.ToString(), result.Error != null || result.Warnings.Count > 0, result.Error == null ? result.Mesh : result.Source)));
            return results;
        }

        private static IEnumerable<Renderer> Assigned(IEnumerable<BakedMesh> results) => results
            .Where(result => result.Error == null)
            .SelectMany(result => result.Renderers)
            .Where(renderer => !RendererMeshes.IsReadOnly(renderer));

        private static void SetUpMaterials(IEnumerable<Renderer> renderers, List<ReportLine> lines)
        {
            var plan = new MaterialPlan(renderers, UserRecipe.ExpectedIn);
            lines.AddRange(plan.Notes.Select(note => new ReportLine(note, true)));
            string names = Wording.List(plan.Changes.Select(material => material.name));
            string question = $"Switch {names} to read the bake? Where a shader would draw it at half width, the width is doubled. "
                + "A material that other objects use is copied first."
                + (plan.HasLilToon ? " A lilToon face with no shadow mask gets a face map." : "");
            if (plan.Changes.Count > 0 && !EditorUtility.DisplayDialog("Set up materials", question, "Set Up", "Leave As They Are"))
            {
                lines.Add(new ReportLine($"Left as they were, so not reading the bake: {names}.", true));
                return;
            }
            if (plan.Changes.Count > 0)
            {
                lines.Add(new ReportLine($"Set up to read the bake: {names}."));
            }
            lines.AddRange(plan.Apply().Select(text => new ReportLine(text)));
        }

        private static ReportLine Line(OutlineProblem problem) => new ReportLine(problem.ToString(), true, problem.Subject);

        private static void OnSelection(MenuCommand command, Func<Object[], List<ReportLine>> run)
        {
            if (HierarchyMenu.Targets(command) is Object[] selection)
            {
                InkhullWindow.Present(run(selection));
            }
        }

        private static List<ReportLine> Run(string undoName, Action<List<ReportLine>> command)
        {
            var lines = new List<ReportLine>();
            Undo.IncrementCurrentGroup();
            int group = Undo.GetCurrentGroup();
            try
            {
                command(lines);
            }
            catch (OperationCanceledException)
            {
                lines.Add(new ReportLine(lines.Count == 0 ? "Cancelled. Nothing was changed." : "The rest was cancelled."));
            }
            catch (Exception error) when (error is InkhullException or ArgumentException)
            {
                lines.Add(new ReportLine(error.Message, true));
            }
            Undo.SetCurrentGroupName(undoName);
            Undo.CollapseUndoOperations(group);
            return lines;
        }
    }
}
