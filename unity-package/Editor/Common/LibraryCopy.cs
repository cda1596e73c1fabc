using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>
    /// Makes the editor load a copy of the native library, named after its content. A loaded library
    /// never unloads, and Windows locks its file, so loading the package's own would block an upgrade.
    /// </summary>
    internal static class LibraryCopy
    {
        private const string Folder = "Library/Inkhull/Native";

        /// <summary>Sends Mono's imports from <paramref name="importName"/> to a copy of the file. Loads nothing.</summary>
        public static void Redirect(string importName, string file)
        {
            byte[] content = File.ReadAllBytes(file);
            string copy = $"{Folder}/inkhull-{Hash128.Compute(content)}{Path.GetExtension(file)}";
            // Import workers run side by side, so only the editor writes.
            if (!File.Exists(ProjectFiles.FullPath(copy)) && !AssetDatabase.IsAssetImportWorkerProcess())
            {
                ProjectFiles.Write(copy, content);
            }
            if (File.Exists(ProjectFiles.FullPath(copy)))
            {
                mono_dllmap_insert(IntPtr.Zero, importName, null, Path.GetFullPath(ProjectFiles.FullPath(copy)), null);
                DeleteOthers(Path.GetFileName(copy));
            }
        }

        // At once, since Mono binds an import as soon as it compiles a method that calls it.
        [InitializeOnLoadMethod]
        private static void Start()
        {
            try
            {
                Redirect(Native.Library, FileUtil.GetPhysicalPath(PluginPaths.Editor));
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException or TypeLoadException)
            {
                // With no copy, or in an editor without Mono, Unity loads the package's own file.
            }
        }

        private static void DeleteOthers(string kept)
        {
            foreach (string other in Directory.GetFiles(ProjectFiles.FullPath(Folder)).Where(path => Path.GetFileName(path) != kept))
            {
                try
                {
                    File.Delete(other);
                }
                catch (Exception error) when (error is IOException or UnauthorizedAccessException)
                {
                    // It is still loaded, and goes after the next start.
                }
            }
        }

        // Part of Mono's embedding API. The newest entry for a name wins, and outlives a script reload.
        [DllImport("__Internal")]
        private static extern void mono_dllmap_insert(
            IntPtr assembly, string dll, string function, [MarshalAs(UnmanagedType.LPUTF8Str)] string targetDll, string targetFunction);
    }
}
