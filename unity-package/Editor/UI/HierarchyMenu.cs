using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>
    /// The Hierarchy calls a menu item once for each of some of the selected objects, in an order of
    /// its own. This makes one command for the whole selection out of those calls.
    /// </summary>
    internal static class HierarchyMenu
    {
        private static readonly HashSet<Object> Covered = new HashSet<Object>();

        /// <summary>The objects to work on, or null if an earlier call of this click has covered this one.</summary>
        public static Object[] Targets(MenuCommand command)
        {
            Object context = command?.context;
            if (context == null)
            {
                return Selection.objects;
            }
            if (Covered.Remove(context))
            {
                return null;
            }
            if (!Selection.Contains(context))
            {
                return new[] { context };
            }
            Covered.UnionWith(Selection.objects);
            Covered.Remove(context);
            EditorApplication.delayCall += Covered.Clear;
            return Selection.objects;
        }
    }
}
