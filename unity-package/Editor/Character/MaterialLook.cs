using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull.Editor
{
    /// <summary>
    /// What a material shows, in the properties of our shaders, and what of it they cannot show. It is read at once,
    /// so it can be applied to the same material after a change of shader.
    /// </summary>
    internal sealed class MaterialLook
    {
        private readonly List<(string Name, Action<Material> Set)> values = new List<(string, Action<Material>)>();
        private readonly HashSet<string> sameMeaning = new HashSet<string>();
        private readonly ICollection<string> driven;
        private int? queue;

        private MaterialLook(Material source, ICollection<string> driven) =>
            (Source, Surface, this.driven) = (source, new MaterialSurface(source), driven);

        public Material Source { get; }

        public MaterialSurface Surface { get; }

        /// <summary>Why the material would not look the same on Inkhull/Toon, to follow the word "because", or null.</summary>
        public string Loss { get; private set; }

        /// <summary>The properties that it sets.</summary>
        public IEnumerable<string> Names => values.Select(value => value.Name);

        /// <summary><paramref name="driven"/> are the properties that expressions and animations write.</summary>
        public static MaterialLook Of(Material source, ICollection<string> driven = null)
        {
            MaterialLook look = OfSurface(source, driven);
            if (MToonLook.Reads(source))
            {
                MToonLook.Read(look);
            }
            else if (PlainLook.Reads(source))
            {
                PlainLook.Read(look);
            }
            else
            {
                look.Lose(true, $"Inkhull/Toon cannot show all that {source.shader.name} does");
            }
            string[] lacking =
                look.driven.Where(name => source.HasProperty(WithoutTiling(name)) && !look.sameMeaning.Contains(name)).ToArray();
            look.Lose(lacking.Length > 0, $"an expression or an animation drives its {Wording.List(lacking)}, which Inkhull/Toon lacks");
            return look;
        }

        /// <summary>The albedo, tint, tiling, alpha clip, blending and culling alone.</summary>
        public static MaterialLook OfSurface(Material source, ICollection<string> driven = null)
        {
            var look = new MaterialLook(source, driven ?? Array.Empty<string>());
            MaterialSurface surface = look.Surface;
            // What the shader lacks is left alone: a material whose shader is missing still has its saved values.
            look.CopyTexture(ShaderNames.BaseMap, surface.AlbedoName);
            if (surface.AlbedoName != null)
            {
                look.SetTiling(ShaderNames.BaseMap);
            }
            if (surface.AlbedoName == ShaderNames.BaseMap)
            {
                look.sameMeaning.Add(ShaderNames.BaseMap + "_ST");
            }
            look.CopyColor(ShaderNames.BaseColor, surface.TintName);
            look.CopyFloat(ShaderNames.Cutoff, surface.CutoffName);
            look.Set(ShaderNames.AlphaClip, surface.Clips);
            look.Set(ShaderNames.Cull, surface.Cull);
            if (InkhullMaterials.IsOurs(source))
            {
                look.CopyFloat(ShaderNames.SurfaceBlend);
            }
            else
            {
                look.Set(ShaderNames.SurfaceBlend, !surface.Blends ? 0 : source.AnyOn("_ZWrite", "_M_ZWrite", "_BUILTIN_ZWrite") ? 2 : 1);
            }
            look.queue = InkhullMaterials.Uses(source, ShaderNames.Outline) ? (int?)null : source.renderQueue;
            return look;
        }

        /// <summary>Sets what the target's shader has of the look. The Outline shader keeps its own queue.</summary>
        public void ApplyTo(Material target)
        {
            foreach ((string _, Action<Material> set) in values.Where(value => target.HasProperty(value.Name)))
            {
                set(target);
            }
            InkhullMaterials.Sync(target);
            if (!InkhullMaterials.Uses(target, ShaderNames.Outline) && queue is int chosen && chosen != target.renderQueue)
            {
                target.renderQueue = chosen;
            }
        }

        public void Lose(bool lost, string reason) => Loss ??= lost ? reason : null;

        public void Set(string name, float value) => values.Add((name, target => target.SetFloat(name, value)));

        public void Set(string name, bool on) => Set(name, on ? 1f : 0f);

        public void Set(string name, Color value) => values.Add((name, target => target.SetColor(name, value)));

        /// <summary>Gives a texture the tiling of the source's albedo.</summary>
        public void SetTiling(string name) => values.Add((name, target =>
        {
            target.SetTextureScale(name, Surface.Scale);
            target.SetTextureOffset(name, Surface.Offset);
        }
        ));

        /// <summary>Whether a colour adds light, or something may make it do so later.</summary>
        public bool Shines(string color) =>
            Source.HasProperty(color)
                && (driven.Contains(color) || Source.GetColor(color) is var c && Mathf.Max(c.r, Mathf.Max(c.g, c.b)) > 0);

        public bool IsDriven(params string[] names) => names.Any(driven.Contains);

        public void CopyFloat(string name) => CopyFloat(name, name);

        public void CopyFloat(string name, string from)
        {
            if (Has(name, from))
            {
                Set(name, Source.GetFloat(from));
            }
        }

        public void CopyTexture(string name, string from)
        {
            if (!Has(name, from))
            {
                return;
            }
            Texture texture = Source.GetTexture(from);
            values.Add((name, target => target.SetTexture(name, texture)));
        }

        /// <summary>In linear colour space, Unity hands a shader an HDR colour as it is, and converts any other.</summary>
        public void CopyColor(string name, string from, bool hdr = false)
        {
            if (!Has(name, from))
            {
                return;
            }
            Color color = Source.GetColor(from);
            bool wasHdr = (Source.shader.GetPropertyFlags(Source.shader.FindPropertyIndex(from)) & ShaderPropertyFlags.HDR) != 0;
            if (wasHdr != hdr && QualitySettings.activeColorSpace == ColorSpace.Linear)
            {
                color = hdr ? color.linear : color.gamma;
                sameMeaning.Remove(name);
            }
            Set(name, color);
        }

        private static string WithoutTiling(string name) =>
            name.EndsWith("_ST", StringComparison.Ordinal) ? name.Substring(0, name.Length - 3) : name;

        private bool Has(string name, string from)
        {
            if (name == from)
            {
                sameMeaning.Add(name);
            }
            return from != null && Source.HasProperty(from);
        }
    }
}
