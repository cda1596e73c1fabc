using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Inkhull.Editor
{
    /// <summary>Turns a selection into one <see cref="OutlineAsset"/> for each mesh, and finds where each is placed in its model.</summary>
    internal sealed class OutlineAssetFinder
    {
        private const string SourceIsGone = "The mesh that it was baked from is gone. Assign an unbaked mesh and bake that.";

        private readonly Dictionary<Mesh, OutlineAsset> found = new Dictionary<Mesh, OutlineAsset>();
        private readonly List<OutlineAsset> assets = new List<OutlineAsset>();
        private readonly List<(string Path, BakeRecord Record)> records = BakeRecord.InProject();
        private readonly AssetUsers users;

        private OutlineAssetFinder() => users = new AssetUsers(assets.Select(asset => asset.Existing).Where(mesh => mesh != null));

        /// <summary>The targets' meshes, and then the unselected ones that their borders may meet.</summary>
        public static List<OutlineAsset> For(IReadOnlyList<Object> targets)
        {
            var finder = new OutlineAssetFinder();
            finder.AddRenderers(targets);
            foreach (Mesh mesh in targets.OfType<Mesh>().Where(mesh => mesh != null))
            {
                OutlineAsset asset = finder.Add(mesh, null);
                asset.IsNamed |= mesh == asset.Existing;
            }
            // Without its body, a head would get a rim at the neck.
            finder.AddRestOfEarlierBakes();
            finder.PlaceTheRest();
            finder.AddRestOfCharacters();
            return finder.assets;
        }

        private void AddRenderers(IReadOnlyList<Object> targets)
        {
            var seen = new HashSet<Renderer>();
            var models = new List<HashSet<OutlineAsset>>();
            foreach (Object target in targets)
            {
                var parts = RendererMeshes.Under(new[] { target }).Where(seen.Add)
                    .Select(renderer => (Renderer: renderer, Asset: Add(RendererMeshes.Get(renderer), renderer))).ToList();
                parts.ForEach(part => part.Asset.Result.Users.Add(part.Renderer));
                // A second instance of a model places nothing, or each of its meshes would be baked alone.
                var model = new HashSet<OutlineAsset>(parts.Select(part => part.Asset));
                if (model.Count > 1 && models.Exists(model.SetEquals))
                {
                    continue;
                }
                parts.ForEach(part => part.Asset.Placements.Add(part.Renderer));
                if (model.Count > 1)
                {
                    models.Add(model);
                }
            }
        }

        private void AddRestOfEarlierBakes()
        {
            var models = new HashSet<string>(assets.Select(asset => asset.Model).Where(model => model != ""));
            foreach ((string path, BakeRecord record) in records.Where(each => models.Contains(each.Record.model)))
            {
                if (Load(path) is Mesh mesh && !assets.Exists(asset => record.IsFor(asset.Result.Source)) && !found.ContainsKey(mesh))
                {
                    Add(mesh, null).IsNeighbour = true;
                }
            }
        }

        private void AddRestOfCharacters()
        {
            IEnumerable<GameObject> characters = assets.Where(asset => !asset.IsNeighbour).SelectMany(asset => asset.Placements)
                .Where(part => part is SkinnedMeshRenderer || part.GetComponentInParent<Animator>(true) != null)
                .Select(RendererMeshes.CharacterOf).Distinct();
            foreach (IGrouping<Mesh, Renderer> part in RendererMeshes.Under(characters).ToLookup(RendererMeshes.Get))
            {
                // A baked asset repeats faces for its outline materials, which would hide its borders.
                string path = AssetDatabase.GetAssetPath(part.Key);
                Mesh source = records.Find(each => each.Path == path).Record?.LoadSource() ?? part.Key;
                if (!found.ContainsKey(part.Key) && !assets.Exists(asset => asset.Result.Source == source))
                {
                    assets.Add(new OutlineAsset(source, null, users) { IsNeighbour = true });
                    assets.Last().Placements.AddRange(part);
                }
            }
        }

        private void PlaceTheRest()
        {
            Renderer anchor = assets.SelectMany(asset => asset.Placements).FirstOrDefault();
            foreach (OutlineAsset asset in assets.Where(asset => asset.Placements.Count == 0))
            {
                // The nearest user belongs to the same instance of the model.
                Renderer nearest = asset.Model == ""
                    ? null
                    : users.Renderers(asset.Existing).OrderByDescending(user => SharedAncestors(user, anchor)).FirstOrDefault();
                // Of two bakes of one source, only one can have its place.
                asset.Placements.AddRange(nearest != null
                    ? new[] { nearest }
                    : InOwnFile(asset.Result.Source).Except(assets.SelectMany(other => other.Placements)).ToArray());
                anchor ??= nearest;
            }
        }

        private static IEnumerable<Renderer> InOwnFile(Mesh source) =>
            RendererMeshes.Under(new[] { AssetDatabase.LoadAssetAtPath<GameObject>(AssetDatabase.GetAssetPath(source)) })
                .Where(renderer => RendererMeshes.Get(renderer) == source);

        private static int SharedAncestors(Renderer one, Renderer other) =>
            other == null ? 0 : one.GetComponentsInParent<Transform>(true).Count(other.transform.IsChildOf);

        private OutlineAsset Add(Mesh mesh, Renderer user)
        {
            if (found.TryGetValue(mesh, out OutlineAsset asset))
            {
                return asset;
            }
            try
            {
                asset = BakeRecord.Of(mesh) is BakeRecord record
                    ? new OutlineAsset(record.LoadSource() ?? throw new InkhullException(SourceIsGone), mesh, users)
                    : FromSource(mesh, user);
            }
            catch (InkhullException error)
            {
                asset = new OutlineAsset(mesh, null, users) { Result = { Error = error.Message } };
            }
            if (asset.Existing == null || found.TryAdd(asset.Existing, asset))
            {
                assets.Add(asset);
            }
            return found[mesh] = asset;
        }

        private OutlineAsset FromSource(Mesh source, Renderer user)
        {
            bool isAsset = EditorUtility.IsPersistent(source);
            string owner = isAsset ? "" : OwnerId(user);
            bool tints = user != null && user.sharedMaterials.Any(MaterialSurface.MayReadVertexColors);
            // An edited asset is no longer a bake of this source.
            Mesh existing = records
                .Where(each => isAsset
                    ? each.Record.IsFor(source)
                    : owner != "" && each.Record.owner == owner && IsSpare(each.Path, each.Record))
                .OrderBy(each => (each.Record.settings.target == BakeTarget.Color) == tints)
                .Where(each => each.Record.IsReshaped(Load(each.Path)) == false)
                .Select(each => Load(each.Path))
                .FirstOrDefault();
            // The selection may hold both a source and its bake.
            return existing != null && found.TryGetValue(existing, out OutlineAsset asset)
                ? asset
                : new OutlineAsset(source, existing, users) { Owner = owner };
        }

        // What uses the bake of a scene mesh has no other copy of that shape, and nor has an artist who edited the saved source.
        private bool IsSpare(string path, BakeRecord record) =>
            !users.Any(Load(path))
                && !(record.LoadSource() is Mesh saved && (users.Any(saved) || record.HasSourceChanged(Load(path), saved)));

        private static Mesh Load(string path) => AssetDatabase.LoadAssetAtPath<Mesh>(path);

        // Tools that generate a scene mesh make a new one at each edit, so its renderer identifies it.
        // Objects of a scene that was never saved have no identity yet.
        private static string OwnerId(Renderer user)
        {
            if (user == null)
            {
                return "";
            }
            GlobalObjectId id = GlobalObjectId.GetGlobalObjectIdSlow(user);
            return id.assetGUID.Empty() || id.targetObjectId == 0 ? "" : id.ToString();
        }
    }
}
