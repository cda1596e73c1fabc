using System;
using System.Linq;
using System.Threading.Tasks;
using NUnit.Framework;

namespace Inkhull.Tests
{
    public unsafe class NativeTests
    {
        // Two vertices at one position, facing +Z and +Y, and a third by itself.
        private static readonly float[] Positions = { 1, 2, 3, 1, 2, 3, 5, 5, 5 };
        private static readonly float[] Normals = { 0, 0, 1, 0, 1, 0, 0, 0, 1 };

        [TestCase(6, 12, 12, "normals")]
        [TestCase(9, 8, 12, "tangents")]
        [TestCase(9, 12, 8, "colors")]
        public void AShortSpanIsRefusedByName(int normals, int tangents, int colors, string name)
        {
            var error = Assert.Throws<ArgumentException>(
                () => Native.SmoothColors(Positions, new float[normals], new float[tangents], new float[colors]));
            StringAssert.Contains($"2 {name} for 3 vertices", error.Message);
        }

        [Test]
        public void EachThreadGetsItsOwnMessage()
        {
            Task<string>[] tasks = Enumerable.Range(1000, 64).Select(index => Task.Run(() =>
            {
                try
                {
                    return BakeTriangle((uint)index, new float[9]).ToString();
                }
                catch (InkhullException error)
                {
                    return error.Message;
                }
            })).ToArray();
            for (int i = 0; i < tasks.Length; i++)
            {
                StringAssert.Contains($"{1000 + i}", tasks[i].Result);
            }
        }

        [Test]
        public void TheReportComesBackInWords()
        {
            BakeReport report = BakeTriangle(2, new float[9]);
            Assert.AreEqual((BakeMethod.Even, 1, 1), (report.Method, report.Triangles, report.DegenerateTriangles));
            StringAssert.StartsWith("Baked 3 vertices at 2 positions", report.ToString());
        }

        private static BakeReport BakeTriangle(uint lastIndex, float[] output)
        {
            uint* indices = stackalloc uint[] { 0, 1, lastIndex };
            fixed (float* positions = Positions, normals = Normals, baked = output)
            {
                var mesh = new NativeMesh
                {
                    vertexCount = 3,
                    positions = NativeView.Floats(positions, 3),
                    normals = NativeView.Floats(normals, 3),
                    indices = indices,
                    indexCount = 3,
                    indexSize = 4,
                };
                var outputs = new NativeOutputs { baked = NativeView.Floats(baked, 3) };
                return Native.BakeMesh(mesh, new BakeSettings { target = BakeTarget.Normal }, outputs);
            }
        }
    }
}
