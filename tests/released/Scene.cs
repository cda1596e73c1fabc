using Inkhull.Editor.Tests;
using UnityEditor;
using UnityEngine;

namespace Released
{
    public abstract class Scene : CharacterStandInTest
    {
        protected static T Load<T>(string path) where T : Object => AssetDatabase.LoadAssetAtPath<T>(path);

        protected static Mesh MeshOf(Renderer renderer) =>
            renderer is SkinnedMeshRenderer skin ? skin.sharedMesh : renderer.GetComponent<MeshFilter>().sharedMesh;

        protected static MeshRenderer Place(Mesh mesh)
        {
            var placed = new GameObject(mesh.name, typeof(MeshFilter), typeof(MeshRenderer));
            placed.GetComponent<MeshFilter>().sharedMesh = mesh;
            return placed.GetComponent<MeshRenderer>();
        }
    }
}
