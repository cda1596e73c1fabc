using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Inkhull
{
    /// <summary>
    /// The frames of a mesh's blend shapes, each holding only the vertices that it changes. A face with hundreds of shapes would
    /// take gigabytes in the full arrays that Unity's API uses. Once read, any one thread may use them.
    /// </summary>
    internal sealed class BlendShapes
    {
        /// <summary>One frame in full, with an element for each vertex.</summary>
        internal Vector3[] Positions, Normals, Tangents;

        private readonly List<(string Shape, float Weight, Delta[] Deltas)> frames = new List<(string, float, Delta[])>();
        private readonly List<Delta> found = new List<Delta>();

        // For each vertex that the frames name, a chain of the vertices that copy it. Each link is a vertex plus 1, or 0 at the end.
        private int[] firstCopy, nextCopy;

        internal BlendShapes(int vertexCount) => Resize(vertexCount);

        internal BlendShapes(Mesh mesh) : this(mesh.blendShapeCount > 0 ? mesh.vertexCount : 0)
        {
            for (int shape = 0; shape < mesh.blendShapeCount; shape++)
            {
                for (int frame = 0; frame < mesh.GetBlendShapeFrameCount(shape); frame++)
                {
                    mesh.GetBlendShapeFrameVertices(shape, frame, Positions, Normals, Tangents);
                    frames.Add((mesh.GetBlendShapeName(shape), mesh.GetBlendShapeFrameWeight(shape, frame), Pack()));
                }
            }
        }

        internal int Count => frames.Count;

        /// <summary>
        /// Why the shapes could not be added again once cleared, or null. Importers can make what AddBlendShapeFrame refuses.
        /// </summary>
        internal static string Flaw(Mesh mesh)
        {
            var names = new HashSet<string>();
            for (int shape = 0; shape < mesh.blendShapeCount; shape++)
            {
                string name = mesh.GetBlendShapeName(shape);
                bool sound = names.Add(name) && mesh.GetBlendShapeFrameCount(shape) > 0;
                for (int frame = 1; frame < mesh.GetBlendShapeFrameCount(shape); frame++)
                {
                    sound &= mesh.GetBlendShapeFrameWeight(shape, frame) > mesh.GetBlendShapeFrameWeight(shape, frame - 1);
                }
                if (!sound)
                {
                    return $"Unity cannot rewrite the blend shape '{name}', whose name is repeated or whose frames are out of order";
                }
            }
            return null;
        }

        /// <summary>Puts a frame into the full arrays. Returns whether it changes a position or a normal.</summary>
        internal bool Expand(int frame)
        {
            Array.Clear(Positions, 0, Positions.Length);
            Array.Clear(Normals, 0, Normals.Length);
            Array.Clear(Tangents, 0, Tangents.Length);
            bool reshapes = false;
            foreach (ref Delta delta in frames[frame].Deltas.AsSpan())
            {
                for (int link = firstCopy?[delta.Vertex] ?? delta.Vertex + 1; link > 0; link = nextCopy?[link - 1] ?? 0)
                {
                    (Positions[link - 1], Normals[link - 1], Tangents[link - 1]) = (delta.Position, delta.Normal, delta.Tangent);
                    reshapes = reshapes || !IsZero(delta.Position) || !IsZero(delta.Normal);
                }
            }
            return reshapes;
        }

        /// <summary>Adds what is in the full arrays of <paramref name="other"/>, under the name and weight of its frame.</summary>
        internal void Add(BlendShapes other, int frame) =>
            frames.Add((other.frames[frame].Shape, other.frames[frame].Weight, other.Pack()));

        /// <summary>From now on, frames expand to a mesh whose vertices copy these <paramref name="sources"/>.</summary>
        internal void Gather(int[] sources)
        {
            if (Count == 0)
            {
                return;
            }
            (firstCopy, nextCopy) = (new int[Positions.Length], new int[sources.Length]);
            for (int v = 0; v < sources.Length; v++)
            {
                (nextCopy[v], firstCopy[sources[v]]) = (firstCopy[sources[v]], v + 1);
            }
            Resize(sources.Length);
        }

        internal bool AreThoseOf(Mesh mesh) => new BlendShapes(mesh) is var now && now.Count == Count && now.frames
            .Zip(frames, (a, b) => a.Shape == b.Shape && a.Weight.Equals(b.Weight)
                && MemoryMarshal.AsBytes(a.Deltas.AsSpan()).SequenceEqual(MemoryMarshal.AsBytes(b.Deltas.AsSpan())))
            .All(same => same);

        // Unity cannot replace one frame, only clear them all and add them again.
        internal void Write(Mesh mesh)
        {
            mesh.ClearBlendShapes();
            for (int frame = 0; frame < Count; frame++)
            {
                Expand(frame);
                mesh.AddBlendShapeFrame(frames[frame].Shape, frames[frame].Weight, Positions, Normals, Tangents);
            }
        }

        // Vector3's == would call a delta of a few micrometres zero.
        private static bool IsZero(in Vector3 delta) => delta.x == 0 && delta.y == 0 && delta.z == 0;

        private void Resize(int count) => (Positions, Normals, Tangents) = (new Vector3[count], new Vector3[count], new Vector3[count]);

        private Delta[] Pack()
        {
            found.Clear();
            for (int v = 0; v < Positions.Length; v++)
            {
                if (!IsZero(Positions[v]) || !IsZero(Normals[v]) || !IsZero(Tangents[v]))
                {
                    found.Add(new Delta { Vertex = v, Position = Positions[v], Normal = Normals[v], Tangent = Tangents[v] });
                }
            }
            return found.ToArray();
        }

        private struct Delta
        {
            internal int Vertex;
            internal Vector3 Position, Normal, Tangent;
        }
    }
}
