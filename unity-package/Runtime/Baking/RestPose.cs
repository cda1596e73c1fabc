using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Inkhull
{
    /// <summary>
    /// Where a model's meshes lie in the pose that they were modelled in. Skins that share a bone are
    /// related through their bind poses for it, so the pose that the model is in plays no part.
    /// </summary>
    internal sealed class RestPose
    {
        private readonly Dictionary<Transform, Matrix4x4> bones = new Dictionary<Transform, Matrix4x4>();
        private readonly Transform top;

        // Matrices are taken up to the common parent and no further, since far from the origin the world's are too coarse.
        private RestPose(List<Transform> all)
        {
            top = all.FirstOrDefault();
            foreach (Transform transform in all)
            {
                while (top != null && !transform.IsChildOf(top))
                {
                    top = top.parent;
                }
            }
        }

        /// <summary>The matrix from each renderer's mesh to the model.</summary>
        internal static Dictionary<Renderer, Matrix4x4> Of(List<(Renderer Renderer, Mesh Mesh)> uses)
        {
            var skins = uses.Select(use => (use.Renderer, Joints: Joints(use.Renderer, use.Mesh)))
                .Where(skin => skin.Joints.Count > 0).OrderByDescending(skin => skin.Joints.Count).ToList();
            var pose = new RestPose(uses.Select(use => use.Renderer.transform)
                .Concat(skins.SelectMany(skin => skin.Joints, (_, joint) => joint.Bone)).ToList());
            var places = new Dictionary<Renderer, Matrix4x4>();
            while (skins.Count > 0)
            {
                int joined = skins.FindIndex(skin => skin.Joints.Exists(joint => pose.bones.ContainsKey(joint.Bone))),
                    next = joined < 0 ? 0 : joined;
                places[skins[next].Renderer] = pose.Place(skins[next].Joints);
                skins.RemoveAt(next);
            }
            foreach ((Renderer renderer, _) in uses)
            {
                places.TryAdd(renderer, pose.AtRest(renderer.transform));
            }
            return places;
        }

        /// <summary>The bones nearest to the root come first.</summary>
        private static List<(Transform Bone, Matrix4x4 BindPose)> Joints(Renderer renderer, Mesh mesh) =>
            (renderer is SkinnedMeshRenderer skin ? skin.bones : new Transform[0])
            .Zip(mesh.bindposes, (bone, bindPose) => (bone, bindPose))
            .Where(joint => joint.bone != null && joint.bindPose.determinant != 0).OrderBy(joint => Depth(joint.bone)).ToList();

        private static int Depth(Transform transform) => transform.parent == null ? 0 : 1 + Depth(transform.parent);

        private Matrix4x4 Place(List<(Transform Bone, Matrix4x4 BindPose)> joints)
        {
            int shared = joints.FindIndex(joint => bones.ContainsKey(joint.Bone));
            (Transform anchor, Matrix4x4 bindPose) = joints[shared < 0 ? 0 : shared];
            Matrix4x4 toModel = AtRest(anchor) * bindPose;
            foreach ((Transform bone, Matrix4x4 own) in joints)
            {
                bones.TryAdd(bone, toModel * own.inverse);
            }
            return toModel;
        }

        // What hangs on a bone goes back to rest with it.
        private Matrix4x4 AtRest(Transform transform)
        {
            if (transform != null && bones.TryGetValue(transform, out Matrix4x4 rest))
            {
                return rest;
            }
            if (transform == top)
            {
                return Matrix4x4.identity;
            }
            return AtRest(transform.parent) * Matrix4x4.TRS(transform.localPosition, transform.localRotation, transform.localScale);
        }
    }
}
