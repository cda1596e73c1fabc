using System;

// Scenes and import settings store these enums as numbers, so the numbers never change.
namespace Inkhull
{
    /// <summary>How the vertices at one position get their shared offset.</summary>
    public enum BakeMethod
    {
        /// <summary><see cref="Even"/> if the mesh has triangles, otherwise <see cref="Sum"/>.</summary>
        Auto = 0,
        /// <summary>The normalised sum of the vertex normals. The fastest; needs no triangles.</summary>
        Sum = 1,
        /// <summary>Face normals weighted by corner angle.</summary>
        Angle = 2,
        /// <summary>Moves every adjacent face outward equally, so the line keeps its width at corners.</summary>
        Even = 3,
    }

    /// <summary>The vertex channel that receives the bake.</summary>
    public enum BakeTarget
    {
        /// <summary>The RGB of the vertex colour, in tangent space.</summary>
        Color = 0,
        /// <summary>TEXCOORD0, which usually holds the texture coordinates.</summary>
        TexCoord0 = 1,
        /// <summary>TEXCOORD1, which baked lightmaps use.</summary>
        TexCoord1 = 2,
        /// <summary>TEXCOORD2, which real-time lightmaps use.</summary>
        TexCoord2 = 3,
        /// <summary>TEXCOORD3.</summary>
        TexCoord3 = 4,
        /// <summary>TEXCOORD4.</summary>
        TexCoord4 = 5,
        /// <summary>TEXCOORD5.</summary>
        TexCoord5 = 6,
        /// <summary>TEXCOORD6.</summary>
        TexCoord6 = 7,
        /// <summary>TEXCOORD7.</summary>
        TexCoord7 = 8,
        /// <summary>The tangent, as an object-space unit vector. Normal maps stop working.</summary>
        Tangent = 9,
        /// <summary>The normal, as an object-space unit vector. This changes the shading.</summary>
        Normal = 10,
    }

    /// <summary>What a TEXCOORD target holds.</summary>
    public enum TexCoordEncoding
    {
        /// <summary>The offset as signed XYZ in tangent space.</summary>
        TangentSpace = 0,
        /// <summary>The offset as signed XYZ in object space. It does not follow skinning or batching.</summary>
        ObjectSpace = 1,
        /// <summary>The tangent-space direction as two octahedral components.</summary>
        Octahedral = 2,
    }

    /// <summary>Which vertices count as being at one position.</summary>
    public enum WeldMode
    {
        /// <summary>Those within a tolerance that follows the mesh's size.</summary>
        Auto = 0,
        /// <summary>Those with equal coordinates.</summary>
        Exact = 1,
        /// <summary>Those within <see cref="BakeSettings.weldDistance"/>.</summary>
        Distance = 2,
    }

    /// <summary>What a colour bake leaves in alpha, which shaders read as the width mask.</summary>
    public enum AlphaSource
    {
        /// <summary>The mesh's own alpha, or 1 if its colours are absent or all zero.</summary>
        Keep = 0,
        /// <summary>The red that the mesh had before its first bake.</summary>
        Red = 1,
        /// <summary>The green that the mesh had before its first bake.</summary>
        Green = 2,
        /// <summary>The blue that the mesh had before its first bake.</summary>
        Blue = 3,
        /// <summary>1 everywhere.</summary>
        Opaque = 4,
    }

    /// <summary>Whether a bake adds rims along open borders, and stitches across seams that bones or blend shapes can open.</summary>
    public enum GeometryMode
    {
        /// <summary><see cref="Add"/> for a whole model, and <see cref="Keep"/> for a single mesh.</summary>
        Auto = 0,
        /// <summary>Adds them, in place of those that an earlier bake added. The vertex count may change.</summary>
        Add = 1,
        /// <summary>Removes those that an earlier bake added.</summary>
        Remove = 2,
        /// <summary>Leaves the vertices and faces as they are.</summary>
        Keep = 3,
    }

    /// <summary>The choices for a bake. The default is an even bake into the vertex colour that keeps alpha.</summary>
    [Serializable]
    public struct BakeSettings : IEquatable<BakeSettings>
    {
        /// <summary>How the offsets are found.</summary>
        public BakeMethod method;
        /// <summary>Where they are stored.</summary>
        public BakeTarget target;
        /// <summary>How they are stored, if the target is a TEXCOORD.</summary>
        public TexCoordEncoding texCoordEncoding;
        /// <summary>Which vertices share an offset.</summary>
        public WeldMode weld;
        /// <summary>The tolerance of <see cref="WeldMode.Distance"/>, in the mesh's units.</summary>
        public float weldDistance;
        /// <summary>What ends up in alpha, if the target is the colour.</summary>
        public AlphaSource alpha;
        /// <summary>Whether rims and stitches are added.</summary>
        public GeometryMode geometry;
        /// <summary>
        /// Allows the bake to replace paint, a TEXCOORD in use, or smoothed normals in the tangents. Otherwise it refuses.
        /// </summary>
        public bool replace;

        internal Encoding Encoding => target switch
        {
            BakeTarget.Color => Encoding.Color,
            BakeTarget.Tangent => Encoding.Tangent,
            BakeTarget.Normal => Encoding.Normal,
            _ => Encoding.TangentSpace + (uint)texCoordEncoding,
        };

        internal bool UsesTangentFrame => Encoding is Encoding.Color or Encoding.TangentSpace or Encoding.Octahedral;

        /// <summary>Naming a colour's component as the width mask is consent to replace the others.</summary>
        internal bool MovesMask => target == BakeTarget.Color && alpha is AlphaSource.Red or AlphaSource.Green or AlphaSource.Blue;

        /// <summary>Whether the bake of a single mesh may change its vertices and faces.</summary>
        internal bool Reshapes => geometry is GeometryMode.Add or GeometryMode.Remove;

        /// <summary>Whether the bake of a model adds rims and stitches.</summary>
        internal bool AddsGeometry => geometry is GeometryMode.Auto or GeometryMode.Add;

        internal unsafe NativeOptions Options => new NativeOptions
        {
            size = (uint)sizeof(NativeOptions),
            method = method,
            encoding = Encoding,
            weld = weld,
            weldDistance = weld == WeldMode.Distance ? weldDistance : 0,
        };

        /// <summary>Whether every field is equal.</summary>
        public bool Equals(BakeSettings other) =>
            method == other.method && target == other.target && texCoordEncoding == other.texCoordEncoding &&
            weld == other.weld && weldDistance.Equals(other.weldDistance) && alpha == other.alpha &&
            geometry == other.geometry && replace == other.replace;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is BakeSettings other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() =>
            HashCode.Combine((int)method, (int)target, (int)texCoordEncoding, (int)weld, weldDistance, (int)alpha, (int)geometry, replace);

        internal BakeSettings In(BakeTarget other)
        {
            BakeSettings moved = this;
            moved.target = other;
            return moved;
        }

        /// <summary>Whether a shader set up for one can read a bake made with the other.</summary>
        internal bool SharesChannel(BakeSettings other) => target == other.target && Encoding == other.Encoding;

        internal void Validate()
        {
            Require(nameof(method), (int)method, (int)BakeMethod.Even);
            Require(nameof(target), (int)target, (int)BakeTarget.Normal);
            Require(nameof(texCoordEncoding), (int)texCoordEncoding, (int)TexCoordEncoding.Octahedral);
            Require(nameof(weld), (int)weld, (int)WeldMode.Distance);
            Require(nameof(alpha), (int)alpha, (int)AlphaSource.Opaque);
            Require(nameof(geometry), (int)geometry, (int)GeometryMode.Keep);
            if (weld == WeldMode.Distance && !(weldDistance >= 0 && float.IsFinite(weldDistance)))
            {
                throw new ArgumentException($"The weld distance is {weldDistance}; it must be a finite number, zero or more.");
            }
        }

        private static void Require(string field, int value, int last)
        {
            if (value < 0 || value > last)
            {
                throw new ArgumentException($"The bake setting '{field}' is {value}, which this version of Inkhull does not know.");
            }
        }
    }
}
