namespace UnityEngine
{
    public partial struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 zero => default;
        public static Vector2 one => new Vector2(1, 1);

        public float sqrMagnitude => x * x + y * y;

        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);
        public static Vector2 operator /(Vector2 a, float d) => new Vector2(a.x / d, a.y / d);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y);

        public override string ToString() => $"({x}, {y})";
    }

    public partial struct Vector4
    {
        public float x, y, z, w;

        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Vector4 zero => default;

        public float this[int index] => index == 3 ? w : ((Vector3)this)[index];

        public static Vector4 operator +(Vector4 a, Vector4 b) => new Vector4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
        public static Vector4 operator *(Vector4 a, float d) => new Vector4(a.x * d, a.y * d, a.z * d, a.w * d);
        public static implicit operator Vector4(Vector3 v) => new Vector4(v.x, v.y, v.z, 0);
        public static implicit operator Vector3(Vector4 v) => new Vector3(v.x, v.y, v.z);

        public override string ToString() => $"({x}, {y}, {z}, {w})";
    }

    public partial struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, this.size) = (center, size);

        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
        public Vector3 extents => size / 2;
        public Vector3 min => center - extents;
        public Vector3 max => center + extents;

        public void Encapsulate(Vector3 point)
        {
            (Vector3 low, Vector3 high) = (Vector3.Min(min, point), Vector3.Max(max, point));
            this = new Bounds((low + high) / 2, high - low);
        }
    }
}
