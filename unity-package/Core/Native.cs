using System;
using System.Runtime.InteropServices;

namespace Inkhull
{
    /// <summary>The functions of inkhull.h. Call <see cref="EnsureLoaded"/> before any of them.</summary>
    internal static unsafe partial class Native
    {
        // An import from __Internal is resolved by the linker, so without the static library it would break the build.
#if !UNITY_EDITOR && ((UNITY_IOS && INKHULL_IOS) || (UNITY_WEBGL && INKHULL_WEBGL))
        internal const string Library = "__Internal";
#else
        internal const string Library = "inkhull";
#endif

        internal const uint AbiVersion = 2;

        private static bool loaded;

        internal static uint AlgorithmVersion
        {
            get
            {
                EnsureLoaded();
                return inkhull_algorithm_version();
            }
        }

        internal static void EnsureLoaded()
        {
            if (loaded)
            {
                return;
            }
            // The ABI only grows, so a newer binary serves. An older one is what an upgrade leaves loaded.
            uint version = LoadedAbiVersion();
            if (version < AbiVersion)
            {
                throw new LibraryUnavailableException(
                    $"The loaded Inkhull library has ABI version {version}, but the package needs {AbiVersion}. " +
                    "Restart the Unity editor: it keeps a native library loaded after the package is upgraded.");
            }
            loaded = true;
        }

        internal static bool IsAvailable(out string reason)
        {
            reason = null;
            try
            {
                EnsureLoaded();
            }
            catch (LibraryUnavailableException error)
            {
                reason = error.Message;
            }
            return reason == null;
        }

        /// <summary>Call on the thread that got the status, because each thread has its own message.</summary>
        internal static void Check(int status)
        {
            if (status != 0)
            {
                throw new InkhullException(Marshal.PtrToStringUTF8(inkhull_last_error()));
            }
        }

        private static uint LoadedAbiVersion()
        {
#if !UNITY_EDITOR && ((UNITY_IOS && !INKHULL_IOS) || (UNITY_WEBGL && !INKHULL_WEBGL))
            throw new LibraryUnavailableException(
                "Inkhull's library is not linked into this player. Turn on baking at run time for iOS or WebGL " +
                "in Project Settings > Inkhull, or bake the mesh on import.");
#else
            try
            {
                return inkhull_abi_version();
            }
            catch (Exception error) when (error is DllNotFoundException or EntryPointNotFoundException or BadImageFormatException)
            {
                throw new LibraryUnavailableException(
                    $"Inkhull's native library could not be loaded on {RuntimeInformation.OSDescription} " +
                    $"({RuntimeInformation.ProcessArchitecture}). If the package was just added, restart the Unity editor. " +
                    "On a platform that has no Inkhull binary, bake meshes on import instead of at run time.", error);
            }
#endif
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr inkhull_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern uint inkhull_abi_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern uint inkhull_algorithm_version();
    }
}
