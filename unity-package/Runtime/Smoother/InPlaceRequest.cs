using UnityEngine;

namespace Inkhull
{
    /// <summary>The procedural mode: the script owns the mesh, so it is baked where it is.</summary>
    internal sealed class InPlaceRequest : SmootherRequest
    {
        private readonly OutlineSmoother owner;

        internal InPlaceRequest(OutlineSmoother owner) => this.owner = owner;

        internal void Update(bool inBackground) => Serve(new MeshSlot(owner).Mesh, owner.SafeSettings, inBackground, owner);

        protected override void Check(Mesh mesh)
        {
#if UNITY_EDITOR
            if (UnityEditor.EditorUtility.IsPersistent(mesh))
            {
                throw new InkhullException(
                    $"Mesh '{mesh.name}' is an asset, which the Procedural mode would change. Use the Shared Mesh mode.");
            }
#endif
            base.Check(mesh);
        }

        protected override bool IsWanted(Mesh mesh, BakeSettings settings) =>
            new MeshSlot(owner).Mesh == mesh && owner.SafeSettings.Equals(settings);

        protected override BakeReport BakeNow(Mesh mesh, BakeSettings settings) => OutlineBaker.Bake(mesh, settings);

        protected override Mesh Destination(Mesh mesh) => mesh;
    }
}
