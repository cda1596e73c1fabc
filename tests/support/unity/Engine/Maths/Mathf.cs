using System;

namespace UnityEngine
{
    public partial struct Mathf
    {
        public const float PI = (float)Math.PI, Deg2Rad = PI / 180;

        public static float Sin(float f) => (float)Math.Sin(f);
        public static float Cos(float f) => (float)Math.Cos(f);
        public static float Sqrt(float f) => (float)Math.Sqrt(f);
        public static float Abs(float f) => Math.Abs(f);
        public static float Sign(float f) => f >= 0 ? 1 : -1;
        public static float Max(float a, float b) => a > b ? a : b;
        public static int Min(int a, int b) => Math.Min(a, b);
        public static int Max(int a, int b) => Math.Max(a, b);
        public static float Clamp(float value, float min, float max) => Math.Clamp(value, min, max);
        public static int Clamp(int value, int min, int max) => Math.Clamp(value, min, max);
        public static float Clamp01(float value) => Clamp(value, 0, 1);
        public static float Lerp(float a, float b, float t) => a + (b - a) * Clamp01(t);
        public static float Repeat(float t, float length) => t - FloorToInt(t / length) * length;
        public static int RoundToInt(float f) => (int)Math.Round(f);
        public static int FloorToInt(float f) => (int)Math.Floor(f);

        /// <summary>Finite values only.</summary>
        public static float HalfToFloat(ushort val)
        {
            (int exponent, int fraction) = (val >> 10 & 31, val & 1023);
            double size = exponent == 0 ? fraction * Math.Pow(2, -24) : (1024 + fraction) * Math.Pow(2, exponent - 25);
            return (float)(val >= 0x8000 ? -size : size);
        }

        /// <summary>Finite values only. Scaling by 2^-112 lines a float's exponent up with a half's.</summary>
        public static ushort FloatToHalf(float val)
        {
            int bits = BitConverter.SingleToInt32Bits((float)(Math.Abs(val) * Math.Pow(2, -112)));
            return (ushort)((val < 0 ? 0x8000 : 0) | (bits + 0x1000) >> 13);
        }
    }
}
