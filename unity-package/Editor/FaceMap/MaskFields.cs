using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>The Face Map window's list of masks, with its buttons and the files that are dropped on it.</summary>
    internal static class MaskFields
    {
        private static readonly string[] Transparencies = { "Automatic", "Dark", "Lit" };

        /// <returns>The edit that was asked for, or null. Run it after the layout; it returns whether the series changed.</returns>
        internal static Func<bool> Draw(MaskSeries series)
        {
            EditorGUILayout.Space();
            EditorGUILayout.LabelField("From masks", EditorStyles.boldLabel);
            EditorGUILayout.HelpBox("Drop PNG or JPEG files or their folder here: one for each light angle, white where the face is lit, " +
                "with the light on the character's left. 0 degrees is in front.", MessageType.None);
            Action change = DrawList(series);
            Func<IEnumerable<string>> added = DroppedFiles();
            using (new EditorGUILayout.HorizontalScope())
            {
                if (GUILayout.Button("Add Folder..."))
                {
                    added = () => new[] { EditorUtility.OpenFolderPanel("Folder of masks", "", "") };
                }
                if (GUILayout.Button("Add Selected"))
                {
                    added = () => Selection.objects.Select(asset => AssetDatabase.GetAssetPath(asset));
                }
                if (GUILayout.Button("Clear"))
                {
                    change = series.Clear;
                }
            }
            bool Edit()
            {
                change?.Invoke();
                // A cancelled panel and a scene object both give an empty path.
                string[] paths = added?.Invoke().Where(path => !string.IsNullOrEmpty(path)).ToArray() ?? Array.Empty<string>();
                if (paths.Length > 0)
                {
                    series.Add(paths);
                }
                return change != null || paths.Length > 0;
            }
            return change == null && added == null ? null : new Func<bool>(Edit);
        }

        private static Action DrawList(MaskSeries series)
        {
            int removed = -1;
            EditorGUI.BeginChangeCheck();
            for (int i = 0; i < series.paths.Count; i++)
            {
                using (new EditorGUILayout.HorizontalScope())
                {
                    using (new EditorGUI.DisabledScope(!series.customAngles))
                    {
                        series.angles[i] = EditorGUILayout.FloatField(series.Name(i), series.angles[i]);
                    }
                    removed = GUILayout.Button("Remove", GUILayout.Width(64)) ? i : removed;
                }
            }
            if (!string.IsNullOrEmpty(series.rightFolder))
            {
                EditorGUILayout.HelpBox($"The masks for the right are in {series.rightFolder}.", MessageType.None);
            }
            series.customAngles = EditorGUILayout.Toggle("Custom angles", series.customAngles);
            series.transparency = (MaskTransparency)EditorGUILayout.Popup("Transparent areas", (int)series.transparency, Transparencies);
            bool changed = EditorGUI.EndChangeCheck();
            return removed >= 0 ? () => series.RemoveAt(removed) : changed ? new Action(() => series.KeepAnglesEven()) : null;
        }

        private static Func<IEnumerable<string>> DroppedFiles()
        {
            EventType type = Event.current.type;
            if (type is not (EventType.DragUpdated or EventType.DragPerform) || DragAndDrop.paths.Length == 0)
            {
                return null;
            }
            DragAndDrop.visualMode = DragAndDropVisualMode.Copy;
            Event.current.Use();
            if (type == EventType.DragUpdated)
            {
                return null;
            }
            DragAndDrop.AcceptDrag();
            return () => DragAndDrop.paths;
        }
    }
}
