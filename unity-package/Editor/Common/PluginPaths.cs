using System.Runtime.InteropServices;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>The asset paths of the package's native libraries.</summary>
    internal static class PluginPaths
    {
        public const string Folder = "Packages/com.inkhull.outline/Plugins";
        public const string WindowsArm64 = Folder + "/WindowsArm64/inkhull.dll";

        /// <summary>The library that this editor loads.</summary>
        public static string Editor => Application.platform switch
        {
            RuntimePlatform.WindowsEditor when RuntimeInformation.ProcessArchitecture == Architecture.Arm64 => WindowsArm64,
            RuntimePlatform.WindowsEditor => $"{Folder}/Windows/inkhull.dll",
            RuntimePlatform.OSXEditor => $"{Folder}/macOS/libinkhull.dylib",
            _ => $"{Folder}/Linux/libinkhull.so",
        };
    }
}
