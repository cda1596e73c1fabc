using UnityEngine;

namespace Inkhull
{
    /// <summary>The mesh field of a MeshFilter or a SkinnedMeshRenderer, whichever the object has at the moment.</summary>
    internal readonly struct MeshSlot
    {
        private readonly Component owner;

        internal MeshSlot(Component owner) => this.owner = owner;

        internal bool IsStaticallyBatched => owner.TryGetComponent(out Renderer renderer) && renderer.isPartOfStaticBatch;

        internal Mesh Mesh => owner.TryGetComponent(out SkinnedMeshRenderer skinned) ? skinned.sharedMesh
            : owner.TryGetComponent(out MeshFilter filter) ? filter.sharedMesh
            : null;

        /// <summary>The renderer's mesh, or null if it draws none.</summary>
        internal static Mesh Of(Renderer renderer) => renderer is MeshRenderer or SkinnedMeshRenderer ? new MeshSlot(renderer).Mesh : null;

        /// <summary>
        /// The one way to swap a mesh. A skinned renderer goes on drawing, and keeps its blend shape weights and its Cloth's constraints.
        /// </summary>
        internal void Assign(Mesh mesh)
        {
            if (owner.TryGetComponent(out SkinnedMeshRenderer skinned))
            {
                new PausedSkin(skinned).Resume(mesh);
            }
            else if (owner.TryGetComponent(out MeshFilter filter))
            {
                filter.sharedMesh = mesh;
            }
        }
    }
}
