using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace UnityEngine
{
    // The inlining and the hash are as in Unity, so that the benchmark's peers run as they would there.
    public partial struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        [MethodImpl(AggressiveInlining)]
        public Vector3(float x, float y, float z = 0)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public static Vector3 left => -right;
        public static Vector3 down => -up;
        public static Vector3 back => -forward;

        public float sqrMagnitude => x * x + y * y + z * z;
        public float magnitude => Mathf.Sqrt(sqrMagnitude);

        /// <summary>Zero for vectors shorter than 1e-5, which is why tiny models lose their normals in scripts.</summary>
        public Vector3 normalized
        {
            get
            {
                float length = magnitude;
                return length > 1e-5f ? this / length : zero;
            }
        }

        public float this[int index]
        {
            get => index switch { 0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException() };
            set => this = new Vector3(index == 0 ? value : x, index == 1 ? value : y, index == 2 ? value : z);
        }

        [MethodImpl(AggressiveInlining)]
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        [MethodImpl(AggressiveInlining)]
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator -(Vector3 a) => zero - a;
        [MethodImpl(AggressiveInlining)]
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        [MethodImpl(AggressiveInlining)]
        public static Vector3 operator *(float d, Vector3 a) => a * d;
        [MethodImpl(AggressiveInlining)]
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);

        /// <summary>True within 1e-5, whereas Equals is exact.</summary>
        [MethodImpl(AggressiveInlining)]
        public static bool operator ==(Vector3 lhs, Vector3 rhs)
        {
            float dx = lhs.x - rhs.x, dy = lhs.y - rhs.y, dz = lhs.z - rhs.z;
            return dx * dx + dy * dy + dz * dz < 1e-10f;
        }

        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);

        [MethodImpl(AggressiveInlining)]
        public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
        [MethodImpl(AggressiveInlining)]
        public static Vector3 Cross(Vector3 a, Vector3 b) =>
            new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 Min(Vector3 a, Vector3 b) => new Vector3(Math.Min(a.x, b.x), Math.Min(a.y, b.y), Math.Min(a.z, b.z));
        public static Vector3 Max(Vector3 a, Vector3 b) => -Min(-a, -b);
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;

        [MethodImpl(AggressiveInlining)]
        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
        public override bool Equals(object other) => other is Vector3 vector && Equals(vector);
        [MethodImpl(AggressiveInlining)]
        public override int GetHashCode() => (z.GetHashCode() >> 2) ^ (y.GetHashCode() << 2) ^ x.GetHashCode();
        public override string ToString() => $"({x}, {y}, {z})";
    }
}
