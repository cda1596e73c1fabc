using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Inkhull
{
    /// <summary>What the library needs to know of a part beyond its mesh: its place, where it has a line, and how it moves.</summary>
    internal sealed unsafe class PartInput : IDisposable
    {
        private readonly List<IntPtr> held = new List<IntPtr>();
        private NativePart native;

        internal PartInput(ModelPart part) => Part = part;

        internal ModelPart Part { get; }

        /// <summary>Why the rims and stitches that were asked for are left out, or null.</summary>
        internal string Veto { get; private set; }

        internal bool MayReshape => native.geometry != NativeGeometry.Keep;

        internal void Read()
        {
            (Mesh mesh, BakeSettings settings) = (Part.Mesh, Part.Settings);
            if (Part.WidthMask != null && Part.WidthMask.Length != mesh.vertexCount)
            {
                throw new ArgumentException(
                    $"Mesh '{mesh.name}' has {mesh.vertexCount} vertices, but its WidthMask has {Part.WidthMask.Length} values.");
            }
            Veto = settings.AddsGeometry ? Part.GeometryVeto ?? MeshRebuild.Veto(mesh) : null;
            native = new NativePart
            {
                size = (uint)sizeof(NativePart),
                geometry = settings.AddsGeometry && Veto == null ? NativeGeometry.Add
                    : settings.geometry == GeometryMode.Remove && MeshRebuild.Veto(mesh) == null ? NativeGeometry.Remove
                    : NativeGeometry.Keep,
                options = Hold(new[] { settings.Options }),
                toModel = Part.ToModel is Matrix4x4 matrix ? (float*)Hold(new[] { matrix }) : null,
                lineless = (uint*)Hold(Part.SubmeshesWithoutLine),
                linelessCount = (uint)(Part.SubmeshesWithoutLine?.Length ?? 0),
                line = NativeView.Floats(Hold(Part.WidthMask), 1),
            };
            if (native.geometry == NativeGeometry.Add && mesh.vertexCount > 0)
            {
                ReadSkin(mesh);
            }
        }

        /// <summary>Valid until this is disposed. Any thread may call it.</summary>
        internal NativePart Describe(NativeMesh mesh, BlendShapes shapes)
        {
            for (int frame = 0; native.motion != null && frame < shapes.Count; frame++)
            {
                shapes.Expand(frame);
                fixed (Vector3* p = shapes.Positions, n = shapes.Normals, t = shapes.Tangents)
                {
                    NativeView positions = NativeView.Floats(p, 3), normals = NativeView.Floats(n, 3), tangents = NativeView.Floats(t, 3);
                    Native.Check(Native.inkhull_motion_add_morph(native.motion, mesh.vertexCount, &positions, &normals, &tangents));
                }
            }
            native.mesh = Hold(new[] { mesh });
            return native;
        }

        public void Dispose()
        {
            held.ForEach(Marshal.FreeHGlobal);
            held.Clear();
        }

        private void ReadSkin(Mesh mesh)
        {
            NativeArray<byte> counts = mesh.GetBonesPerVertex();
            native.motion = counts.Length + mesh.blendShapeCount > 0 ? Hold(new ulong[mesh.vertexCount]) : null;
            if (counts.Length > 0)
            {
                NativeArray<BoneWeight1> weights = mesh.GetAllBoneWeights();
                Native.Check(Native.inkhull_motion_add_skin(
                    native.motion, (uint)mesh.vertexCount, (byte*)counts.GetUnsafeReadOnlyPtr(),
                    (NativeBoneWeight*)weights.GetUnsafeReadOnlyPtr(), (uint)weights.Length));
            }
        }

        /// <summary>A copy in native memory, which lasts until this is disposed.</summary>
        private T* Hold<T>(T[] items) where T : unmanaged
        {
            if (items == null)
            {
                return null;
            }
            int bytes = checked(items.Length * sizeof(T));
            held.Add(Marshal.AllocHGlobal(Math.Max(bytes, 1)));
            var copy = (T*)held[held.Count - 1];
            fixed (T* first = items)
            {
                Buffer.MemoryCopy(first, copy, bytes, bytes);
            }
            return copy;
        }
    }
}
