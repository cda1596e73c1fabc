#if UNITY_EDITOR
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull
{
    /// <summary>
    /// In edit mode a renderer holds its baked copy only while a camera draws. Saving, undo, duplicating and
    /// applying a prefab all happen at other times, so none of them can record the temporary mesh.
    /// </summary>
    internal static class EditModePreview
    {
        private static readonly HashSet<MeshSwap> Swaps = new HashSet<MeshSwap>();

        // A mirror or a probe draws inside another camera's drawing; only the outermost ends the loan.
        private static Camera outermost;

        static EditModePreview()
        {
            Camera.onPreCull += Begin;
            Camera.onPostRender += End;
            RenderPipelineManager.beginCameraRendering += (_, camera) => Begin(camera);
            RenderPipelineManager.endCameraRendering += (_, camera) => End(camera);
            // A camera can cull without ever finishing.
            EditorApplication.update += () => End(outermost);
            EditorApplication.projectChanged += RebakeAssets;
        }

        internal static void Add(MeshSwap swap) => Swaps.Add(swap);

        internal static void Remove(MeshSwap swap) => Swaps.Remove(swap);

        private static void Begin(Camera camera)
        {
            if (outermost == null)
            {
                outermost = camera;
            }
            // Unity builds a Cloth anew at each change of mesh, which is too slow for every drawing.
            foreach (MeshSwap swap in Swaps)
            {
                if (!swap.HasCloth)
                {
                    swap.Show();
                }
            }
        }

        private static void End(Camera camera)
        {
            if (outermost is null || !ReferenceEquals(camera, outermost))
            {
                return;
            }
            outermost = null;
            foreach (MeshSwap swap in Swaps)
            {
                swap.Hide();
            }
        }

        // A reimport keeps the Mesh object and changes what is in it.
        private static void RebakeAssets()
        {
            var done = new HashSet<SharedCopy>();
            foreach (MeshSwap swap in Swaps)
            {
                if (EditorUtility.IsPersistent(swap.Shared.Source) && done.Add(swap.Shared))
                {
                    swap.RebakeNow();
                }
            }
        }
    }
}
#endif
