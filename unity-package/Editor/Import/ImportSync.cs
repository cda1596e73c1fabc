using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>
    /// Keeps imported models in step with the rules and the library, from the main editor process.
    /// Dependencies are enough for a model with a toggle. One that a rule reaches may have an unbaked
    /// import from before the rule, which declared none and which Unity is free to use again, so its
    /// reimport is forced from here. So is that of a model that had to wait.
    /// </summary>
    internal static class ImportSync
    {
        private const string AppliedPath = "Library/Inkhull/Applied.json";
        private const string ReloadedKey = "Inkhull.ReloadedForLibrary";
        private const double PollSeconds = 2;

        // One retry for each script reload or change of the settings, so that a bake that keeps failing cannot loop.
        private static readonly HashSet<string> Retried = new HashSet<string>();
        private static readonly HashSet<string> Downloaded = new HashSet<string>();
        private static DateTime seenWriteTime;
        private static double nextPoll;

        /// <summary>Brings the imported models up to date with the settings file. Not for use during an import.</summary>
        public static void Run()
        {
            InkhullSettings settings = InkhullSettings.Load();
            if (!IsApplied(settings))
            {
                ImportDependencies.Register(settings);
                CatchUp(settings);
                AssetDatabase.Refresh();
            }
            RetryWaiting();
        }

        /// <summary>
        /// Unity does not reimport a model that moves, though it may have entered or left a rule's folder. A dependency
        /// on its materials would reimport it at each of their edits, where only gaining a line matters.
        /// </summary>
        public static void AfterImport(string[] imported, string[] moved, string[] movedFrom)
        {
            if (AssetDatabase.IsAssetImportWorkerProcess())
            {
                return;
            }
            if (LineMask.MaterialsWithLine(imported) is { Count: > 0 } lined)
            {
                Reimport(ModelNotes.WithoutLine.ModelsWithAny(lined).Where(path => AssetImporter.GetAtPath(path) != null));
            }
            if (AssetDatabase.IsCacheServerEnabled() && TryLoad(out InkhullSettings rules))
            {
                Reimport(imported
                    .Where(path => rules.RuleFor(path) != null && FollowsRules(path) && Downloaded.Add(path) && !HasAnyBake(path)));
            }
            if ((moved.Length == 0 && ModelNotes.Waiting.Models().Length == 0) || !TryLoad(out InkhullSettings settings))
            {
                return;
            }
            string[] waiting = ModelNotes.Waiting.Models();
            for (int i = 0; i < moved.Length; i++)
            {
                ModelNotes.Move(movedFrom[i], moved[i]);
            }
            Reimport(moved.Where((path, i) => waiting.Contains(movedFrom[i])
                || (settings.RuleFor(movedFrom[i]) != settings.RuleFor(path) && FollowsRules(path))));
            RetryWaiting();
        }

        /// <summary>
        /// A command-line build never idles, so what changed while the editor was closed cannot wait for <see cref="Poll"/>.
        /// </summary>
        public static void AfterReload()
        {
            if (!AssetDatabase.IsAssetImportWorkerProcess() && Application.isBatchMode && TryLoad(out InkhullSettings settings)
                && !IsApplied(settings))
            {
                CatchUp(settings);
            }
        }

        private static bool IsApplied(InkhullSettings settings) =>
            new Applied { rules = settings.rules }.ToJson() == ReadApplied().ToJson();

        private static void CatchUp(InkhullSettings settings)
        {
            (Applied before, Applied now) = (ReadApplied(), new Applied { rules = settings.rules });
            Reimport(AssetDatabase.FindAssets("t:Model").Select(AssetDatabase.GUIDToAssetPath)
                .Where(path => before.StampOf(path) != now.StampOf(path) && FollowsRules(path)));
            ProjectFiles.Write(AppliedPath, now.ToJson());
        }

        private static void RetryWaiting()
        {
            foreach (string gone in ModelNotes.Waiting.Models().Where(path => AssetImporter.GetAtPath(path) == null))
            {
                ModelNotes.Waiting.Remove(gone);
            }
            string[] waiting = ModelNotes.Waiting.Models();
            if (waiting.Length == 0)
            {
                return;
            }
            if (ImportLibrary.Probe() == null)
            {
                List<string> due = waiting.Where(Retried.Add).ToList();
                due.ForEach(ModelNotes.Waiting.Remove);
                Reimport(due);
            }
            else if (!SessionState.GetBool(ReloadedKey, false))
            {
                // Mono remembers that the library failed to load until the scripts are reloaded.
                SessionState.SetBool(ReloadedKey, true);
                EditorUtility.RequestScriptReload();
            }
        }

        // Runs before a starting editor imports anything.
        [InitializeOnLoadMethod]
        private static void Start()
        {
            Retried.Clear();
            Downloaded.Clear();
            seenWriteTime = default;
            nextPoll = 0;
            if (AssetDatabase.IsAssetImportWorkerProcess())
            {
                return;
            }
            EditorApplication.update += Poll;
            if (TryLoad(out InkhullSettings settings))
            {
                // With no Library folder, every model is about to be imported under the present rules.
                if (ProjectFiles.Read(AppliedPath) == null)
                {
                    ProjectFiles.Write(AppliedPath, new Applied { rules = settings.rules }.ToJson());
                }
                ImportDependencies.Register(settings);
            }
        }

        // Unity does not watch ProjectSettings for us, and version control may replace the file at any time.
        private static void Poll()
        {
            if (EditorApplication.timeSinceStartup < nextPoll || !EditorState.IsIdle)
            {
                return;
            }
            nextPoll = EditorApplication.timeSinceStartup + PollSeconds;
            DateTime writeTime = File.GetLastWriteTimeUtc(ProjectFiles.FullPath(InkhullSettings.Path));
            if (writeTime == seenWriteTime)
            {
                return;
            }
            seenWriteTime = writeTime;
            Retried.Clear();
            try
            {
                Run();
            }
            catch (InkhullException error) when (error.InnerException is IOException)
            {
                // Another program has the file open, and need not write it again.
                seenWriteTime = default;
            }
            catch (InkhullException error)
            {
                Debug.LogError($"Inkhull: {error.Message}");
            }
        }

        // Poll reports a file that cannot be read.
        private static bool TryLoad(out InkhullSettings settings)
        {
            try
            {
                settings = InkhullSettings.Load();
                return true;
            }
            catch (InkhullException)
            {
                settings = null;
                return false;
            }
        }

        private static bool FollowsRules(string path) =>
            AssetImporter.GetAtPath(path) is ModelImporter importer && !ImportBaking.HasOwnChoice(importer);

        // A cache server may hold the import from before the rule, which declared no dependency.
        private static bool HasAnyBake(string path)
        {
            try
            {
                return AssetDatabase.LoadAllAssetsAtPath(path).OfType<Mesh>()
                    .Any(mesh => ChannelProbe.Locate(mesh, ImportBaking.SettingsOf(mesh, InkhullSettings.Load) ?? default) != null);
            }
            catch (Exception error) when (error is InkhullException or ArgumentException)
            {
                return false;
            }
        }

        private static void Reimport(IEnumerable<string> paths)
        {
            List<string> all = paths.Distinct().ToList();
            if (all.Count == 0)
            {
                return;
            }
            AssetDatabase.StartAssetEditing();
            try
            {
                all.ForEach(path =>
                    AssetDatabase.ImportAsset(path, ImportAssetOptions.ForceUpdate | ImportAssetOptions.DontDownloadFromCacheServer));
            }
            finally
            {
                AssetDatabase.StopAssetEditing();
            }
        }

        // The file is only a cache: without it, every model that a rule matches is reimported.
        private static Applied ReadApplied()
        {
            try
            {
                return StoredJson.Parse<Applied>(ProjectFiles.Read(AppliedPath) ?? "", AppliedPath);
            }
            catch (InkhullException)
            {
                return new Applied();
            }
        }

        /// <summary>What the models in the Library folder were imported with.</summary>
        [Serializable]
        private sealed class Applied : StoredJson
        {
            public List<ImportRule> rules = new List<ImportRule>();
            public uint algorithmVersion = ImportLibrary.AlgorithmVersion;
            public int importRevision = ImportDependencies.ImportRevision;

            /// <summary>All that decides the bake of a model without a toggle. Null if no rule matches it.</summary>
            public string StampOf(string path) => ImportRule.First(rules, path) is ImportRule rule
                ? $"{rule.Selector}|{JsonUtility.ToJson(rule.recipe)}|{algorithmVersion}.{importRevision}"
                : null;
        }
    }
}
