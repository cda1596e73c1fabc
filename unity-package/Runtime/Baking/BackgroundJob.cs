using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;

namespace Inkhull
{
    /// <summary>A bake on a worker thread. The worker sees only a snapshot, so the mesh may change or die meanwhile.</summary>
    internal static class BackgroundJob
    {
        private static readonly Dictionary<MeshJob, Task> InFlight = new Dictionary<MeshJob, Task>();

        // Unity drops continuations at these two moments, and with them the disposal.
        static BackgroundJob()
        {
            Application.quitting += AbandonAll;
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += AbandonAll;
#endif
        }

        /// <summary>
        /// Cancelled if the result is stale or no longer <paramref name="wanted"/>. Both callbacks run on the main thread.
        /// </summary>
        internal static async Task<BakeReport> Run(Mesh source, BakeSettings settings, Func<bool> wanted, Func<Mesh> destination)
        {
            if (SynchronizationContext.Current == null)
            {
                throw new InvalidOperationException("Start a background bake from Unity's main thread.");
            }
            using var job = new MeshJob();
            job.Read(source, settings);
            job.Name = source.name;
            bool threadless = Application.platform == RuntimePlatform.WebGLPlayer;
            if (threadless)
            {
                job.Run();
            }
            Task work = InFlight[job] = threadless ? Task.CompletedTask : Task.Run(job.Run);

            // Even a bake that is already done ends after this call has returned, so callers see one order of events.
            await Task.Yield();
            await Task.WhenAny(work);
            if (!InFlight.Remove(job) || !wanted() || !job.IsCurrent())
            {
                throw new OperationCanceledException("The bake was cancelled, or its mesh was changed or destroyed.");
            }
            await work;
            return job.Write(destination());
        }

        private static void AbandonAll()
        {
            foreach ((MeshJob job, Task work) in InFlight)
            {
                Task.WaitAny(work);
                job.Dispose();
            }
            InFlight.Clear();
        }
    }
}
