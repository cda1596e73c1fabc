using System;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;

namespace Inkhull.Editor
{
    /// <summary>A library that is linked into the player, and so stays out of builds until its define is set.</summary>
    internal sealed class StaticLibrary
    {
        public static readonly StaticLibrary IOS = new StaticLibrary(BuildTarget.iOS, NamedBuildTarget.iOS, "iOS", "INKHULL_IOS",
            () => PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK ? "In Player Settings, set Target SDK to Device SDK." : null);

        public static readonly StaticLibrary WebGL = new StaticLibrary(BuildTarget.WebGL, NamedBuildTarget.WebGL, "WebGL", "INKHULL_WEBGL",
            () => PlayerSettings.WebGL.threadsSupport ? "Turn off native multithreading (PlayerSettings.WebGL.threadsSupport)." : null);

        public static readonly StaticLibrary[] All = { IOS, WebGL };

        private readonly BuildTarget target;
        private readonly NamedBuildTarget group;
        private readonly string platform, define;
        private readonly Func<string> conflict;

        private StaticLibrary(BuildTarget target, NamedBuildTarget group, string platform, string define, Func<string> conflict) =>
            (this.target, this.group, this.platform, this.define, this.conflict) = (target, group, platform, define, conflict);

        public string Label => $"Bake at Run Time on {platform}";

        /// <summary>Whether Player Settings has the define.</summary>
        public bool Enabled
        {
            get => Defines().Contains(define);
            set => PlayerSettings.SetScriptingDefineSymbols(group, Defines().Where(other => other != define)
                .Concat(Enumerable.Repeat(define, value ? 1 : 0)).ToArray());
        }

        /// <summary>Whether the define is set anywhere: in Player Settings, by the active build profile, or by the build script.</summary>
        public bool IsLinked => Enabled || BuildDefines.Extra.Contains(define)
            || (EditorUserBuildSettings.activeBuildTarget == target
                && EditorUserBuildSettings.activeScriptCompilationDefines.Contains(define));

        /// <summary>The Player Setting that would make the link fail and how to change it, or null.</summary>
        public string LinkFailure => IsLinked && conflict() is string fix
            ? $"The {platform} library cannot be linked into this player. {fix} Or turn off \"{Label}\" in Project Settings > Inkhull."
            : null;

        /// <summary>The target's static library, or null if it does not use one.</summary>
        public static StaticLibrary For(BuildTarget target) => Array.Find(All, library => library.target == target);

        private string[] Defines()
        {
            PlayerSettings.GetScriptingDefineSymbols(group, out string[] defines);
            return defines;
        }
    }
}
