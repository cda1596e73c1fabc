using System;
using System.Collections.Generic;
using UnityEngine;

namespace Inkhull
{
    /// <summary>
    /// Notices edits to a mesh, of which Unity tells no one. A snapshot of the vertices and indices shares
    /// the mesh's memory until the mesh is written, so keeping one costs nothing and comparing it takes no time.
    /// </summary>
    internal sealed class MeshWatch : IDisposable
    {
        private Mesh.MeshDataArray last;
        private List<Matrix4x4> poses = new List<Matrix4x4>(), spare = new List<Matrix4x4>();
        private (int Shapes, int LastFrames) shapes;

        /// <summary>Whether the mesh differs from what the last call saw.</summary>
        internal bool Changed(Mesh mesh)
        {
            Mesh.MeshDataArray now = mesh != null && mesh.isReadable ? Mesh.AcquireReadOnlyMeshData(mesh) : default;
            bool rigChanged = now.Length > 0 && RigChanged(mesh);
            bool changed = last.Length > 0 && now.Length > 0 && (rigChanged || !MeshChannels.SameGeometry(last[0], now[0]));
            Dispose();
            last = now;
            return changed;
        }

        public void Dispose() => MeshChannels.Free(ref last);

        // Unity adds frames only to the last shape. Comparing the deltas would take too long for every frame.
        private bool RigChanged(Mesh mesh)
        {
            int count = mesh.blendShapeCount;
            (int, int) now = (count, count == 0 ? 0 : mesh.GetBlendShapeFrameCount(count - 1));
            mesh.GetBindposes(spare);
            bool changed = now != shapes || spare.Count != poses.Count;
            for (int bone = 0; bone < spare.Count && !changed; bone++)
            {
                changed = !spare[bone].Equals(poses[bone]);
            }
            (shapes, poses, spare) = (now, spare, poses);
            return changed;
        }
    }
}
