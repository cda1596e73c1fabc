using System;
using System.IO;
using System.Linq;
using Inkhull;

/// <summary>Bakes a hard-edged cube through an installed package's C# and binary.</summary>
internal static unsafe class Consumer
{
    private const int Vertices = 24;

    private static int Main(string[] arguments)
    {
        float[] positions = Cube();
        var offsets = new float[positions.Length];
        uint[] indices = Enumerable.Range(0, Vertices).Select(index => (uint)index).ToArray();
        var quads = new NativeSubmesh { indexCount = Vertices, topology = 2 };
        var settings = new BakeSettings { target = BakeTarget.TexCoord3, texCoordEncoding = TexCoordEncoding.ObjectSpace };
        BakeReport report;
        fixed (float* input = positions, output = offsets)
        fixed (uint* corners = indices)
        {
            var mesh = new NativeMesh
            {
                vertexCount = Vertices,
                positions = NativeView.Floats(input, 3),
                indices = corners,
                indexCount = Vertices,
                indexSize = sizeof(uint),
                submeshes = &quads,
                submeshCount = 1,
            };
            report = Native.BakeMesh(mesh, settings, new NativeOutputs { baked = NativeView.Floats(output, 3) });
        }

        // An even line moves the corner (1, 1, 1) by 1.32 widths, which is 0.76 along each axis.
        if (!positions.Zip(offsets, (position, offset) => Math.Abs(0.76f * position - offset) < 0.05f).All(near => near))
        {
            return Fail($"The cube's offsets are wrong: {string.Join(" ", offsets)}");
        }
        string binary = arguments[0];
        if (!File.ReadLines("/proc/self/maps").Any(mapping => mapping.EndsWith(binary)))
        {
            return Fail($"Another library than {binary} was loaded.");
        }
        Console.WriteLine($"{binary}: {report}");
        return 0;
    }

    private static float[] Cube()
    {
        var positions = new float[Vertices * 3];
        for (int vertex = 0; vertex < Vertices; vertex++)
        {
            int axis = vertex / 8, side = vertex / 4 % 2 == 0 ? 1 : -1, corner = vertex % 4;
            positions[vertex * 3 + axis] = side;
            positions[vertex * 3 + (axis + 1) % 3] = side * (corner is 1 or 2 ? 1 : -1);
            positions[vertex * 3 + (axis + 2) % 3] = corner >= 2 ? 1 : -1;
        }
        return positions;
    }

    private static int Fail(string reason)
    {
        Console.Error.WriteLine(reason);
        return 1;
    }
}
