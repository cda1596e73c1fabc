using System;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>The controls of a recipe, for the window and the import rules.</summary>
    internal static class RecipeFields
    {
        // In the order of OutlinePreset.
        private static readonly string[] Presets =
        {
            "Inkhull or your own shader", "lilToon", "Poiyomi", "MToon", "Shaders that read the tangent"
        };

        public static BakeRecipe Draw(BakeRecipe recipe)
        {
            recipe.preset =
                (OutlinePreset)EditorGUILayout.Popup(new GUIContent("Preset", "The shader that will draw the outline."),
                    (int)recipe.preset, Presets);
            ref BakeSettings settings = ref recipe.settings;
            if (recipe.preset == OutlinePreset.Inkhull)
            {
                bool automatic = EditorGUILayout.Toggle(
                    new GUIContent("Automatic Channel", "The vertex colours, or a TEXCOORD where a material may show the colours."),
                    recipe.LeavesChannelOpen);
                recipe.alwaysColors = !automatic;
                settings.target = automatic ? BakeTarget.Color : Choose("Channel", "Where the direction is stored.", settings.target);
            }
            BakeTarget target = recipe.Resolve().target;
            if (target.IsTexCoord())
            {
                settings.texCoordEncoding = Choose("Encoding", "Tangent space follows skinning and batching.", settings.texCoordEncoding);
            }
            settings.method = Choose("Method", "Auto is Even: the line is as wide at corners as along faces.", settings.method);
            settings.weld = Choose("Weld", "Which vertices count as one position. Auto follows the mesh's size.", settings.weld);
            if (settings.weld == WeldMode.Distance)
            {
                float distance = EditorGUILayout.FloatField(new GUIContent("Weld Distance", "In the mesh's units."), settings.weldDistance);
                settings.weldDistance = float.IsFinite(distance) ? Math.Max(distance, 0f) : 0f;
            }
            bool adds = settings.AddsGeometry;
            if (adds != EditorGUILayout.Toggle(
                new GUIContent("Rims and Stitches", "Triangles with no area that give hems a line and keep joints closed."), adds))
            {
                settings.geometry = adds ? GeometryMode.Remove : GeometryMode.Auto;
            }
            if (target != BakeTarget.Normal)
            {
                recipe.paint = Choose("If Painted", "What to do when the channel holds an artist's work.", recipe.paint);
            }
            if (target == BakeTarget.Color)
            {
                bool reset = EditorGUILayout.Toggle(new GUIContent("Reset Alpha", "Vertex alpha is the width mask. This sets it to 1."),
                    settings.alpha == AlphaSource.Opaque);
                settings.alpha = reset ? AlphaSource.Opaque : AlphaSource.Keep;
            }
            if (BakeRecipe.SideEffect(target) is string sideEffect)
            {
                EditorGUILayout.HelpBox(sideEffect, MessageType.Warning);
            }
            return recipe;
        }

        private static T Choose<T>(string label, string tooltip, T value) where T : Enum =>
            (T)EditorGUILayout.EnumPopup(new GUIContent(label, tooltip), value);
    }
}
