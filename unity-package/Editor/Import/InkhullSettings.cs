using System;
using System.Collections.Generic;
using System.IO;

namespace Inkhull.Editor
{
    /// <summary>
    /// The Project Settings page's values. They are read from disk each time, since import workers
    /// are separate processes and version control changes the file under a running editor.
    /// </summary>
    [Serializable]
    internal sealed class InkhullSettings : StoredJson
    {
        public const string Path = "ProjectSettings/Inkhull.json";

        public List<ImportRule> rules = new List<ImportRule>();
        public bool checkBeforeBuild = true;

        public static InkhullSettings Load()
        {
            try
            {
                string json = ProjectFiles.Read(Path);
                return json == null ? new InkhullSettings() : Parse<InkhullSettings>(json, Path);
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException)
            {
                throw new InkhullException($"{Path} could not be read. {error.Message}", error);
            }
        }

        public void Save() => ProjectFiles.Write(Path, ToJson(indented: true) + "\n");

        public ImportRule RuleFor(string assetPath) => ImportRule.First(rules, assetPath);

        protected override void UpgradeFromVersion1() => rules.ForEach(rule => ImportBaking.KeepChannel(ref rule.recipe));
    }
}
