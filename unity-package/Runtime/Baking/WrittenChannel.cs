using System;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Inkhull
{
    /// <summary>
    /// What the last bake wrote to a mesh, four bytes a vertex, for as long as the mesh lives. A channel that still
    /// holds it need not be examined, which saves the time in every frame and holds whatever a script did to the shape.
    /// </summary>
    internal sealed unsafe class WrittenChannel
    {
        private static readonly ConditionalWeakTable<Mesh, WrittenChannel> ByMesh = new ConditionalWeakTable<Mesh, WrittenChannel>();

        private uint[] marks = Array.Empty<uint>();
        private int count;
        private (BakeTarget, ComponentFormat, uint) layout;

        internal static void Record(Mesh mesh, BakeTarget target, NativeView written, int count)
        {
            if (target == BakeTarget.Normal)
            {
                return;
            }
            WrittenChannel last = ByMesh.GetValue(mesh, _ => new WrittenChannel());
            if (last.marks.Length < count)
            {
                last.marks = new uint[Math.Max(count, 2 * last.marks.Length)];
            }
            (last.count, last.layout) = (count, (target, written.format, written.components));
            int words = Words(target, written, out uint mask);
            for (int v = 0; v < count; v++)
            {
                last.marks[v] = Mark(written, v, words, mask);
            }
        }

        /// <summary>For a copy that Unity made.</summary>
        internal static void Inherit(Mesh copy, Mesh original)
        {
            if (!ByMesh.TryGetValue(original, out WrittenChannel last) || ByMesh.TryGetValue(copy, out _))
            {
                return;
            }
            ByMesh.Add(copy, new WrittenChannel { marks = (uint[])last.marks.Clone(), count = last.count, layout = last.layout });
        }

        /// <summary>How many vertices hold what was written, if any others came later and are blank. Otherwise 0.</summary>
        internal static int VerticesIn(Mesh mesh, BakeTarget target, NativeView channel, int count)
        {
            if (!ByMesh.TryGetValue(mesh, out WrittenChannel last) || last.layout != (target, channel.format, channel.components))
            {
                return 0;
            }
            int own = Math.Min(count, last.count), words = Words(target, channel, out uint mask);
            for (int v = 0; v < own; v++)
            {
                if (last.marks[v] != Mark(channel, v, words, mask))
                {
                    return 0;
                }
            }
            return channel.From(own).IsAllZero(count - own) ? own : 0;
        }

        // A bake writes floats or 8-bit colours. Alpha is left out: it is the artist's to change.
        private static int Words(BakeTarget target, NativeView view, out uint mask)
        {
            bool bytes = view.format == ComponentFormat.UNorm8;
            mask = bytes ? 0xFFFFFFu : uint.MaxValue;
            return bytes ? 1 : target == BakeTarget.Color ? 3 : (int)view.components;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static uint Mark(in NativeView view, long vertex, int words, uint mask)
        {
            var value = (uint*)((byte*)view.data + vertex * view.stride);
            uint mark = value[0] & mask;
            for (int word = 1; word < words; word++)
            {
                mark = (mark ^ mark >> 15) * 0x9E3779B1 + value[word];
            }
            return mark;
        }
    }
}
