using System;

namespace Inkhull
{
    /// <summary>The library's result for the meshes of a model. It owns native memory, and needs nothing of its input.</summary>
    internal sealed unsafe class ModelResult : IDisposable
    {
        private NativeModel* model;

        internal ModelResult(NativeModel* model) => this.model = model;

        /// <summary>For each vertex of the result, the given one that it copies. Null if vertices and faces stay as they are.</summary>
        internal int[] Sources(int part)
        {
            NativeBakedPart baked = Describe(part);
            return baked.changed == 0 ? null : new ReadOnlySpan<int>(baked.sources, (int)baked.vertexCount).ToArray();
        }

        /// <summary>With no base vertex. Valid until the model is disposed.</summary>
        internal ReadOnlySpan<int> Indices(int part, int submesh)
        {
            uint* indices;
            uint count;
            Native.Check(Native.inkhull_model_indices(model, (uint)part, (uint)submesh, &indices, &count));
            return new ReadOnlySpan<int>(indices, (int)count);
        }

        internal BakeReport Write(int part, NativeOutputs outputs)
        {
            outputs.size = (uint)sizeof(NativeOutputs);
            var report = new NativeReport { size = (uint)sizeof(NativeReport) };
            Native.Check(Native.inkhull_model_write(model, (uint)part, &outputs, &report));
            return new BakeReport(Describe(part), report);
        }

        public void Dispose()
        {
            Native.inkhull_model_destroy(model);
            model = null;
        }

        private NativeBakedPart Describe(int part)
        {
            var baked = new NativeBakedPart { size = (uint)sizeof(NativeBakedPart) };
            Native.Check(Native.inkhull_model_part(model, (uint)part, &baked));
            return baked;
        }
    }
}
