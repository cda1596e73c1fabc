using System;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull
{
    /// <summary>A mesh as the library reads it, with no copy. Once disposed, it can be opened again.</summary>
    internal sealed unsafe class MeshSnapshot : IDisposable
    {
        internal Mesh Source;
        internal BakeSettings Settings;
        internal NativeMesh Views;

        /// <summary>The target channel as it is before the bake.</summary>
        internal NativeView Channel;

        private Mesh.MeshDataArray snapshot;
        private NativeArray<NativeSubmesh> submeshes;
        private int ownVertices;

        internal Mesh.MeshData Data => snapshot[0];
        internal int Count => (int)Views.vertexCount;

        /// <summary>Unity adds a blend shape's deltas to normals and tangents, and to no other channel.</summary>
        internal bool MustRebakeShapes =>
            Settings.target is BakeTarget.Tangent or BakeTarget.Normal && Count > 0 && Source.blendShapeCount > 0;

        /// <summary>The first of the vertices that the mesh has gained since its last bake, or else their number.</summary>
        internal int FirstNewVertex => ownVertices > 0 ? ownVertices : Count;

        /// <summary>Takes over <paramref name="acquired"/>, even if this throws.</summary>
        internal void Open(Mesh mesh, Mesh.MeshDataArray acquired, BakeSettings settings)
        {
            (Source, snapshot, Settings) = (mesh, acquired, settings);
            settings.Validate();
            Native.EnsureLoaded();
            Mesh.MeshData data = Data;
            (Views.size, Views.vertexCount) = ((uint)sizeof(NativeMesh), (uint)data.vertexCount);
            if (Count == 0)
            {
                return;
            }

            Views.positions = data.View(VertexAttribute.Position);
            Views.normals = data.View(VertexAttribute.Normal);
            Views.tangents = data.View(VertexAttribute.Tangent);
            Views.uvs = data.OptionalView(VertexAttribute.TexCoord0, 2);
            Channel = data.View(settings.target.Attribute());
            ownVertices = WrittenChannel.VerticesIn(mesh, settings.target, Channel, Count);
            ReadIndices(data);
        }

        /// <summary>What the channel holds. Any thread may ask, here and in the next two.</summary>
        internal NativeRecognised Recognise() => Native.Recognise(Views, Settings.Encoding, Channel.IsInteger ? default : Channel);

        internal Obstacle FindObstacle()
        {
            if (Count == 0)
            {
                return Obstacle.None;
            }
            if (Channel.IsInteger)
            {
                return Obstacle.Channel;
            }
            return Native.FindObstacle(Views, Settings.Encoding, ownVertices > 0 || Settings.MovesMask ? default : Channel);
        }

        /// <summary>Throws if the bake would lose work without consent, and chooses the width mask.</summary>
        internal void Admit()
        {
            Obstacle obstacle = Settings.replace ? Obstacle.None : FindObstacle();
            if (obstacle != Obstacle.None)
            {
                throw new InkhullException(Refusal(obstacle));
            }

            // Mesh.Clear keeps the last bake's colour channel, blank. That is no width mask: it would hide the whole outline.
            if (Settings.target != BakeTarget.Color || Settings.alpha == AlphaSource.Opaque)
            {
                return;
            }
            if (Channel.data == null || Channel.IsInteger || Channel.IsAllZero(Count))
            {
                return;
            }
            // After one bake the mask is in alpha, and the other components are directions.
            bool moves = Settings.MovesMask && ownVertices == 0 && Recognise().content != ChannelContent.Bake;
            Views.alpha = Channel.Component(moves ? Settings.alpha - AlphaSource.Red : 3);
        }

        /// <summary>Whether the mesh still has these vertices and faces.</summary>
        internal bool IsCurrent()
        {
            if (Source == null)
            {
                return false;
            }
            using Mesh.MeshDataArray now = MeshChannels.Snapshot(Source);
            return MeshChannels.SameGeometry(Data, now[0]);
        }

        /// <summary>Call before writing to the mesh, or Unity copies all of it.</summary>
        internal void Close() => MeshChannels.Free(ref snapshot);

        public void Dispose()
        {
            Close();
            MeshChannels.Free(ref submeshes);
            (Source, Views, Channel, ownVertices) = (null, default, default, 0);
        }

        private string Refusal(Obstacle obstacle)
        {
            const string Consent = "or turn on the setting 'replace'.";
            if (obstacle == Obstacle.Tangents || Settings.target == BakeTarget.Tangent)
            {
                return $"its tangents hold smoothed normals, which this bake would replace. Bake to a TEXCOORD in object space, {Consent}";
            }
            return Settings.target == BakeTarget.Color
                ? "its vertex colours are painted. Choose another target, such as TexCoord3, " +
                  $"or set 'alpha' to Red, Green or Blue to keep that one as the width mask, {Consent}"
                : $"its TEXCOORD{Settings.target - BakeTarget.TexCoord0} is in use. Choose another target, {Consent}";
        }

        private void ReadIndices(Mesh.MeshData data)
        {
            NativeArray<byte> indices = data.GetIndexData<byte>();
            if (indices.Length == 0 || data.subMeshCount == 0)
            {
                return;
            }
            Views.indices = indices.GetUnsafeReadOnlyPtr();
            Views.indexSize = data.indexFormat == IndexFormat.UInt16 ? 2u : 4u;
            Views.indexCount = (uint)indices.Length / Views.indexSize;

            submeshes = new NativeArray<NativeSubmesh>(data.subMeshCount, Allocator.Persistent);
            for (int i = 0; i < submeshes.Length; i++)
            {
                submeshes[i] = data.Submesh(i);
            }
            Views.submeshes = (NativeSubmesh*)submeshes.GetUnsafeReadOnlyPtr();
            Views.submeshCount = (uint)submeshes.Length;
        }
    }
}
