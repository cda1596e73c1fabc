using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>
    /// The custom dependencies that opted-in models declare, so that Unity reimports them, and no
    /// others, when their rule or the library's output changes.
    /// </summary>
    internal static class ImportDependencies
    {
        public const string Library = "com.inkhull.outline/library";

        /// <summary>What this release's library reports.</summary>
        public const uint AlgorithmVersion = 3;

        private const string RulePrefix = "com.inkhull.outline/rule/";

        /// <summary>Raise this when a change to the C# side alters what an import writes.</summary>
        public const int ImportRevision = 2;

        public static string Of(ImportRule rule) => RulePrefix + Hash128.Compute(rule.Selector);

        /// <summary>Unity throws if this is called during an import.</summary>
        public static void Register(InkhullSettings settings)
        {
            AssetDatabase.UnregisterCustomDependencyPrefixFilter(RulePrefix);
            // Of two rules with one selector, only the first ever matches.
            foreach (IGrouping<string, ImportRule> rules in settings.rules.GroupBy(Of))
            {
                AssetDatabase.RegisterCustomDependency(rules.Key, Hash128.Compute(JsonUtility.ToJson(rules.First().recipe)));
            }
            AssetDatabase.RegisterCustomDependency(Library, Hash128.Compute($"{ImportLibrary.AlgorithmVersion}.{ImportRevision}"));
        }
    }
}
