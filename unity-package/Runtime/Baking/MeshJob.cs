using System;
using System.Threading;
using UnityEngine;

namespace Inkhull
{
    /// <summary>
    /// One mesh's way through the library. Alone it is Read, Run and Write; a <see cref="ModelJob"/> takes the smaller steps itself.
    /// All that can fail comes before the first change to a mesh. Dispose it whatever happens.
    /// </summary>
    internal sealed class MeshJob : IDisposable
    {
        // Used again, so that a bake in every frame makes no garbage.
        private static MeshJob spare;

        private readonly MeshSnapshot input = new MeshSnapshot();
        private readonly MeshOutput output = new MeshOutput();
        private BlendShapes shapes, newShapes;
        private ShapeDirections directions;
        private BakeReport report;

        // These are null in a plain bake, which keeps the vertices and faces.
        private PartInput partInput;
        private ModelResult ownResult;
        private MeshRebuild rebuild;

        /// <summary>Set it before running on a worker, which may not ask a mesh for its name.</summary>
        internal string Name { get; set; }

        internal ModelPart Part => partInput.Part;

        /// <summary>Takes all the steps. A null destination becomes a copy of the source, once nothing can fail.</summary>
        internal static BakeReport RunNow(Mesh source, BakeSettings settings, ref Mesh destination)
        {
            MeshJob job = Interlocked.Exchange(ref spare, null) ?? new MeshJob();
            try
            {
                job.Read(source, settings);
                job.Run();
                return job.Write(destination ??= MeshChannels.Copy(source));
            }
            finally
            {
                job.Dispose();
                spare = job;
            }
        }

        /// <summary>With no <paramref name="part"/>, the mesh is baked alone.</summary>
        internal void Read(Mesh mesh, BakeSettings settings, ModelPart part = null)
        {
            input.Open(mesh, MeshChannels.Snapshot(mesh), settings);
            if (part != null || settings.Reshapes)
            {
                partInput = new PartInput(part ?? new ModelPart(mesh, settings));
                partInput.Read();
            }
            else if (input.Count > 0)
            {
                output.Allocate(input, input.Count);
            }
            directions = input.MustRebakeShapes ? new ShapeDirections(mesh) : null;
            shapes = directions != null || partInput is { MayReshape: true } ? new BlendShapes(mesh) : null;
        }

        /// <summary>Any thread may call this, and <see cref="Admit"/> and <see cref="Receive"/>.</summary>
        internal void Run()
        {
            try
            {
                if (partInput != null)
                {
                    Receive(ownResult = Native.BakeModel(Admit()), 0, null);
                }
                else if (input.Count > 0)
                {
                    input.Admit();
                    report = Native.BakeMesh(input.Views, input.Settings, output.Views);
                    newShapes = directions?.Rebake(shapes, input.Views, input.Settings, null);
                }
            }
            catch (InkhullException error)
            {
                throw Failure(error);
            }
        }

        /// <summary>Whether the mesh still holds what was read.</summary>
        internal bool IsCurrent() => input.IsCurrent() && (shapes?.AreThoseOf(input.Source) ?? !input.MustRebakeShapes);

        /// <summary>Writes to the mesh that was read, or to a copy of it.</summary>
        internal BakeReport Write(Mesh destination)
        {
            Prepare(ownResult, 0);
            bool stopsSkins = destination == input.Source && input.Count > 0 && (newShapes != null || output.ChangesLayout(report));
            using (stopsSkins ? MeshUsers.Pause(destination) : null)
            {
                return Apply(destination);
            }
        }

        /// <summary>What the library is told of the part, valid until this is disposed. Throws if the bake would lose work.</summary>
        internal NativePart Admit()
        {
            input.Admit();
            return partInput.Describe(input.Views, shapes);
        }

        /// <summary><paramref name="keepGoing"/>, if any, is given the progress through the blend shapes, and cancels with false.</summary>
        internal void Receive(ModelResult result, int number, Func<float, bool> keepGoing)
        {
            if (result.Sources(number) is not int[] sources)
            {
                newShapes = directions?.Rebake(shapes, input.Views, input.Settings, keepGoing);
                return;
            }
            rebuild = new MeshRebuild(result, number, sources, input.Views);
            shapes.Gather(sources);
            newShapes = directions == null ? shapes : rebuild.Rebake(directions, shapes, input.Settings, keepGoing);
        }

        /// <summary>The last step that can fail. A plain bake has no <paramref name="result"/>.</summary>
        internal void Prepare(ModelResult result, int number)
        {
            if (result != null && input.Count > 0)
            {
                rebuild?.Gather(input.Source, input.Data);
                output.Allocate(input, rebuild?.Sources.Length ?? input.Count);
                report = result.Write(number, output.Views).WithoutGeometry(partInput.Veto);
            }
            if (input.FirstNewVertex < input.Count)
            {
                output.OpenMaskFrom(input.FirstNewVertex, rebuild?.Sources);
            }
            input.Close();
        }

        /// <summary>The one step that changes a mesh.</summary>
        internal BakeReport Apply(Mesh destination)
        {
            if (input.Count > 0)
            {
                rebuild?.Write(destination);
                output.Write(destination, report);
                newShapes?.Write(destination);
            }
            if (rebuild != null && Part.WidthMask != null)
            {
                Part.WidthMask = rebuild.Gathered(Part.WidthMask);
            }
            return report;
        }

        internal InkhullException Failure(Exception cause) =>
            new InkhullException($"Mesh '{Name ?? input.Source.name}' cannot be baked: {cause.Message.Replace("part 0: ", "")}", cause);

        public void Dispose()
        {
            input.Dispose();
            output.Dispose();
            partInput?.Dispose();
            ownResult?.Dispose();
            (shapes, newShapes, directions, report, partInput, ownResult, rebuild) = (null, null, null, default, null, null, null);
        }
    }
}
