using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>
    /// The per-model toggle, which outranks the rules in Project Settings. It is an import setting:
    /// follow a change with <c>SaveAndReimport</c>, or make it in <c>OnPreprocessModel</c>.
    /// </summary>
    public static class ImportBaking
    {
        // The entry goes in extraUserProperties, a list that the .meta file keeps. The usual place,
        // userData, is one string that another tool may own.
        private const string Prefix = "inkhull:";

        /// <summary>Bakes the model whenever it is imported.</summary>
        /// <param name="importer">The model's importer.</param>
        /// <param name="recipe">The preset, settings and paint choice.</param>
        public static void Enable(ModelImporter importer, BakeRecipe recipe = default)
        {
            recipe.Resolve();
            Write(importer, new Toggle { bake = true, recipe = recipe });
        }

        /// <summary>Keeps the model unbaked, even where a rule matches it.</summary>
        /// <param name="importer">The model's importer.</param>
        public static void Disable(ModelImporter importer) => Write(importer, new Toggle());

        /// <summary>Removes the model's own choice, so that the rules decide.</summary>
        /// <param name="importer">The model's importer.</param>
        public static void FollowRules(ModelImporter importer) => Write(importer, null);

        /// <summary>The recipe that the model is baked with on import, or null if it is not.</summary>
        internal static BakeRecipe? RecipeOf(ModelImporter importer, Func<InkhullSettings> settings, out ImportRule rule)
        {
            rule = null;
            if (Entry(importer) is string entry)
            {
                Toggle toggle = StoredJson.Parse<Toggle>(entry.Substring(Prefix.Length), $"The Inkhull entry in {importer.assetPath}.meta");
                return toggle.bake ? toggle.recipe : null;
            }
            rule = settings().RuleFor(importer.assetPath);
            return rule?.recipe;
        }

        /// <summary>The settings that the mesh's model is baked with on import, or null if it is not.</summary>
        internal static BakeSettings? SettingsOf(Mesh mesh, Func<InkhullSettings> settings) =>
            EditorUtility.IsPersistent(mesh) && AssetImporter.GetAtPath(AssetDatabase.GetAssetPath(mesh)) is ModelImporter importer
                ? RecipeOf(importer, settings, out _)?.Resolve()
                : null;

        /// <summary>Materials that an import cannot see read the bake where version 1 put it, so it must not move.</summary>
        internal static void KeepChannel(ref BakeRecipe recipe) =>
            (recipe.alwaysColors, recipe.lowestFreeTexCoord) = (recipe.LeavesChannelOpen, recipe.paint == PaintChoice.UseFreeTexCoord);

        internal static bool HasOwnChoice(ModelImporter importer) => Entry(importer) != null;

        private static string Entry(ModelImporter importer) => importer.extraUserProperties.FirstOrDefault(IsOurs);

        private static bool IsOurs(string entry) => entry.StartsWith(Prefix, StringComparison.Ordinal);

        private static void Write(ModelImporter importer, Toggle toggle)
        {
            if (importer == null)
            {
                throw new ArgumentNullException(nameof(importer),
                    "Only FBX, OBJ and other ModelImporter files can be baked on import. Bake glTF and VRM to assets.");
            }
            var entries = importer.extraUserProperties.Where(entry => !IsOurs(entry) && !ImportGeometry.IsMark(entry)).ToList();
            if (toggle != null)
            {
                entries.Add(Prefix + toggle.ToJson());
            }
            importer.extraUserProperties = entries.ToArray();
            EditorUtility.SetDirty(importer);
        }

        [Serializable]
        private sealed class Toggle : StoredJson
        {
            public bool bake;
            public BakeRecipe recipe;

            protected override void UpgradeFromVersion1() => KeepChannel(ref recipe);
        }
    }
}
