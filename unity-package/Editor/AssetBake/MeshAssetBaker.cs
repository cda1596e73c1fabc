using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Inkhull.Editor
{
    /// <summary>Bakes to mesh assets, leaving the source meshes as they are.</summary>
    public static class MeshAssetBaker
    {
        /// <summary>Whether the imports that Unity reports now are of a bake's own files.</summary>
        internal static bool IsSaving { get; private set; }

        /// <summary>
        /// Saves a baked copy of every mesh of the targets and assigns it to their renderers, with undo.
        /// The meshes are baked as one model. One that was baked before updates the same asset, and keeps the edits made to that.
        /// One mesh's failure does not stop the others.
        /// </summary>
        /// <param name="targets">Meshes, renderers, or game objects with their children, in a scene or a prefab.</param>
        /// <param name="recipe">The preset, settings and paint choice.</param>
        /// <returns>One result for each distinct mesh.</returns>
        /// <exception cref="InkhullException">The editor is in Play mode, or the native library is not loaded.</exception>
        public static IReadOnlyList<BakedMesh> Bake(IEnumerable<Object> targets, BakeRecipe recipe = default) =>
            Run(targets, recipe, Mode.Script);

        /// <summary>
        /// Points the targets' renderers back at the meshes they were baked from, and stops their
        /// materials from reading the bake, with undo.
        /// </summary>
        /// <param name="targets">Renderers, or game objects with their children.</param>
        /// <returns>How many renderers changed.</returns>
        public static int Restore(IEnumerable<Object> targets)
        {
            // Read every record first, so that an unreadable one stops this before any change.
            var sources = RendererMeshes.Under(targets)
                .Select(renderer => (Renderer: renderer, Mesh: BakeRecord.Of(RendererMeshes.Get(renderer))?.LoadSource()))
                .ToList();
            List<Renderer> restored = sources.FindAll(source => source.Mesh != null && RendererMeshes.TrySet(source.Renderer, source.Mesh))
                .ConvertAll(source => source.Renderer);
            MaterialRestore.Run(restored);
            return restored.Count;
        }

        /// <summary>Bakes behind a progress bar, asking about paint. Cancelling throws, with nothing changed.</summary>
        /// <param name="targets">As for <see cref="Bake"/>.</param>
        /// <param name="recipe">Null bakes each mesh as it was baked before, and keeps paint without asking.</param>
        /// <param name="hulls">For each submesh that a renderer needs added, the submeshes that it repeats.</param>
        internal static IReadOnlyList<BakedMesh> BakeWithProgress(
            IEnumerable<Object> targets, BakeRecipe? recipe, Func<Renderer, IEnumerable<int[]>> hulls = null) =>
            Run(targets, recipe, Mode.Command, hulls);

        /// <summary>Brings baked assets up to date, each with its own settings, without undo.</summary>
        internal static IReadOnlyList<BakedMesh> BakeAgain(IEnumerable<Mesh> assets) => Run(assets, null, Mode.Background);

        private static IReadOnlyList<BakedMesh> Run(
            IEnumerable<Object> targets, BakeRecipe? recipe, Mode mode, Func<Renderer, IEnumerable<int[]>> hulls = null)
        {
            if (Application.isPlaying)
            {
                throw new InkhullException("Leave Play mode to bake to assets: what is assigned now would be lost.");
            }
            Native.EnsureLoaded();
            List<OutlineAsset> all = OutlineAssetFinder.For(targets?.ToList() ?? throw new ArgumentNullException(nameof(targets)));
            List<OutlineAsset> assets = all.FindAll(asset => asset.Result.Error == null);
            try
            {
                Dictionary<Mesh, string> physics = PhysicsMeshes.Loaded();
                foreach (OutlineAsset asset in assets)
                {
                    asset.Prepare(asset.IsNeighbour ? null : recipe,
                        asset.Result.Renderers.SelectMany(hulls ?? (_ => Array.Empty<int[]>())), physics);
                }
                ModelDraft.Bake(assets.ConvertAll(asset => asset.Draft), mayAsk: mode == Mode.Command,
                    done => mode != Mode.Command
                        || !EditorUtility.DisplayCancelableProgressBar("Baking outlines", "Nothing is saved until all are baked.", done));
                Save(assets, undoable: mode != Mode.Background);
                return all.Where(asset => !asset.IsNeighbour).Select(asset => asset.Result).ToList();
            }
            finally
            {
                assets.ForEach(asset => asset.Dispose());
                if (mode == Mode.Command)
                {
                    EditorUtility.ClearProgressBar();
                }
            }
        }

        private static void Save(List<OutlineAsset> assets, bool undoable)
        {
            // New assets beside the old ones are a model of their own.
            bool isNewModel = assets.Exists(asset => !asset.IsNeighbour && asset.Draft.Error == null && asset.SparesExisting);
            string model = assets.Select(asset => asset.Model).FirstOrDefault(name => name != "" && !isNewModel)
                ?? Guid.NewGuid().ToString("N");
            IsSaving = true;
            try
            {
                foreach (OutlineAsset asset in assets.Where(asset => !asset.IsNeighbour))
                {
                    asset.Draft.Attempt(() => asset.Save(model, undoable));
                    asset.Result.Error = asset.Draft.Error;
                }
            }
            finally
            {
                IsSaving = false;
            }
        }

        private enum Mode { Script, Command, Background }
    }
}
