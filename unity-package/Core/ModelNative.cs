using System.Runtime.InteropServices;

// The whole-model half of inkhull.h.
namespace Inkhull
{
    internal enum NativeGeometry : uint { Add, Remove, Keep }

    /// <summary>Opaque.</summary>
    internal struct NativeModel { }

    internal struct NativeBoneWeight
    {
        internal float weight;
        internal uint bone;
    }

    internal unsafe struct NativePart
    {
        internal uint size;
        internal NativeGeometry geometry;
        internal NativeMesh* mesh;
        internal NativeOptions* options;
        internal float* toModel;
        internal ulong* motion;
        internal uint* lineless;
        internal NativeView line;
        internal uint linelessCount, reserved;
    }

    internal unsafe struct NativeBakedPart
    {
        internal uint size, vertexCount;
        internal uint* sources;
        internal uint submeshCount, changed, addedVertices, rimTriangles, stitchTriangles, reserved;
    }

    internal static unsafe partial class Native
    {
        /// <summary>The caller keeps the memory behind the parts in place during the call, and disposes the result.</summary>
        internal static ModelResult BakeModel(params NativePart[] parts)
        {
            NativeModel* model;
            fixed (NativePart* first = parts)
            {
                Check(inkhull_model_bake(first, (uint)parts.Length, &model));
            }
            return new ModelResult(model);
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_motion_add_skin(
            ulong* motion, uint vertexCount, byte* counts, NativeBoneWeight* weights, uint weightCount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_motion_add_morph(
            ulong* motion, uint vertexCount, NativeView* positions, NativeView* normals, NativeView* tangents);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int inkhull_model_bake(NativePart* parts, uint partCount, NativeModel** outModel);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_model_part(NativeModel* model, uint part, NativeBakedPart* outPart);

        // The header's pointer is to const, which C# cannot say.
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_model_indices(NativeModel* model, uint part, uint submesh, void* outIndices, uint* outCount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_model_write(NativeModel* model, uint part, NativeOutputs* outputs, NativeReport* report);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void inkhull_model_destroy(NativeModel* model);
    }
}
