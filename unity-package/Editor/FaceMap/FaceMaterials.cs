using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>The two kinds of material that read a face map: Inkhull/Face and lilToon.</summary>
    internal static class FaceMaterials
    {
        internal const string LilMap = "_ShadowStrengthMask", LilMode = "_ShadowMaskType", LilShadows = "_UseShadow";

        /// <summary>
        /// The SDF mask type, the border that the map is made for, and Blend Y Direction so low that the light's height does not count.
        /// </summary>
        internal static readonly (string Property, float Value)[] LilSettings =
        {
            (LilMode, 2), (LilShadows, 1), ("_ShadowBorder", 0.5f), ("_ShadowFlatBlur", 0.001f)
        };

        internal static bool IsLilToon(Material material) =>
            material != null && material.HasProperty(LilMode) && material.HasProperty(LilMap);

        internal static bool IsOurs(Material material) => InkhullMaterials.Uses(material, ShaderNames.Face);

        /// <summary>The texture in the place that a map would take, or null.</summary>
        internal static Texture MapOf(Material material) =>
            IsOurs(material) ? material.GetTexture(ShaderNames.FaceMap) : IsLilToon(material) ? material.GetTexture(LilMap) : null;

        /// <summary>Whether it is Inkhull/Face, with no map and no midline of its own yet.</summary>
        internal static bool IsBlank(Material material) =>
            IsOurs(material) && MapOf(material) == null && material.GetFloat(ShaderNames.FaceMirrorCenter) == 0.5f;

        internal static int UvSet(Material material) =>
            IsOurs(material) ? Mathf.Clamp(Mathf.RoundToInt(material.GetFloat(ShaderNames.FaceMapUV)), 0, 3) : 0;

        /// <summary>lilToon reads the map through its main texture's tiling.</summary>
        internal static (Vector2 Scale, Vector2 Offset) Tiling(Material material) =>
            IsLilToon(material)
                ? (material.GetTextureScale("_MainTex"), material.GetTextureOffset("_MainTex"))
                : (new Vector2(1, 1), new Vector2(0, 0));

        /// <summary>How the material reads its map now. Any other material, or none, gives the usual.</summary>
        internal static FaceMapPlacement PlacementOf(Material material)
        {
            if (!IsOurs(material))
            {
                return new FaceMapPlacement(IsLilToon(material) ? FaceLayout.LilToon : FaceLayout.Mirrored, 0.5f, false);
            }
            TextureImporter importer = FaceMapAsset.ImporterOf(MapOf(material));
            return new FaceMapPlacement(
                material.GetFloat(ShaderNames.FaceMapLayout) != 0 ? FaceLayout.TwoSided : FaceLayout.Mirrored,
                material.GetFloat(ShaderNames.FaceMirrorCenter),
                importer != null && importer.wrapMode == TextureWrapMode.Repeat);
        }

        internal static bool CanRead(Material material, FaceLayout layout, FaceMapCurve curve) =>
            layout == FaceLayout.LilToon ? IsLilToon(material) : IsOurs(material) && curve == FaceMapCurve.Cosine;

        /// <summary>Gives the map to a material that <see cref="CanRead"/> it, with undo. A face mask that the artist made stays.</summary>
        internal static void Assign(
            Material material, Texture map, Texture faceMask, FaceMapFormat format, FaceMapPlacement placement, bool fromMesh)
        {
            Undo.RecordObject(material, "Assign Face Map");
            EditorUtility.SetDirty(material);
            if (placement.Layout == FaceLayout.LilToon)
            {
                material.SetTexture(LilMap, map);
                foreach ((string property, float value) in LilSettings)
                {
                    material.SetFloat(property, value);
                }
                return;
            }
            material.SetTexture(ShaderNames.FaceMap, map);
            material.SetFloat(ShaderNames.FaceMapLayout, (int)placement.Layout);
            material.SetFloat(ShaderNames.FaceMirrorCenter, placement.MirrorCenter);
            material.SetFloat(ShaderNames.FaceMapChannel, placement.Layout == FaceLayout.Mirrored && format.InAlpha() ? 1 : 0);
            material.SetFloat(ShaderNames.FaceInvert, 0);
            if (fromMesh)
            {
                material.SetFloat(ShaderNames.FaceSwapSides, 0);
            }
            else if (faceMask == null)
            {
                return;
            }
            Texture old = material.GetTexture(ShaderNames.FaceMask);
            if (old == null || AssetDatabase.GetAssetPath(old) is { Length: > 0 } path && FaceMapLabels.IsUnpainted(MaskFile.OnDisk(path)))
            {
                material.SetTexture(ShaderNames.FaceMask, faceMask);
            }
        }
    }
}
