using System.IO;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>Files of the project that are not assets, which import workers can read too.</summary>
    internal static class ProjectFiles
    {
        public static string Root => Path.GetDirectoryName(Application.dataPath);

        public static string FullPath(string path) => Path.Combine(Root, path);

        /// <summary>The file's text, or null if there is no such file.</summary>
        public static string Read(string path)
        {
            string file = FullPath(path);
            return File.Exists(file) ? File.ReadAllText(file) : null;
        }

        public static void Write(string path, string text) => Write(path, System.Text.Encoding.UTF8.GetBytes(text));

        /// <summary>Replaces the file in one step, so that a worker never reads half of it.</summary>
        public static void Write(string path, byte[] bytes)
        {
            string file = FullPath(path);
            string draft = file + ".tmp";
            Directory.CreateDirectory(Path.GetDirectoryName(file));
            try
            {
                File.WriteAllBytes(draft, bytes);
                if (File.Exists(file))
                {
                    File.Replace(draft, file, null);
                }
                else
                {
                    File.Move(draft, file);
                }
            }
            finally
            {
                File.Delete(draft);
            }
        }
    }
}
