using UnityEditor;

namespace Inkhull.Editor
{
    /// <summary>What the editor is busy with.</summary>
    internal static class EditorState
    {
        /// <summary>Whether assets may be changed now without the artist having asked.</summary>
        public static bool IsIdle =>
            !EditorApplication.isUpdating && !EditorApplication.isCompiling && !EditorApplication.isPlayingOrWillChangePlaymode;
    }
}
