using System;
using System.Runtime.InteropServices;

// The face-map part of inkhull.h. A test holds every size, offset and number here to the header.
namespace Inkhull
{
    /// <summary>What a transparent texel of a mask means.</summary>
    internal enum MaskTransparency { Auto, Dark, Lit }

    /// <summary>A face map's texels. The RGBA formats hold the value in all four channels.</summary>
    internal enum FaceMapFormat { Grey16, Grey8, Rgba16, Rgba8 }

    /// <summary>What a texel stores of the light angle t at which it goes dark.</summary>
    internal enum FaceMapCurve { Cosine, Angle }

    /// <summary>How a face map holds the light's two sides. The first two are the values of _FaceMapLayout.</summary>
    internal enum FaceLayout { Mirrored, TwoSided, LilToon }

    /// <summary>Masks <see cref="firstMask"/> and the next are not nested.</summary>
    internal struct FaceMapConflict
    {
        internal uint firstMask, texelCount, x, y;
    }

    /// <summary>Opaque: only ever pointed at.</summary>
    internal struct NativeFaceMap { }

    /// <summary>Opaque too.</summary>
    internal struct NativeFaceTexture { }

    internal unsafe struct NativeFaceMapOptions
    {
        internal uint size, maskCount;
        internal MaskTransparency transparency;
        internal float* angles;
    }

    internal unsafe struct NativeFaceMapReport
    {
        internal uint size, reversed, conflictCount;

        // A fixed buffer cannot hold structs: this is FaceMapConflict[MaxMasks - 1].
        internal fixed uint conflicts[(FaceMapBuilder.MaxMasks - 1) * 4];
    }

    internal unsafe struct NativeFaceFile
    {
        internal IntPtr name;
        internal uint* survey;
        internal uint isLabelled;
    }

    internal unsafe struct NativeFaceSeries
    {
        internal uint size, threshold, maskCount;
        internal fixed uint order[2 * FaceMapBuilder.MaxMasks];
        internal fixed byte notes[2048];
    }

    internal unsafe struct NativeFaceModel
    {
        internal uint size, vertexCount, triangleCount, materialCount;
        internal float* positions, uvs, headWeights;
        internal uint* indices, materials;
        internal IntPtr* materialNames;
        internal fixed float forward[3];
        internal fixed float up[3];
        internal uint leftHanded;
    }

    internal struct NativeFaceShape
    {
        internal uint size, width, height;
        internal float roundness, nose;
        internal uint lilToon;
    }

    internal struct NativeFaceTextureInfo
    {
        internal uint size, width, height;
        internal FaceLayout layout;
        internal float mirrorCenter;
        internal uint repeats, hasBothSides, hasFaceMask;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_map_create(NativeFaceMapOptions* options, NativeFaceMap** outMap);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_map_add_mask(NativeFaceMap* map, byte* pixels, uint width, uint height, uint channels);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_map_write(
            NativeFaceMap* map, FaceMapFormat format, FaceMapCurve curve, void* outTexels, UIntPtr outBytes, NativeFaceMapReport* report);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void inkhull_face_map_destroy(NativeFaceMap* map);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_map_compare_names(byte* a, byte* b, int* outOrder);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_map_uvs_stacked(
            float* positions, float* uvs, uint vertexCount, uint* indices, uint indexCount, uint* outStacked);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_map_set_threshold(NativeFaceMap* map, uint threshold);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_map_survey(
            byte* pixels, uint width, uint height, uint channels, MaskTransparency transparency, uint* outSurvey);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_map_order(
            NativeFaceFile* files, uint fileCount, uint isFolder, NativeFaceSeries* outSeries);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_find(NativeFaceModel* model, uint* outMaterial);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_texture_from_model(
            NativeFaceModel* model, uint material, NativeFaceShape* shape, NativeFaceTexture** outTexture);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_texture_from_masks(
            NativeFaceMap* left, NativeFaceMap* right, NativeFaceTexture* basis, NativeFaceTextureInfo* info,
            NativeFaceTexture** outTexture);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_texture_read(
            void* texels, FaceMapFormat format, FaceMapCurve curve, NativeFaceTextureInfo* info, NativeFaceTexture** outTexture);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_texture_info(NativeFaceTexture* texture, NativeFaceTextureInfo* outInfo);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_texture_write(
            NativeFaceTexture* texture, FaceMapFormat format, FaceMapCurve curve, void* outTexels, UIntPtr outBytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_texture_write_face_mask(NativeFaceTexture* texture, byte* outTexels, UIntPtr outBytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int inkhull_face_texture_write_mask(
            NativeFaceTexture* texture, uint right, float degrees, byte* outTexels, UIntPtr outBytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void inkhull_face_texture_destroy(NativeFaceTexture* texture);
    }
}
