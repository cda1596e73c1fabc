using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull.Editor
{
    /// <summary>What a mesh's channels hold, by its record or else by the library's rule. It needs no Read/Write.</summary>
    internal static class ChannelProbe
    {
        /// <summary>
        /// Where a bake goes when its channel is taken. TEXCOORD1 and 2 belong to lightmaps. TEXCOORD4 comes last, since
        /// Unity puts a skin's previous positions there while it draws motion vectors.
        /// </summary>
        public static readonly BakeTarget[] SpareTexCoords =
        {
            BakeTarget.TexCoord3, BakeTarget.TexCoord5, BakeTarget.TexCoord6, BakeTarget.TexCoord7, BakeTarget.TexCoord4,
        };

        /// <summary>The object-space offsets that a shader would read from the channel.</summary>
        public static Vector3[] Decode(Mesh mesh, BakeSettings channel)
        {
            var offsets = new Vector3[mesh.vertexCount];
            using Mesh.MeshDataArray data = MeshUtility.AcquireReadOnlyMeshData(mesh);
            MeshDecode.Offsets(data[0], channel, offsets);
            return offsets;
        }

        /// <summary>Whether the channel itself holds work that a bake into it would destroy.</summary>
        public static bool IsOccupied(Mesh mesh, BakeSettings channel) =>
            mesh.HasVertexAttribute(channel.target.Attribute()) && Ask(mesh, channel, input => input.FindObstacle()) == Obstacle.Channel;

        /// <summary>Whether the bake would destroy outline directions in the tangents, whatever its own channel holds.</summary>
        public static bool EndangersTangents(Mesh mesh, BakeSettings settings)
        {
            if (!settings.UsesTangentFrame)
            {
                return settings.target == BakeTarget.Tangent && IsOccupied(mesh, settings);
            }
            // The library names paint first, so it is asked about a channel that the mesh lacks.
            BakeTarget absent = SpareTexCoords.Where(spare => !mesh.HasVertexAttribute(spare.Attribute()))
                .DefaultIfEmpty(BakeTarget.Tangent).First();
            return mesh.HasVertexAttribute(VertexAttribute.Tangent)
                && Ask(mesh, new BakeSettings { target = absent }, input => input.FindObstacle()) != Obstacle.None;
        }

        /// <summary>Some exporters write an alpha of 0 throughout. Shaders read it as the width, so it hides the whole line.</summary>
        public static bool HasZeroAlpha(Mesh mesh) => mesh.colors32 is { Length: > 0 } colors && colors.All(color => color.a == 0);

        /// <summary>The bake that a shader would find in the channel, allowing for a few retouched vertices.</summary>
        public static BakeSettings? Find(Mesh mesh, BakeSettings channel)
        {
            BakeRecord record = BakeRecord.Of(mesh);
            if (record != null && record.settings.SharesChannel(channel))
            {
                return record.settings;
            }
            if (!mesh.HasVertexAttribute(channel.target.Attribute())
                || (channel.UsesTangentFrame && !mesh.HasVertexAttribute(VertexAttribute.Tangent)))
            {
                return null;
            }
            NativeRecognised found = Recognise(mesh, channel);
            channel.method = found.method;
            return found.drawable != 0 ? channel : (BakeSettings?)null;
        }

        /// <summary>Whether the channel holds usable outline directions, ours or another tool's.</summary>
        public static bool HoldsDirections(Mesh mesh, BakeSettings channel) => Find(mesh, channel) != null;

        /// <summary>Looks in the expected channel, then where the bake may have gone instead.</summary>
        public static BakeSettings? Locate(Mesh mesh, BakeSettings expected) =>
            BakeRecord.Of(mesh)?.settings ?? new[] { expected.target, BakeTarget.Color }.Union(SpareTexCoords)
                .Select(target => Find(mesh, expected.In(target))).FirstOrDefault(found => found != null);

        private static NativeRecognised Recognise(Mesh mesh, BakeSettings channel)
        {
            try
            {
                return Ask(mesh, channel, input => input.Recognise());
            }
            catch (InkhullException error) when (error is not LibraryUnavailableException)
            {
                // A mesh that cannot be baked holds no bake.
                return default;
            }
        }

        private static T Ask<T>(Mesh mesh, BakeSettings settings, Func<MeshSnapshot, T> question)
        {
            using var input = new MeshSnapshot();
            input.Open(mesh, MeshUtility.AcquireReadOnlyMeshData(mesh), settings);
            return question(input);
        }
    }
}
