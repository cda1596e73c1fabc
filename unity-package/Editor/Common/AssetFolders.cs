using System;
using System.Text.RegularExpressions;
using UnityEditor;
using Object = UnityEngine.Object;

namespace Inkhull.Editor
{
    /// <summary>Where generated assets go.</summary>
    internal static class AssetFolders
    {
        private const string FolderName = "Inkhull";
        private const int NameLimit = 80;

        /// <summary>The Inkhull folder next to the asset, or Assets/Inkhull for what is built in, in a package or in a scene.</summary>
        public static string PathBeside(Object asset)
        {
            string path = asset == null ? "" : AssetDatabase.GetAssetPath(asset) ?? "";
            string parent = path.StartsWith("Assets/", StringComparison.Ordinal) ? path.Substring(0, path.LastIndexOf('/')) : "Assets";
            return parent.EndsWith("/" + FolderName, StringComparison.Ordinal) ? parent : $"{parent}/{FolderName}";
        }

        /// <summary>Creates and returns <see cref="PathBeside"/>.</summary>
        public static string Beside(Object asset)
        {
            string folder = PathBeside(asset);
            return AssetDatabase.IsValidFolder(folder)
                ? folder
                : AssetDatabase.GUIDToAssetPath(AssetDatabase.CreateFolder(folder.Substring(0, folder.LastIndexOf('/')), FolderName));
        }

        /// <summary>An unused path whose file name is valid on every system, whatever the object is called.</summary>
        public static string UniquePath(string folder, string name, string extension)
        {
            string safe = Regex.Replace(name, @"[<>:""/\\|?*~\p{Cc}]|\.(?!\d)|^\s*\.", "_").Trim();
            if (safe.Length > NameLimit)
            {
                safe = safe.Substring(0, char.IsLowSurrogate(safe[NameLimit]) ? NameLimit - 1 : NameLimit).TrimEnd();
            }
            if (Regex.IsMatch(safe, @"^(|CON|PRN|AUX|NUL|COM\d|LPT\d)(\.|$)", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant))
            {
                safe = safe.Replace('.', '_') + "_";
            }
            return AssetDatabase.GenerateUniqueAssetPath($"{folder}/{safe}.{extension.TrimStart('.')}");
        }
    }
}
