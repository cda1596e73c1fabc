using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Inkhull
{
    /// <summary>
    /// A wish for a bake, which stands until a bake of the current mesh succeeds or fails. One bake runs
    /// at a time, and a failure is logged once, not in every frame.
    /// </summary>
    internal abstract class SmootherRequest
    {
        private const int StaleLimit = 2;

        private bool requested, running;
        private int interruptions, staleResults, lastFrame;

        internal BakeReport Report { get; private set; }
        internal string Error { get; private set; }
        internal bool IsPending => requested || running;

        internal void Request() => requested = true;

        /// <summary>Drops the result of the bake that is running, without waiting for it. The request stands.</summary>
        internal void Interrupt()
        {
            if (running)
            {
                (requested, running, interruptions) = (true, false, interruptions + 1);
            }
        }

        /// <summary>Bakes if a bake was asked for and the mesh has vertices.</summary>
        protected void Serve(Mesh mesh, BakeSettings settings, bool inBackground, Object context)
        {
            if (!requested || running || mesh == null || mesh.vertexCount == 0)
            {
                return;
            }
            requested = false;
            try
            {
                Check(mesh);
                if (inBackground && !OutrunsWorker())
                {
                    ServeInBackground(mesh, settings, context);
                }
                else
                {
                    Succeed(BakeNow(mesh, settings));
                }
            }
            catch (Exception error) when (IsRefusal(error))
            {
                Fail(error, context);
            }
        }

        // The editor can read any mesh, but an outline that works only there would vanish in the build.
        protected virtual void Check(Mesh mesh)
        {
            if (!mesh.isReadable)
            {
                throw MeshChannels.Unreadable(mesh);
            }
        }

        protected virtual bool IsWanted(Mesh mesh, BakeSettings settings) => true;

        protected abstract BakeReport BakeNow(Mesh mesh, BakeSettings settings);

        /// <summary>The mesh that a finished background bake is written to.</summary>
        protected abstract Mesh Destination(Mesh mesh);

        private static bool IsRefusal(Exception error) => error is InkhullException || error is ArgumentException;

        // A mesh that changes in every frame would never get a worker's result, so it is baked at once until it rests.
        private bool OutrunsWorker()
        {
            if (Time.frameCount - lastFrame > 1)
            {
                staleResults = 0;
            }
            lastFrame = Time.frameCount;
            return staleResults >= StaleLimit;
        }

        private async void ServeInBackground(Mesh mesh, BakeSettings settings, Object context)
        {
            int interruptionsAtStart = interruptions;
            bool Uninterrupted() => interruptions == interruptionsAtStart;
            running = true;
            try
            {
                Succeed(await BackgroundJob.Run(mesh, settings, () => Uninterrupted() && IsWanted(mesh, settings),
                    () => Destination(mesh)));
                staleResults = 0;
            }
            catch (OperationCanceledException)
            {
                requested |= Uninterrupted();
                if (Uninterrupted())
                {
                    (staleResults, lastFrame) = (staleResults + 1, Time.frameCount);
                }
            }
            catch (Exception error) when (IsRefusal(error))
            {
                Fail(error, context);
            }
            finally
            {
                if (Uninterrupted())
                {
                    running = false;
                }
            }
        }

        private void Succeed(BakeReport report) => (Report, Error) = (report, null);

        private void Fail(Exception error, Object context)
        {
            if (error.Message != Error)
            {
                Debug.LogError($"Inkhull: {error.Message}", context);
            }
            (Report, Error) = (default, error.Message);
        }
    }
}
