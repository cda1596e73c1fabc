using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Inkhull
{
    /// <summary>
    /// Writes head axes into one renderer's property blocks, beside whatever other scripts keep there.
    /// Blocks, not materials, hold the axes so that characters can share a material.
    /// </summary>
    internal readonly struct HeadFeed
    {
        private static readonly int ForwardId = Shader.PropertyToID(ShaderNames.HeadForward);
        private static readonly int UpId = Shader.PropertyToID(ShaderNames.HeadUp);
        private static readonly List<Material> Materials = new List<Material>();

        internal readonly Renderer Renderer;
        private readonly bool foundBlock;

        internal HeadFeed(Renderer renderer)
        {
            Renderer = renderer;
            foundBlock = renderer.HasPropertyBlock();
        }

        internal static bool IsWantedBy(Renderer renderer)
        {
            renderer.GetSharedMaterials(Materials);
            return Materials.Exists(material => material != null && material.HasProperty(ForwardId));
        }

        internal void Write(MaterialPropertyBlock scratch, Vector4 forward, Vector4 up)
        {
            if (Renderer == null)
            {
                return;
            }
            Renderer.GetPropertyBlock(scratch);
            scratch.SetVector(ForwardId, forward);
            scratch.SetVector(UpId, up);
            Renderer.SetPropertyBlock(scratch);

            // A block on one material slot hides the renderer's block from that slot.
            Renderer.GetSharedMaterials(Materials);
            for (int slot = 0; slot < Materials.Count; slot++)
            {
                Renderer.GetPropertyBlock(scratch, slot);
                if (scratch.isEmpty)
                {
                    continue;
                }
                scratch.SetVector(ForwardId, forward);
                scratch.SetVector(UpId, up);
                Renderer.SetPropertyBlock(scratch, slot);
            }
        }

        /// <summary>
        /// Hands the shader back to the material's axes. A value cannot be taken out of a block, so the block
        /// goes, and SRP batching returns, only if nobody else has put anything in it.
        /// </summary>
        internal void Release(MaterialPropertyBlock scratch)
        {
            if (Renderer == null)
            {
                return;
            }
            Write(scratch, Vector4.zero, Vector4.zero);
            Renderer.GetPropertyBlock(scratch);
            if (!foundBlock && !HoldsOtherValues(scratch))
            {
                Renderer.SetPropertyBlock(null);
            }
        }

        private bool HoldsOtherValues(MaterialPropertyBlock block) => Renderer.sharedMaterials
            .Where(material => material != null && material.shader != null)
            .SelectMany(material => Enumerable.Range(0, material.shader.GetPropertyCount()).Select(material.shader.GetPropertyNameId))
            .Any(id => id != ForwardId && id != UpId && block.HasProperty(id));
    }
}
