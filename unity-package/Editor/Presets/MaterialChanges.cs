using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>
    /// Makes materials read the bakes of their renderers. A material is changed in place only where that suits everything
    /// that draws with it. Otherwise the renderers get a copy, and its other users look as they did.
    /// </summary>
    internal sealed class MaterialChanges
    {
        /// <summary>The renderers that need the same of one material.</summary>
        private sealed class Need
        {
            public readonly List<Renderer> Renderers = new List<Renderer>();
            public Material Material;
            public BakeSettings Settings;
            public bool IgnoresAlpha;

            public bool IsMetBy(Material material) => MaterialState.IsUnchangedBy(material, Change);

            public void Change(Material material)
            {
                MaterialPresets.Change(material, Settings);
                if (IgnoresAlpha)
                {
                    PresetRecord.Set(material, ShaderNames.OutlineVertexAlpha, 0);
                }
            }
        }

        private readonly List<Need> needs = new List<Need>();

        /// <summary>The materials that <see cref="Apply"/> would change or copy.</summary>
        public List<Material> Pending =>
            needs.Where(need => !need.IsMetBy(need.Material)).Select(need => need.Material).Distinct().ToList();

        /// <summary>Notes that the renderer, whose mesh has this bake, draws with the material.</summary>
        public void Add(Renderer renderer, Material material, BakeSettings bake)
        {
            bool ours = MaterialSwitch.FamilyOf(material) == ShaderFamily.Inkhull;
            bool ignoresAlpha = ours && MaterialSwitch.UsesAlphaAsWidth(material)
                && ChannelProbe.HasZeroAlpha(RendererMeshes.Get(renderer));
            Need need =
                needs.Find(each => each.Material == material && each.IgnoresAlpha == ignoresAlpha && each.Settings.SharesChannel(bake)
                    && (ours || MaterialPresets.IsHalfLength(each.Settings) == MaterialPresets.IsHalfLength(bake)));
            if (need == null)
            {
                needs.Add(need = new Need { Material = material, Settings = bake, IgnoresAlpha = ignoresAlpha });
            }
            // A mesh whose mask moved to alpha needs more of the material than one that had no paint.
            if (bake.MovesMask)
            {
                need.Settings = bake;
            }
            need.Renderers.Add(renderer);
        }

        /// <summary>
        /// Makes the changes, with undo. <paramref name="say"/> hears of each material that was copied, or whose copy was updated.
        /// It gets null where there is nothing to say.
        /// </summary>
        public void Apply(Action<Material, string> say)
        {
            var users = new MaterialUsers(Pending);
            foreach (IGrouping<Material, Need> ofOne in needs.GroupBy(need => need.Material))
            {
                Material material = ofOne.Key;
                Need keeper = ofOne.FirstOrDefault(need => need.IsMetBy(material));
                if (keeper == null && !users.IsOutOfReach(material)
                    && SuitsTheOthers(ofOne.First(), users.Of(material).Except(ofOne.SelectMany(need => need.Renderers))))
                {
                    MaterialUsers.Change(material, (keeper = ofOne.First()).Change);
                }
                else if (keeper != null && MaterialCopies.KindOf(material) == CopyKind.Preset
                    && MaterialCopies.OriginOf(material) is Material origin)
                {
                    say(material, MaterialCopies.Update(material, Copy(origin, keeper)));
                }

                foreach (Need need in ofOne.Where(need => need != keeper && !need.IsMetBy(material)))
                {
                    Mesh mesh = RendererMeshes.Get(need.Renderers[0]);
                    Material copy = MaterialCopies.MadeFrom(material, CopyKind.Preset, mesh).FirstOrDefault(need.IsMetBy);
                    if (copy != null)
                    {
                        say(material, MaterialCopies.Update(copy, Copy(material, need)));
                    }
                    MaterialUsers.Replace(need.Renderers, material, copy != null ? copy : MaterialCopies.Save(Copy(material, need), mesh));
                    say(material,
                        $"A copy of it reads the bake on {Wording.List(need.Renderers.Select(renderer => renderer.name))}, "
                            + "so that its other users do not change.");
                }
            }
        }

        private static bool SuitsTheOthers(Need need, IEnumerable<Renderer> others) => need.IgnoresAlpha
            ? !others.Select(RendererMeshes.Get).Except(need.Renderers.Select(RendererMeshes.Get)).Any()
            : !MaterialPresets.Unbaked(others, need.Settings).Any();

        private static Material Copy(Material origin, Need need)
        {
            var copy = new Material(origin) { name = origin.name };
            need.Change(copy);
            return MaterialCopies.Mark(copy, origin, CopyKind.Preset);
        }
    }
}
