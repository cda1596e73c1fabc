using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Inkhull.Editor.Tests
{
    /// <summary>A hard-edged cube, whose even bake is known: every vertex moves along its diagonal.</summary>
    internal static class Shapes
    {
        /// <summary>A vertex's offset, in units of its position.</summary>
        public static readonly float Reach = 2f / MathF.Pow(3f, 0.25f);

        public static Mesh Cube(string name = "Cube") => Faces(name, 0, 6, Vector3.zero);

        /// <summary>Some of the cube's faces, of which the first is its right one, around another origin.</summary>
        public static Mesh Faces(string name, int first, int count, Vector3 origin)
        {
            T[] Each<T>(Func<int, T> vertex) => Enumerable.Range(4 * first, 4 * count).Select(vertex).ToArray();
            Vector3[] axes = { Vector3.right, Vector3.up, Vector3.forward, -Vector3.right, -Vector3.up, -Vector3.forward };
            Vector2[] corners = { new Vector2(0, 0), new Vector2(1, 0), new Vector2(1, 1), new Vector2(0, 1) };
            Vector3 Position(int i)
            {
                Vector3 normal = axes[i / 4], across = axes[(i / 4 + 1) % 6];
                return normal * 0.5f + across * (corners[i % 4].x - 0.5f) + Vector3.Cross(normal, across) * (corners[i % 4].y - 0.5f);
            }
            return new Mesh
            {
                name = name,
                vertices = Each(i => Position(i) - origin),
                normals = Each(i => axes[i / 4]),
                uv = Each(i => corners[i % 4]),
                triangles = Quads(count),
            };
        }

        /// <summary>One open square.</summary>
        public static Mesh Card() => Faces("Card", 2, 1, Vector3.zero);

        /// <summary>Open squares, 5 apart along X, each with one UV all over.</summary>
        public static Mesh Cards(params Vector2[] uvs)
        {
            Vector3[] corners = { new Vector3(0, 0, 0), new Vector3(1, 0, 0), new Vector3(1, 1, 0), new Vector3(0, 1, 0) };
            return new Mesh
            {
                name = "Cards",
                vertices = Enumerable.Range(0, 4 * uvs.Length).Select(i => corners[i % 4] + Vector3.right * (i / 4 * 5)).ToArray(),
                normals = Enumerable.Repeat(Vector3.forward, 4 * uvs.Length).ToArray(),
                uv = uvs.SelectMany(uv => Enumerable.Repeat(uv, 4)).ToArray(),
                triangles = Quads(uvs.Length),
            };
        }

        /// <summary>Puts the first so many indices into one submesh, and the rest into another.</summary>
        public static Mesh Split(Mesh mesh, int indices)
        {
            int[] triangles = mesh.triangles;
            mesh.subMeshCount = 2;
            mesh.SetTriangles(triangles.Take(indices).ToArray(), 0);
            mesh.SetTriangles(triangles.Skip(indices).ToArray(), 1);
            return mesh;
        }

        public static Mesh PaintedCube(string name = "Painted")
        {
            Mesh mesh = Cube(name);
            mesh.colors32 = Paint;
            return mesh;
        }

        /// <summary>Nearly the cube's smoothed normals, as another tool might store them.</summary>
        public static void PutDirectionsInTangents(Mesh cube) =>
            cube.tangents = Array.ConvertAll(cube.vertices, position => (Vector4)(position + Vector3.up * 0.2f).normalized);

        public static Color32[] Paint => Each(i => new Color32((byte)(i * 10), (byte)(250 - i * 5), (byte)(i * 3), 255));

        public static T[] Each<T>(Func<int, T> vertex) => Enumerable.Range(0, 24).Select(vertex).ToArray();

        public static bool IsEvenlyBaked(Mesh cube, BakeTarget target = BakeTarget.Color)
        {
            Vector3[] offsets = ChannelProbe.Decode(cube, new BakeSettings { target = target });
            return offsets.Length == 24
                && offsets.Zip(cube.vertices, (offset, position) => (offset - position * Reach).magnitude).Max() < 0.06f;
        }

        private static int[] Quads(int count) =>
            Enumerable.Range(0, count).SelectMany(face => new[] { 0, 1, 2, 0, 2, 3 }.Select(corner => face * 4 + corner)).ToArray();

        public static void AssertContains(string text, params string[] parts)
        {
            foreach (string part in parts)
            {
                StringAssert.Contains(part, text);
            }
        }
    }
}
