using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>Checks that a renderer's mesh, materials and flags agree. One instance probes each mesh once.</summary>
    internal sealed class RendererCheck
    {
        private readonly bool stripsChannels;
        private readonly Dictionary<(Mesh, BakeSettings), bool> holds = new Dictionary<(Mesh, BakeSettings), bool>();
        private readonly Dictionary<Mesh, BakeSettings?> knownBakes = new Dictionary<Mesh, BakeSettings?>();
        private readonly HashSet<Mesh> seenMeshes = new HashSet<Mesh>();
        private InkhullSettings settings;

        public RendererCheck(bool stripsChannels) => this.stripsChannels = stripsChannels;

        public static bool IsStatic(Component component, StaticEditorFlags flag) =>
            (GameObjectUtility.GetStaticEditorFlags(component.gameObject) & flag) != 0;

        public List<OutlineProblem> Run(Renderer renderer)
        {
            Mesh mesh = RendererMeshes.Get(renderer);
            BakeSettings? atRunTime = renderer.TryGetComponent(out OutlineSmoother smoother) ? smoother.Settings : null;
            BakeSettings? known = atRunTime ?? KnownBake(mesh);
            var found = new List<(string Message, string Fix)>();
            var channels = new List<BakeSettings>();
            foreach (Material material in renderer.sharedMaterials)
            {
                if (MaterialSwitch.Reads(material) is BakeSettings channel)
                {
                    channels.Add(channel);
                    bool baked = (known != null && known.Value.SharesChannel(channel)) || Holds(mesh, channel);
                    found.AddRange(baked ? CheckUse(renderer, mesh, material, channel) : CheckUnbaked(mesh, material, channel, known));
                }
            }
            if (stripsChannels && atRunTime == null && known is BakeSettings bake && bake.target != BakeTarget.Normal
                && channels.Count == 0 && renderer.sharedMaterials.DefaultIfEmpty().Any(material => MaterialLine.Of(material).IsPossible))
            {
                found.Add((
                    $"Mesh \"{mesh.name}\" is baked into {Wording.Channel(bake.target)}, but none of its materials is known to read that, "
                        + "so Optimize Mesh Data may strip the bake from a player.",
                    "Assign and set up the outline material before building. "
                        + "If it is assigned at run time, turn off Optimize Mesh Data in Player Settings."));
            }
            if (known?.target == BakeTarget.Color
                && renderer.sharedMaterials.FirstOrDefault(ChannelRule.IsTintedByColors) is Material tinted)
            {
                found.Add(($"Mesh \"{mesh.name}\" is baked into the vertex colours, which tint material \"{tinted.name}\".",
                    atRunTime == null ? "Bake it again with Automatic Channel on." : "Choose a TEXCOORD in its Outline Smoother."));
            }
            found.AddRange(CheckCoverage(renderer, mesh));
            if (BakeRecord.Of(mesh) is BakeRecord record)
            {
                found.AddRange(CheckAsset(renderer, mesh, record));
            }
            if (atRunTime == null && (known != null || channels.Count > 0)
                && MeshUtility.GetMeshCompression(mesh) != ModelImporterMeshCompression.Off)
            {
                found.Add(($"Mesh \"{mesh.name}\" has Mesh Compression on, which rounds the bake and its tangents and can reopen seams.",
                    "Set Mesh Compression to Off in the model's import settings."));
            }
            return found.ConvertAll(problem => new OutlineProblem(renderer, problem.Message, problem.Fix));
        }

        private IEnumerable<(string, string)> CheckUnbaked(Mesh mesh, Material material, BakeSettings channel, BakeSettings? known)
        {
            string reads = $"Material \"{material.name}\" reads the outline from {Wording.Channel(channel.target)}";
            if (known is BakeSettings bake)
            {
                string place = bake.target == channel.target ? "another encoding" : Wording.Channel(bake.target);
                yield return ($"{reads}, but mesh \"{mesh.name}\" is baked into {place}.",
                    "Select the object and choose Inkhull > Set Up Materials.");
                yield break;
            }
            // Our shaders fall back to the normal, and a mesh with no hard edges needs no more.
            bool fallsBack = MaterialSwitch.FamilyOf(material) == ShaderFamily.Inkhull && channel.target != BakeTarget.Tangent
                && !ChannelProbe.IsOccupied(mesh, channel);
            if (!fallsBack || !Holds(mesh, new BakeSettings { target = BakeTarget.Normal }))
            {
                yield return ($"{reads}, but mesh \"{mesh.name}\" has no bake there, "
                    + $"so its outline will {(fallsBack ? "tear at hard edges" : "be distorted")}.",
                    "Select the object and choose Inkhull > Bake Outline, or turn on Bake on Import for its model.");
            }
        }

        private static IEnumerable<(string, string)> CheckUse(Renderer renderer, Mesh mesh, Material material, BakeSettings channel)
        {
            bool batched = IsStatic(renderer, StaticEditorFlags.BatchingStatic);
            if (channel.target.IsTexCoord() && channel.texCoordEncoding == TexCoordEncoding.ObjectSpace
                && (batched || renderer is SkinnedMeshRenderer))
            {
                yield return ($"Mesh \"{mesh.name}\" has an object-space bake, "
                    + $"which does not turn with {(batched ? "static batching" : "the bones")}.",
                    "Bake it again in tangent space.");
            }
            if (channel.target is BakeTarget.TexCoord1 or BakeTarget.TexCoord2 && IsStatic(renderer, StaticEditorFlags.ContributeGI))
            {
                yield return ($"Mesh \"{mesh.name}\" is baked into {Wording.Channel(channel.target)}, which its lightmap needs.",
                    "Bake it into TEXCOORD3 or later, or into the vertex colours.");
            }
            if (channel.target == BakeTarget.Tangent && material.TextureOf("_BumpMap") != null
                && material.FloatOf(ShaderNames.NormalMapEnabled) != 0)
            {
                yield return ($"Material \"{material.name}\" has a normal map, but the tangents of mesh \"{mesh.name}\" hold the outline.",
                    "Remove the normal map, or bake into another channel.");
            }
            if (batched && MaterialSwitch.FamilyOf(material) == ShaderFamily.Inkhull
                && MaterialSwitch.Number(material, "_OutlineWidthMode", 2) == 0
                && renderer.transform.lossyScale != Vector3.one)
            {
                yield return ($"Material \"{material.name}\" has its width in object units, "
                    + $"but static batching takes away the scale of \"{renderer.name}\".",
                    "Set the width in world units or pixels.");
            }
        }

        private IEnumerable<(string, string)> CheckCoverage(Renderer renderer, Mesh mesh)
        {
            Material[] materials = renderer.sharedMaterials;
            bool hasExtraOutline = materials.Skip(mesh.subMeshCount)
                .Any(material => MaterialSwitch.FamilyOf(material) == ShaderFamily.Inkhull);
            if (mesh.subMeshCount > 1 && hasExtraOutline && !HasOutlineSubmesh(mesh))
            {
                yield return ($"Only the last of the {mesh.subMeshCount} submeshes of mesh \"{mesh.name}\" is outlined, "
                    + "because Unity draws an extra material on that one alone.",
                    "Select the object and choose Inkhull > Add Outline Only, which covers them all.");
            }
            if (materials.Any(material => MaterialSwitch.Reads(material) != null && MaterialSwitch.UsesAlphaAsWidth(material))
                && seenMeshes.Add(mesh) && ChannelProbe.HasZeroAlpha(mesh))
            {
                yield return ($"Mesh \"{mesh.name}\" has vertex alpha 0 everywhere, which is the outline's width, so no line is drawn.",
                    "Select the object and choose Inkhull > Bake Outline, or paint the alpha.");
            }
        }

        private static bool HasOutlineSubmesh(Mesh mesh) =>
            BakeRecord.Of(mesh) is BakeRecord record && (record.outlineSubmesh || record.hulls.Count > 0);

        private static IEnumerable<(string, string)> CheckAsset(Renderer renderer, Mesh mesh, BakeRecord record)
        {
            Mesh source = record.LoadSource();
            if (source != null && record.HasSourceChanged(mesh, source))
            {
                yield return ($"Mesh \"{mesh.name}\" is out of date: {AssetDatabase.GetAssetPath(source)} has changed since the bake.",
                    record.IsReshaped(mesh) == true
                        ? "The mesh has edits of yours. To take the new source, choose Inkhull > Restore Original Meshes, and bake again."
                        : "Select the object and choose Inkhull > Bake Outline.");
            }
            if (!mesh.isReadable && VRChatRoute.IsOnAvatar(renderer))
            {
                yield return ($"Mesh \"{mesh.name}\" has Read/Write off, as its model had, and VRChat ranks such an avatar Very Poor.",
                    "Select the avatar and choose Inkhull > Prepare for VRChat.");
            }
            if (RendererMeshes.Has(renderer, "ProBuilderMesh"))
            {
                yield return ($"\"{renderer.name}\" may lose its baked mesh.", BakedMesh.ProBuilderAdvice);
            }
        }

        private bool Holds(Mesh mesh, BakeSettings channel)
        {
            if (!holds.TryGetValue((mesh, channel), out bool result))
            {
                result = holds[(mesh, channel)] = ChannelProbe.HoldsDirections(mesh, channel);
            }
            return result;
        }

        // Only meshes that Inkhull was asked to bake are probed, so a large scene costs little.
        private BakeSettings? KnownBake(Mesh mesh)
        {
            if (!knownBakes.TryGetValue(mesh, out BakeSettings? bake))
            {
                bake = BakeRecord.Of(mesh)?.settings;
                if (ImportBaking.SettingsOf(mesh, () => settings ??= InkhullSettings.Load()) is BakeSettings imported)
                {
                    bake = ChannelProbe.Locate(mesh, imported);
                }
                knownBakes[mesh] = bake;
            }
            return bake;
        }
    }
}
