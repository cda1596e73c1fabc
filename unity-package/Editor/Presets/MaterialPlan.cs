using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>What setting up some renderers' materials would change, worked out before any change.</summary>
    internal sealed class MaterialPlan
    {
        private readonly MaterialChanges changes = new MaterialChanges();
        private readonly List<Renderer> baked = new List<Renderer>();

        /// <summary><paramref name="expected"/> gives the channel in which to look for a mesh's bake first.</summary>
        public MaterialPlan(IEnumerable<Renderer> renderers, Func<Mesh, BakeSettings> expected = null)
        {
            foreach (Renderer renderer in renderers)
            {
                Mesh mesh = RendererMeshes.Get(renderer);
                BakeSettings? bake = renderer.TryGetComponent(out OutlineSmoother smoother)
                    ? smoother.Settings
                    : ChannelProbe.Locate(mesh, expected?.Invoke(mesh) ?? default);
                if (bake == null)
                {
                    Notes.Add($"\"{renderer.name}\" is not baked, so its materials were left alone.");
                    continue;
                }
                baked.Add(renderer);
                foreach (Material material in renderer.sharedMaterials.Distinct().Where(IsOutlineShader))
                {
                    Consider(renderer, material, bake.Value);
                }
            }
            (Changes, Notes) = (changes.Pending, Notes.Distinct().ToList());
        }

        /// <summary>The materials that do not yet read the bake.</summary>
        public List<Material> Changes { get; }

        /// <summary>What the artist has to do by hand.</summary>
        public List<string> Notes { get; } = new List<string>();

        /// <summary>Whether <see cref="Apply"/> sets up lilToon, and so looks for a face to give a map to.</summary>
        public bool HasLilToon => Changes.Any(FaceMaterials.IsLilToon);

        /// <returns>A sentence for each material that was copied, and for a lilToon face.</returns>
        public List<string> Apply()
        {
            var said = new List<string>();
            void Say(Material material, string text) => said.Add(text == null ? null : $"Material \"{material.name}\": {text}");
            changes.Apply(Say);
            if (HasLilToon)
            {
                LilToonFace.Give(baked, Say);
            }
            return said.FindAll(text => text != null);
        }

        private static bool IsOutlineShader(Material material) => material != null && material.shader != null
            && (MaterialSwitch.FamilyOf(material) != ShaderFamily.Unknown || MaterialSwitch.IsLocked(material));

        private void Consider(Renderer renderer, Material material, BakeSettings bake)
        {
            if (MaterialPresets.Obstacle(material, bake) is string obstacle)
            {
                Notes.Add(obstacle);
                return;
            }
            changes.Add(renderer, material, bake);
            if (MaterialSwitch.IsOutlineOff(material))
            {
                Notes.Add($"Material \"{material.name}\" has its outline turned off.");
            }
        }
    }
}
