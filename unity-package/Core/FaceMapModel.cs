using System;
using System.Collections.Generic;

namespace Inkhull
{
    /// <summary>How a face map is made from a mesh.</summary>
    [Serializable]
    internal sealed class FaceMapShape
    {
        public int size = 1024;
        public float roundness = 1;
        public float nose = 1;
    }

    /// <summary>A character at rest, with all its meshes in one of Unity's spaces.</summary>
    internal sealed unsafe class FaceMapModel
    {
        /// <summary>For each vertex: three floats, two (NaN on a mesh with no UVs), and its weight on the head.</summary>
        internal readonly List<float> Positions = new List<float>(), Uvs = new List<float>(), HeadWeights = new List<float>();

        /// <summary>For each triangle: three vertices, and an index into <see cref="MaterialNames"/>.</summary>
        internal readonly List<int> Indices = new List<int>(), Materials = new List<int>();

        internal readonly List<string> MaterialNames = new List<string>();
        internal (float X, float Y, float Z) Forward = (0, 0, 1), Up = (0, 1, 0);

        private delegate T Call<T>(NativeFaceModel* model);

        /// <summary>The index of the face's material.</summary>
        /// <exception cref="InkhullException">Nothing is clearly a face, or several things are.</exception>
        internal int FindFace() => Run(model =>
        {
            uint material;
            Native.Check(Native.inkhull_face_find(model, &material));
            return (int)material;
        });

        internal FaceMapTexture MakeMap(int material, FaceMapShape shape, bool lilToon, (int Width, int Height)? size) => Run(model =>
        {
            var wanted = new NativeFaceShape
            {
                size = (uint)sizeof(NativeFaceShape),
                width = (uint)(size?.Width ?? shape.size),
                height = (uint)(size?.Height ?? shape.size),
                roundness = shape.roundness,
                nose = shape.nose,
                lilToon = lilToon ? 1u : 0,
            };
            NativeFaceTexture* made;
            Native.Check(Native.inkhull_face_texture_from_model(model, (uint)material, &wanted, &made));
            return new FaceMapTexture(made);
        });

        private T Run<T>(Call<T> call)
        {
            if (Positions.Count != 3 * HeadWeights.Count || Uvs.Count != 2 * HeadWeights.Count || Indices.Count != 3 * Materials.Count)
            {
                throw new InvalidOperationException("The model's lists do not agree in length.");
            }
            Native.EnsureLoaded();
            using var texts = new NativeTexts(MaterialNames);
            fixed (float* positions = Positions.ToArray(), uvs = Uvs.ToArray(), weights = HeadWeights.ToArray())
            fixed (int* indices = Indices.ToArray(), materials = Materials.ToArray())
            fixed (IntPtr* names = texts.Pointers)
            {
                var model = new NativeFaceModel
                {
                    size = (uint)sizeof(NativeFaceModel),
                    vertexCount = (uint)HeadWeights.Count,
                    triangleCount = (uint)Materials.Count,
                    materialCount = (uint)MaterialNames.Count,
                    positions = positions,
                    uvs = uvs,
                    headWeights = weights,
                    indices = (uint*)indices,
                    materials = (uint*)materials,
                    materialNames = names,
                    leftHanded = 1,
                };
                (model.forward[0], model.forward[1], model.forward[2]) = Forward;
                (model.up[0], model.up[1], model.up[2]) = Up;
                return call(&model);
            }
        }
    }
}
