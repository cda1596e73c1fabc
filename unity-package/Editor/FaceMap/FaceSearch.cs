using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>A character's meshes at rest in its root's space, gathered for the library to find the face and make its map.</summary>
    internal sealed class FaceSearch
    {
        private readonly FaceMapModel model = new FaceMapModel();
        private readonly List<Material> materials = new List<Material>();
        private readonly Transform root, head;
        private readonly Material face;
        private readonly Matrix4x4 headAtRest;

        /// <summary><paramref name="face"/> chooses the UVs, and may be null.</summary>
        internal FaceSearch(GameObject character, Material face)
        {
            (root, this.face) = (character.transform, face);
            head = HeadRig.FindHead(root);
            List<Renderer> renderers = RendererMeshes.Under(new[] { character });
            if (head != null)
            {
                Renderer bound = renderers.FirstOrDefault(renderer => HeadBindPose(renderer) != null);
                headAtRest = bound != null ? AsItStands(bound.transform) * HeadBindPose(bound).Value.inverse : AsItStands(head);
                (Vector3 forward, Vector3 up, _) = HeadRig.Axes(root, head);
                (forward, up) = (headAtRest.MultiplyVector(forward), headAtRest.MultiplyVector(up));
                (model.Forward, model.Up) = ((forward.x, forward.y, forward.z), (up.x, up.y, up.z));
            }
            renderers.ForEach(Add);
        }

        /// <summary>Where the face looks, in the world, with the head at rest.</summary>
        internal Vector3 Forward => root.TransformVector(new Vector3(model.Forward.X, model.Forward.Y, model.Forward.Z)).normalized;

        /// <summary>Finds the face from the meshes and the rig, with names as a hint. With no sure answer, says why.</summary>
        internal static (Material Material, string Problem) Find(GameObject character)
        {
            var search = new FaceSearch(character, null);
            try
            {
                return search.materials.Count == 0
                    ? (null, "It has no mesh with a material.")
                    : (search.materials[search.model.FindFace()], null);
            }
            catch (InkhullException doubt)
            {
                return (null, Sentence(doubt.Message));
            }
        }

        /// <summary>The map of the face that was given. The caller disposes it.</summary>
        internal FaceMapTexture MakeMap(FaceMapShape shape, bool lilToon, (int, int)? size = null)
        {
            if (!materials.Contains(face))
            {
                throw new InkhullException($"No mesh of {root.name} is drawn with {(face != null ? face.name : "that material")}.");
            }
            try
            {
                return model.MakeMap(materials.IndexOf(face), shape, lilToon, size);
            }
            catch (InkhullException error)
            {
                throw new InkhullException(Sentence(error.Message));
            }
        }

        private static string Sentence(string cause) => char.ToUpperInvariant(cause[0]) + cause.Substring(1).TrimEnd('.') + ".";

        private Matrix4x4 AsItStands(Transform part) => root.worldToLocalMatrix * part.localToWorldMatrix;

        private Matrix4x4? HeadBindPose(Renderer renderer)
        {
            int bone = head != null && renderer is SkinnedMeshRenderer skin ? Array.IndexOf(skin.bones, head) : -1;
            Matrix4x4[] poses = bone < 0 ? Array.Empty<Matrix4x4>() : RendererMeshes.Get(renderer).bindposes;
            return bone >= 0 && bone < poses.Length ? poses[bone] : (Matrix4x4?)null;
        }

        private void Add(Renderer renderer)
        {
            Mesh mesh = RendererMeshes.Get(renderer);
            bool onHead = head != null && renderer.transform.IsChildOf(head);
            // The head may be posed, so what it carries is placed from the head itself.
            Matrix4x4 toRoot = HeadBindPose(renderer) is Matrix4x4 bindPose ? headAtRest * bindPose
                : onHead ? headAtRest * head.worldToLocalMatrix * renderer.localToWorldMatrix
                : AsItStands(renderer.transform);
            int first = model.HeadWeights.Count;
            AddVertices(mesh, toRoot);
            model.HeadWeights.AddRange(HeadWeights(renderer, mesh) ?? Enumerable.Repeat(onHead ? 1f : 0, mesh.vertexCount));

            Material[] slots = renderer.sharedMaterials;
            for (int submesh = 0; submesh < Math.Min(mesh.subMeshCount, slots.Length); submesh++)
            {
                Material material = slots[submesh];
                if (material == null || InkhullMaterials.Uses(material, ShaderNames.Outline))
                {
                    continue;
                }
                if (!materials.Contains(material))
                {
                    materials.Add(material);
                    model.MaterialNames.Add(material.name);
                }
                IEnumerable<int> corners = OutlineSubmesh.Triangles(mesh, submesh).Select(vertex => first + vertex);
                model.Indices.AddRange(toRoot.determinant < 0 ? corners.Reverse() : corners);
                model.Materials.AddRange(Enumerable.Repeat(materials.IndexOf(material), model.Indices.Count / 3 - model.Materials.Count));
            }
        }

        private void AddVertices(Mesh mesh, Matrix4x4 toRoot)
        {
            Vector3[] vertices = mesh.vertices;
            var uvs = new List<Vector2>();
            mesh.GetUVs(FaceMaterials.UvSet(face), uvs);
            (Vector2 scale, Vector2 offset) = FaceMaterials.Tiling(face);
            for (int i = 0; i < vertices.Length; i++)
            {
                Vector3 position = toRoot.MultiplyPoint3x4(vertices[i]);
                model.Positions.Add(position.x);
                model.Positions.Add(position.y);
                model.Positions.Add(position.z);
                model.Uvs.Add(i < uvs.Count ? uvs[i].x * scale.x + offset.x : float.NaN);
                model.Uvs.Add(i < uvs.Count ? uvs[i].y * scale.y + offset.y : float.NaN);
            }
        }

        private IEnumerable<float> HeadWeights(Renderer renderer, Mesh mesh)
        {
            if (head == null || renderer is not SkinnedMeshRenderer skin || mesh.boneWeights is not { Length: > 0 } weights)
            {
                return null;
            }
            bool[] follows = skin.bones.Select(bone => bone != null && bone.IsChildOf(head)).ToArray();
            float Share(int bone, float weight) => (uint)bone < follows.Length && follows[bone] ? weight : 0;
            return weights.Select(w =>
                Share(w.boneIndex0, w.weight0) + Share(w.boneIndex1, w.weight1) + Share(w.boneIndex2, w.weight2)
                    + Share(w.boneIndex3, w.weight3));
        }
    }
}
