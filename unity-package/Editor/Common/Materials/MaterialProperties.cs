using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull.Editor
{
    /// <summary>
    /// Reads properties that a shader may lack. A material also keeps the values of every shader that it once had,
    /// and these never see them.
    /// </summary>
    internal static class MaterialProperties
    {
        public static IEnumerable<(string Name, ShaderPropertyType Type, ShaderPropertyFlags Flags)> Declared(this Material material) =>
            Enumerable.Range(0, material.shader.GetPropertyCount())
                .Select(i => (material.shader.GetPropertyName(i), material.shader.GetPropertyType(i), material.shader.GetPropertyFlags(i)));

        /// <summary>The first of the names that the shader has, or null.</summary>
        public static string FirstOf(this Material material, params string[] names) => names.FirstOrDefault(material.HasProperty);

        public static float? FloatOf(this Material material, params string[] names) =>
            material.FirstOf(names) is string name ? material.GetFloat(name) : (float?)null;

        public static Texture TextureOf(this Material material, params string[] names) =>
            material.FirstOf(names) is string name ? material.GetTexture(name) : null;

        /// <summary>Whether any of the properties is there and not 0.</summary>
        public static bool AnyOn(this Material material, params string[] names) => names.Any(name => (material.FloatOf(name) ?? 0) != 0);
    }
}
