using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Inkhull.Editor
{
    /// <summary>Static and skinned renderers, treated alike.</summary>
    internal static class RendererMeshes
    {
        /// <summary>The renderer's mesh, or null if it draws none.</summary>
        public static Mesh Get(Renderer renderer) => MeshSlot.Of(renderer);

        /// <summary>Assigns the mesh with undo. Returns false for a part of a model file, or of a prefab that cannot be saved.</summary>
        public static bool TrySet(Renderer renderer, Mesh mesh)
        {
            if (IsReadOnly(renderer))
            {
                return false;
            }
            Mesh before = Get(renderer);
            if (before == mesh)
            {
                return true;
            }
            Component holder = renderer is SkinnedMeshRenderer ? renderer : renderer.GetComponent<MeshFilter>();
            var slot = new MeshSlot(holder);
            Undo.RecordObject(holder, Wording.BakeUndo);
            if (renderer is SkinnedMeshRenderer)
            {
                // Undo swaps the mesh back behind the slot's back, and must bring a Cloth's constraints with it.
                foreach (Component cloth in Named(renderer, "Cloth"))
                {
                    Undo.RegisterCompleteObjectUndo(cloth, Wording.BakeUndo);
                }
                SkinRestart.AfterUndo(before, mesh);
            }
            slot.Assign(mesh);
            if (Commit(holder))
            {
                return true;
            }
            // The loaded prefab would look baked until the editor is closed.
            slot.Assign(before);
            return false;
        }

        /// <summary>Keeps a change to a part of a prefab or of its instance. Returns false if the prefab cannot be saved.</summary>
        public static bool Commit(Component changed)
        {
            bool saved = true;
            if (EditorUtility.IsPersistent(changed))
            {
                PrefabUtility.SavePrefabAsset(changed.transform.root.gameObject, out saved);
            }
            else if (PrefabUtility.IsPartOfPrefabInstance(changed))
            {
                PrefabUtility.RecordPrefabInstancePropertyModifications(changed);
            }
            return saved;
        }

        public static bool IsReadOnly(Component component) =>
            EditorUtility.IsPersistent(component) && PrefabUtility.IsPartOfImmutablePrefab(component);

        /// <summary>The renderers with a mesh among the objects and their children, inactive ones included.</summary>
        public static List<Renderer> Under(IEnumerable<Object> targets) => targets
            .Where(target => target != null)
            .SelectMany(target => target switch
            {
                GameObject gameObject => gameObject.GetComponentsInChildren<Renderer>(true),
                Component component => component.GetComponents<Renderer>(),
                _ => Enumerable.Empty<Renderer>(),
            })
            .Where(renderer => Get(renderer) != null)
            .Distinct()
            .ToList();

        /// <summary>The nearest Animator's object. Without one it is the renderer's parent, or the renderer alone.</summary>
        public static GameObject CharacterOf(Renderer renderer)
        {
            var animator = renderer.GetComponentInParent<Animator>(true);
            return (animator != null
                ? animator.transform
                : renderer.transform.parent != null ? renderer.transform.parent : renderer.transform).gameObject;
        }

        /// <summary>The renderers of the open scenes, and of the prefabs that depend on one of the assets.</summary>
        public static List<Renderer> PossibleUsers(IEnumerable<Object> assets)
        {
            var paths = new HashSet<string>(assets.Select(asset => AssetDatabase.GetAssetPath(asset)));
            IEnumerable<GameObject> prefabs = AssetDatabase.FindAssets("t:Prefab", new[] { "Assets" })
                .Select(AssetDatabase.GUIDToAssetPath)
                .Where(path => paths.Overlaps(AssetDatabase.GetDependencies(path, true)))
                .Select(AssetDatabase.LoadAssetAtPath<GameObject>);
            return Under(OpenSceneRoots().Concat(prefabs));
        }

        public static IEnumerable<GameObject> OpenSceneRoots() => Enumerable.Range(0, SceneManager.sceneCount)
            .Select(SceneManager.GetSceneAt)
            .Where(scene => scene.isLoaded)
            .SelectMany(scene => scene.GetRootGameObjects());

        /// <summary>Finds another package's component by its class name, with no reference to that package.</summary>
        public static bool Has(Component neighbour, string typeName) => Named(neighbour, typeName).Any();

        private static IEnumerable<Component> Named(Component neighbour, string typeName) =>
            neighbour.GetComponents<Component>().Where(component => component != null && component.GetType().Name == typeName);
    }
}
