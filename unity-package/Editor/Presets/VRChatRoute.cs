using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>VRChat refuses an avatar with a component it does not know, so none of ours may stay on one.</summary>
    internal static class VRChatRoute
    {
        public static bool IsOnAvatar(Component component) =>
            component.GetComponentsInParent<Transform>(true).Any(parent => RendererMeshes.Has(parent, "VRCAvatarDescriptor"));

        public static List<MonoBehaviour> OurComponents(IEnumerable<GameObject> roots) => roots
            .SelectMany(root => root.GetComponentsInChildren<MonoBehaviour>(true))
            .Where(component => component != null && component.GetType().Assembly == typeof(OutlineSmoother).Assembly)
            .Distinct()
            .ToList();

        /// <summary>Removes our components with undo, and returns how many there were. Face shadows go on following the head.</summary>
        public static int RemoveOurComponents(IEnumerable<GameObject> roots)
        {
            List<MonoBehaviour> components = OurComponents(roots);
            foreach (FaceShadowHead head in components.OfType<FaceShadowHead>().Where(head => head.enabled && head.Head != null))
            {
                PinFace(head);
            }
            components.ForEach(Undo.DestroyObjectImmediate);
            return components.Count;
        }

        // With no component, the shader turns the material's own axes by the renderer's matrix.
        private static void PinFace(FaceShadowHead head)
        {
            List<Renderer> faces = head.GetComponentsInChildren<Renderer>(true)
                .Where(renderer => HeadFeed.IsWantedBy(renderer) && renderer.GetComponentInParent<FaceShadowHead>(true) == head)
                .ToList();
            foreach (SkinnedMeshRenderer skin in faces.OfType<SkinnedMeshRenderer>())
            {
                RootAt(skin, head.Head);
            }

            List<Material> materials = faces.SelectMany(face => face.sharedMaterials).Distinct()
                .Where(material => material != null && material.HasProperty(ShaderNames.FaceForward)).ToList();
            var users = new MaterialUsers(materials);
            foreach (IGrouping<Transform, Renderer> frame in faces
                .GroupBy(face => face is SkinnedMeshRenderer ? head.Head : face.transform))
            {
                // A skin's matrix is its root bone's without the scale.
                Vector3 Local(Vector3 axis) => (frame.Key == head.Head && frame.First() is SkinnedMeshRenderer
                    ? frame.Key.InverseTransformDirection(head.Head.TransformVector(axis))
                    : frame.Key.InverseTransformVector(head.Head.TransformVector(axis))).normalized;
                foreach (Material material in materials.Where(material => frame.Any(face => face.sharedMaterials.Contains(material))))
                {
                    users.ChangeFor(frame.Where(face => face.sharedMaterials.Contains(material)).ToList(), material, face =>
                    {
                        face.SetVector(ShaderNames.FaceForward, Local(head.Forward));
                        face.SetVector(ShaderNames.FaceUp, Local(head.Up));
                    });
                }
            }
        }

        // The bounds turn with the root bone, so the new ones hold the old however the head is turned.
        private static void RootAt(SkinnedMeshRenderer skin, Transform head)
        {
            Transform root = skin.rootBone != null ? skin.rootBone : skin.transform;
            if (root == head)
            {
                return;
            }
            Bounds bounds = skin.localBounds;
            float reach = Enumerable.Range(0, 8)
                .Select(corner => bounds.min + Vector3.Scale(bounds.size, new Vector3(corner & 1, corner >> 1 & 1, corner >> 2)))
                .Max(corner => head.InverseTransformPoint(root.TransformPoint(corner)).magnitude);
            Undo.RecordObject(skin, "Root Face At Head");
            skin.rootBone = head;
            skin.localBounds = new Bounds(Vector3.zero, 2 * reach * Vector3.one);
            RendererMeshes.Commit(skin);
        }
    }
}
