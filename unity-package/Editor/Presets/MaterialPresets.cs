using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using static Inkhull.Editor.MaterialSwitch;

namespace Inkhull.Editor
{
    /// <summary>Sets up materials of Inkhull, lilToon, Poiyomi, StarRailNPRShader, HoyoToon and PrimoToon to read a bake.</summary>
    public static class MaterialPresets
    {
        // Remembers that the width is doubled, so that it never doubles twice.
        private const string WidthTag = "InkhullWidthScale";

        // Our own hull sinks by four widths, and both shaders give their width in hundredths of a unit.
        private const float SinkPerWidth = 4 * 0.01f;

        // Poiyomi takes its offset from clip-space depth, so the hull sinks by offset x distance / near plane. The sink is
        // matched at 50 near planes: from 0.5 to 2.5 m under VRChat's near planes of 0.01 to 0.05.
        private const float NearPlanes = 50;

        /// <summary>
        /// The renderers, in the open scenes and the project's prefabs and models, that draw with the material but
        /// lack this bake. <see cref="Apply"/> would distort their outlines.
        /// </summary>
        /// <param name="material">The material about to be set up.</param>
        /// <param name="settings">The settings of the bake that it is to read.</param>
        public static IReadOnlyList<Renderer> FindUnbaked(Material material, BakeSettings settings) =>
            Unbaked(new MaterialUsers(new[] { material }).Of(material), settings).ToList();

        /// <summary>
        /// Sets the material's switch, with undo. For lilToon and Poiyomi it also doubles the width for an even bake,
        /// which they draw at half width, and sets a depth bias if there is none. Applying again changes nothing.
        /// </summary>
        /// <param name="material">The material to change.</param>
        /// <param name="settings">The settings of the bake, as in <see cref="BakedMesh.Settings"/>.</param>
        /// <exception cref="InkhullException">The material is locked or read-only, or its shader cannot read this bake.</exception>
        public static void Apply(Material material, BakeSettings settings)
        {
            settings.Validate();
            if (Obstacle(material != null ? material : throw new ArgumentNullException(nameof(material)), settings) is string obstacle)
            {
                throw new InkhullException(obstacle);
            }
            if (IsSetUp(material, settings))
            {
                return;
            }
            if (EditorUtility.IsPersistent(material) && !AssetDatabase.IsNativeAsset(material))
            {
                throw new InkhullException(
                    $"Material \"{material.name}\" is part of a model file and read-only. Extract the model's materials first.");
            }
            MaterialUsers.Change(material, each => Change(each, settings));
        }

        internal static IEnumerable<Renderer> Unbaked(IEnumerable<Renderer> renderers, BakeSettings settings) => renderers
            .Where(renderer => !(renderer.TryGetComponent(out OutlineSmoother smoother) && smoother.Settings.SharesChannel(settings)))
            .GroupBy(RendererMeshes.Get)
            .Where(users => ChannelProbe.Find(users.Key, settings) == null)
            .SelectMany(users => users);

        /// <summary>Why the material, or a copy of it, cannot be set up for the bake, or null.</summary>
        internal static string Obstacle(Material material, BakeSettings settings)
        {
            bool known = FamilyOf(material) != ShaderFamily.Unknown;
            string name = $"Material \"{material.name}\"";
            if (!known && !IsLocked(material))
            {
                return $"{name} has a shader with no outline switch that Inkhull knows.";
            }
            if (OnlyTarget(material) is BakeTarget needed && needed != settings.target)
            {
                return $"{name} can read only {Wording.Channel(needed)}, and the bake is in {Wording.Channel(settings.target)}. "
                    + "Bake with its shader's preset.";
            }
            return IsLocked(material) && !(known && IsSetUp(material, settings))
                ? $"{name} is locked. Unlock it in its inspector, then set up the materials again."
                : null;
        }

        /// <summary>Makes the material read the bake.</summary>
        internal static void Change(Material material, BakeSettings settings)
        {
            switch (FamilyOf(material))
            {
                case ShaderFamily.Inkhull:
                    PointAt(material, settings);
                    // What the bake has taken over no longer holds what the feature reads.
                    if (settings.target is BakeTarget.Color or BakeTarget.Tangent)
                    {
                        PresetRecord.Set(material,
                            settings.target == BakeTarget.Color ? ShaderNames.VertexColorMode : ShaderNames.NormalMapEnabled, 0);
                    }
                    InkhullMaterials.Sync(material);
                    break;
                case ShaderFamily.LilToon:
                    PresetRecord.Set(material, LilToonMode, 2);
                    SetWidthAndBias(material, LilToonWidth, settings, "_OutlineZBias", SinkPerWidth);
                    break;
                case ShaderFamily.Poiyomi:
                    PresetRecord.Set(material, PoiyomiSwitch, 1);
                    // Red, green and blue now hold the direction, so a mask can only be in alpha.
                    if (settings.MovesMask || Number(material, PoiyomiMask) != 0)
                    {
                        PresetRecord.Set(material, PoiyomiMask, 4);
                    }
                    if (Number(material, "_OutlineZOffsetVertexColor") is >= 1 and <= 3)
                    {
                        PresetRecord.Set(material, "_OutlineZOffsetVertexColor", 0);
                    }
                    // 9.2 made the offset's unit a hundred times smaller, and added the channel.
                    float unit = material.HasProperty("_OutlineZOffsetChannel") ? 0.0001f : 0.01f;
                    SetWidthAndBias(material, PoiyomiWidth, settings, "_Offset_Z", SinkPerWidth / NearPlanes / unit);
                    break;
                case ShaderFamily.StarRail:
                    SetStarRail(material, tangent: true);
                    break;
                case ShaderFamily.HoyoToon when !IsOutlineOff(material):
                    PresetRecord.Set(material, HoyoToonType, 2);
                    break;
            }
        }

        /// <summary>Undoes <see cref="Change"/>, for a mesh that has no bake.</summary>
        internal static void Revert(Material material, Mesh mesh)
        {
            LilToonFace.TakeBack(material);
            PresetRecord.Revert(material);
            ShaderFamily family = FamilyOf(material);
            if (family is ShaderFamily.LilToon or ShaderFamily.Poiyomi)
            {
                ScaleWidth(material, family == ShaderFamily.LilToon ? LilToonWidth : PoiyomiWidth, false);
            }
            InkhullMaterials.Sync(material);
            if (PointedAt(material) is not BakeSettings channel || ChannelProbe.HoldsDirections(mesh, channel))
            {
                return;
            }
            switch (family)
            {
                // Our shaders use the normals where the channel is missing or white.
                case ShaderFamily.Inkhull when channel.target == BakeTarget.Color
                    ? mesh.colors32.Any(color => (color.r & color.g & color.b) != byte.MaxValue)
                    : mesh.HasVertexAttribute(channel.target.Attribute()):
                    PointAt(material, new BakeSettings { target = BakeTarget.Normal });
                    break;
                case ShaderFamily.LilToon or ShaderFamily.Poiyomi:
                    material.SetFloat(family == ShaderFamily.LilToon ? LilToonMode : PoiyomiSwitch, 0);
                    break;
                case ShaderFamily.StarRail:
                    SetStarRail(material, tangent: false);
                    break;
                case ShaderFamily.HoyoToon:
                    material.SetFloat(HoyoToonType, 1);
                    break;
            }
        }

        /// <summary>Colours hold an even bake at half length, and lilToon and Poiyomi do not normalise it.</summary>
        internal static bool IsHalfLength(BakeSettings settings) => settings.method is BakeMethod.Auto or BakeMethod.Even;

        private static bool IsSetUp(Material material, BakeSettings settings) =>
            MaterialState.IsUnchangedBy(material, trial => Change(trial, settings));

        private static void SetWidthAndBias(Material material, string width, BakeSettings settings, string bias, float biasPerWidth)
        {
            ScaleWidth(material, width, IsHalfLength(settings));
            // A bias that the artist has set back to 0 stays there.
            if (material.FloatOf(bias) == 0 && !PresetRecord.Has(material, bias) && !IsLocked(material))
            {
                PresetRecord.Set(material, bias, material.GetFloat(width) * (IsHalfLength(settings) ? 0.5f : 1) * biasPerWidth);
            }
        }

        private static void ScaleWidth(Material material, string property, bool doubled)
        {
            if (doubled == (material.GetTag(WidthTag, false) == "2"))
            {
                return;
            }
            material.SetFloat(property, material.GetFloat(property) * (doubled ? 2f : 0.5f));
            material.SetOverrideTag(WidthTag, doubled ? "2" : "");
        }

        private static void SetStarRail(Material material, bool tangent)
        {
            material.SetFloat(StarRailSource, tangent ? 0 : 1);
            material.DisableKeyword(tangent ? "_OUTLINENORMAL_NORMAL" : "_OUTLINENORMAL_TANGENT");
            material.EnableKeyword(tangent ? "_OUTLINENORMAL_TANGENT" : "_OUTLINENORMAL_NORMAL");
        }
    }
}
