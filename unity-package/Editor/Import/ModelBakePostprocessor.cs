using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>
    /// Bakes opted-in models as they are imported. This class's name and version are in every model's
    /// import hash: changing either reimports them all. Use <see cref="ImportDependencies"/> instead.
    /// </summary>
    internal sealed class ModelBakePostprocessor : AssetPostprocessor
    {
        public override uint GetVersion() => 1;

        // Late, so that other postprocessors have finished with the meshes.
        public override int GetPostprocessOrder() => 10000;

        private void OnPostprocessModel(GameObject root)
        {
            Attempt(() => ModelNotes.Forget(assetPath));
            BakeRecipe? recipe;
            ImportRule rule;
            try
            {
                recipe = ImportBaking.RecipeOf((ModelImporter)assetImporter, InkhullSettings.Load, out rule);
            }
            catch (InkhullException error)
            {
                Postpone(error.Message);
                return;
            }
            if (recipe == null)
            {
                return;
            }
            context.DependsOnCustomDependency(ImportDependencies.Library);
            if (rule != null)
            {
                context.DependsOnCustomDependency(ImportDependencies.Of(rule));
            }
            if (ImportLibrary.Probe() is string reason)
            {
                // On a first import the plugin may simply not have had its turn yet.
                context.DependsOnArtifact(PluginPaths.Editor);
                Postpone(reason);
                return;
            }
            Attempt(() => Bake(MeshDraft.Of(RendererMeshes.Under(new[] { root }), recipe.Value)));
        }

        private static void OnPostprocessAllAssets(
            string[] imported, string[] deleted, string[] moved, string[] movedFrom, bool didDomainReload)
        {
            if (didDomainReload)
            {
                ImportSync.AfterReload();
            }
            ImportSync.AfterImport(imported, moved, movedFrom);
        }

        private void Bake(List<MeshDraft> drafts)
        {
            // Another asset's mesh, put here by some other postprocessor, is not this import's to change.
            drafts.RemoveAll(draft => EditorUtility.IsPersistent(draft.Mesh) && AssetDatabase.GetAssetPath(draft.Mesh) != assetPath);
            drafts.ForEach(draft => draft.GeometryVeto = ImportGeometry.Veto((ModelImporter)assetImporter, draft.Mesh));
            ModelDraft.Bake(drafts);
            foreach (MeshDraft failed in drafts.Where(draft => draft.Error != null))
            {
                context.LogImportWarning($"Inkhull did not bake mesh \"{failed.Mesh.name}\" of {assetPath}. {failed.Error}");
            }
            ModelNotes.WithoutLine.Set(assetPath, drafts.SelectMany(draft => draft.MaterialsWithoutLine).Distinct());
            ModelNotes.WithGeometry.Set(assetPath, drafts.Where(draft => draft.HasGeometry).Select(draft => draft.Mesh.name));
            ModelNotes.WithoutGeometry.Set(assetPath, drafts.Where(draft => draft.Report.NoGeometryReason != null)
                .GroupBy(draft => draft.Report.NoGeometryReason, draft => draft.Mesh.name)
                .Select(names => $"No rims or stitches on {Wording.List(names)}: {names.Key}."));
        }

        // Whatever goes wrong, the model must still import.
        private void Attempt(Action work)
        {
            try
            {
                work();
            }
            catch (Exception error)
            {
                context.LogImportWarning($"Inkhull did not bake {assetPath}. {error.Message}");
            }
        }

        private void Postpone(string reason)
        {
            context.LogImportWarning($"Inkhull could not bake {assetPath} yet, and will try again. {reason}");
            Attempt(() => ModelNotes.Waiting.Set(assetPath, new[] { reason }));
        }
    }
}
