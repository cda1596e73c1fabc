using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Inkhull
{
    /// <summary>Takes the meshes of a model through the library in one call, so that their borders meet.</summary>
    internal sealed class ModelJob
    {
        private readonly List<(ModelPart Part, MeshJob Job)> meshes = new List<(ModelPart, MeshJob)>();
        private readonly Action<ModelPart, InkhullException> skip;

        private ModelJob(Action<ModelPart, InkhullException> skip) => this.skip = skip;

        /// <summary>Bakes the parts in place, and gives each its report.</summary>
        /// <param name="parts">Each with a mesh of its own.</param>
        /// <param name="skip">Hears of each part that cannot be baked, and the rest go on. Without it, one failure changes no mesh.</param>
        /// <param name="keepGoing">Given the progress; false cancels with nothing written.</param>
        internal static void Run(
            IReadOnlyList<ModelPart> parts, Action<ModelPart, InkhullException> skip = null, Func<float, bool> keepGoing = null)
        {
            var model = new ModelJob(skip);
            var seen = new HashSet<Mesh>();
            foreach (ModelPart part in parts ?? throw new ArgumentNullException(nameof(parts)))
            {
                if (part?.Mesh == null)
                {
                    throw new ArgumentNullException(nameof(parts), "A part or its mesh is null, or has been destroyed.");
                }
                if (!seen.Add(part.Mesh))
                {
                    throw new ArgumentException($"Mesh '{part.Mesh.name}' is in two parts. Give it one, with ToModel set to null.");
                }
                part.Report = default;
                model.meshes.Add((part, new MeshJob()));
            }
            try
            {
                model.ForEach((part, job) => job.Read(part.Mesh, part.Settings, part), namesMesh: true);
                using ModelResult result = parts.Count == 0 ? null : model.CallLibrary();
                model.Write(result, keepGoing ?? (_ => true));
            }
            finally
            {
                model.meshes.ForEach(mesh => mesh.Job.Dispose());
            }
        }

        private ModelResult CallLibrary()
        {
            var described = new Dictionary<ModelPart, NativePart>();
            ForEach((part, job) => described[part] = job.Admit());
            ModelResult Together() => Native.BakeModel(meshes.Select(mesh => described[mesh.Part]).ToArray());
            try
            {
                return Together();
            }
            catch (InkhullException)
            {
                // Baking each part alone finds those at fault. If none is, the model as a whole is past a limit, and fails again.
                ForEach((part, _) => Native.BakeModel(described[part]).Dispose());
                return Together();
            }
        }

        private void Write(ModelResult result, Func<float, bool> keepGoing)
        {
            for (int i = 0; i < meshes.Count; i++)
            {
                meshes[i].Job.Receive(result, i, share => keepGoing((i + share) / meshes.Count));
                meshes[i].Job.Prepare(result, i);
            }
            if (meshes.Count > 0 && !keepGoing(1))
            {
                throw new OperationCanceledException();
            }
            using (MeshUsers.Pause(meshes.Select(mesh => mesh.Part.Mesh).ToArray()))
            {
                meshes.ForEach(mesh => mesh.Part.Report = mesh.Job.Apply(mesh.Part.Mesh));
            }
        }

        private void ForEach(Action<ModelPart, MeshJob> step, bool namesMesh = false)
        {
            foreach ((ModelPart part, MeshJob job) in meshes.ToArray())
            {
                try
                {
                    step(part, job);
                }
                catch (InkhullException error) when (error is not LibraryUnavailableException)
                {
                    InkhullException named = namesMesh ? error : job.Failure(error);
                    (skip ?? throw named)(part, named);
                    meshes.Remove((part, job));
                    job.Dispose();
                }
            }
        }
    }
}
