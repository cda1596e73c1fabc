using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Inkhull.Editor
{
    /// <summary>The steps of the commands that change a model's import toggle.</summary>
    internal static class ImportCommands
    {
        public const string UndoName = "Bake on Import";

        /// <summary>Changes the models that the targets are, or draw, and reports how each was then imported.</summary>
        public static void Change(Object[] targets, Action<ModelImporter> change, List<ReportLine> lines)
        {
            IEnumerable<string> paths = targets.Concat(RendererMeshes.Under(targets).Select(RendererMeshes.Get))
                .Where(target => target != null)
                .Select(target => target is AssetImporter importer ? importer.assetPath : AssetDatabase.GetAssetPath(target))
                .Where(path => !string.IsNullOrEmpty(path));
            List<ModelImporter> models = paths.Distinct().Select(AssetImporter.GetAtPath).OfType<ModelImporter>().ToList();
            if (models.Count == 0)
            {
                throw new InkhullException(
                    "Select an FBX, OBJ or similar model. glTF and VRM files have importers of their own: use Bake Outline for them.");
            }
            foreach (ModelImporter model in models)
            {
                Undo.RecordObject(model, UndoName);
                change(model);
                model.SaveAndReimport();
                lines.Add(ImportOutcome(model));
            }
        }

        /// <summary>An import cannot ask about paint, so that is done here and stored with the window's recipe.</summary>
        public static void Enable(ModelImporter model)
        {
            BakeRecipe recipe = UserRecipe.Current;
            if (recipe.paint == PaintChoice.Ask)
            {
                // An earlier answer may be why no paint is left to see.
                recipe.paint = AskAboutPaint(model, recipe) ?? ImportBaking.RecipeOf(model, InkhullSettings.Load, out _)?.paint
                    ?? PaintChoice.Ask;
            }
            ImportBaking.Enable(model, recipe);
        }

        private static PaintChoice? AskAboutPaint(ModelImporter model, BakeRecipe recipe)
        {
            List<MeshDraft> drafts =
                MeshDraft.Of(RendererMeshes.Under(new[] { AssetDatabase.LoadAssetAtPath<GameObject>(model.assetPath) }), recipe);
            ChannelPlan.Make(drafts, mayAsk: true);
            List<PaintChoice> answers = drafts.SelectMany(draft => draft.Answers).Distinct().ToList();
            return answers.Count <= 1
                ? answers.Cast<PaintChoice?>().SingleOrDefault()
                : throw new InkhullException(
                    $"An import can follow only one answer, and {model.assetPath} needs several. Use Bake Outline for it.");
        }

        private static IEnumerable<Mesh> MeshesOf(ModelImporter model) => AssetDatabase.LoadAllAssetsAtPath(model.assetPath).OfType<Mesh>();

        private static ReportLine ImportOutcome(ModelImporter model)
        {
            if (ImportBaking.RecipeOf(model, InkhullSettings.Load, out _) is not BakeRecipe recipe)
            {
                return new ReportLine($"{model.assetPath} is not baked on import.");
            }
            List<string> unbaked = MeshesOf(model)
                .Where(mesh => mesh.vertexCount > 0 && ChannelProbe.Locate(mesh, recipe.Resolve()) == null)
                .Select(mesh => mesh.name)
                .ToList();
            return unbaked.Count == 0
                ? new ReportLine(string.Join(" ", ModelNotes.WithoutGeometry.Get(model.assetPath)
                    .Prepend($"{model.assetPath} is baked on import.").Append(BakeRecipe.SideEffect(recipe.Resolve().target))).TrimEnd())
                : new ReportLine(
                    $"{model.assetPath} is set to bake on import, but no bake was found in {Wording.List(unbaked)}. "
                        + "The import warning in the Console says why.", true);
        }
    }
}
