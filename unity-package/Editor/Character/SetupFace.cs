using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>The face's part of a set-up: which material it is, its map, and the head component.</summary>
    internal sealed class SetupFace
    {
        private readonly GameObject root;
        private readonly SetupSummary summary;
        private readonly string doubt;

        /// <summary>Looks for the face, before any material is changed.</summary>
        public SetupFace(GameObject root, SetupSummary summary)
        {
            (this.root, this.summary) = (root, summary);
            (Material, doubt) = FaceSearch.Find(root);
        }

        /// <summary>The material that draws the face, or null if there is none or it is in doubt.</summary>
        public Material Material { get; }

        /// <summary>Call once the saved materials are on the renderers.</summary>
        public void Apply()
        {
            foreach (Material face in Faces().Where(face => face.GetTexture(ShaderNames.FaceMap) == null))
            {
                GiveMap(face);
            }
            Transform bone = HeadRig.FindHead(root.transform);
            if (Faces().Count > 0)
            {
                summary.Note(HeadComponent(bone).Problem);
            }
            else if (Material == null && bone != null)
            {
                summary.Note($"No material has a face shadow. {doubt} To give one, change its shader to Inkhull/Face and run this again.");
            }
        }

        private List<Material> Faces() => RendererMeshes.Under(new[] { root }).SelectMany(renderer => renderer.sharedMaterials).Distinct()
            .Where(material => InkhullMaterials.Uses(material, ShaderNames.Face)).ToList();

        private void GiveMap(Material face)
        {
            try
            {
                summary.Say(face, FaceMapMaker.Make(root, face, face).Sentence);
            }
            catch (InkhullException error)
            {
                summary.Note($"{face.name} has no face map, and is shaded as the body is. {error.Message}");
                if (MaterialCopies.KindOf(face) == CopyKind.Converted)
                {
                    MaterialUsers.Change(face, BackToToon);
                }
            }
        }

        // A change of shader resets the queue.
        private static void BackToToon(Material face)
        {
            int queue = face.renderQueue;
            face.shader = Shader.Find(ShaderNames.Toon);
            face.renderQueue = queue;
        }

        private FaceShadowHead HeadComponent(Transform bone)
        {
            // A part of a character is served by the character's component; a rider is not by the mount's.
            var head = root.GetComponentInParent<FaceShadowHead>(true);
            if (head == null || head.gameObject != root && bone != null && head.Head != bone)
            {
                head = Undo.AddComponent<FaceShadowHead>(root);
            }
            Undo.RecordObject(head, CharacterSetup.UndoName);
            head.Refresh();
            PrefabUtility.RecordPrefabInstancePropertyModifications(head);
            return head;
        }
    }
}
