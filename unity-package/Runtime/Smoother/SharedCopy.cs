using System.Collections.Generic;
using UnityEngine;

namespace Inkhull
{
    /// <summary>The one baked copy of a mesh with given settings, which lives as long as it has users.</summary>
    internal sealed class SharedCopy : SmootherRequest
    {
        private static readonly Dictionary<(Mesh, BakeSettings, bool), SharedCopy> BySource =
            new Dictionary<(Mesh, BakeSettings, bool), SharedCopy>();
        private static readonly Dictionary<Mesh, Mesh> Sources = new Dictionary<Mesh, Mesh>();

        private readonly HashSet<MeshSwap> users = new HashSet<MeshSwap>();
        private readonly MeshWatch watch = new MeshWatch();
        private int watchedFrame = -1;

        private SharedCopy(Mesh source, BakeSettings settings, bool playing) => (Source, Settings, Playing) = (source, settings, playing);

        internal Mesh Source { get; }
        internal BakeSettings Settings { get; }

        /// <summary>False for objects that are being edited, which a prefab stage has even in play mode.</summary>
        internal bool Playing { get; }

        /// <summary>Null until the first bake succeeds.</summary>
        internal Mesh Copy { get; private set; }

        /// <summary>The original of one of our copies. Any other mesh is its own source.</summary>
        internal static Mesh SourceOf(Mesh mesh) => !(mesh is null) && Sources.TryGetValue(mesh, out Mesh source) ? source : mesh;

        internal static SharedCopy Join(MeshSwap user, Mesh source, BakeSettings settings, bool playing)
        {
            if (!BySource.TryGetValue((source, settings, playing), out SharedCopy shared))
            {
                BySource[(source, settings, playing)] = shared = new SharedCopy(source, settings, playing);
                shared.Request();
            }
            shared.users.Add(user);
            return shared;
        }

        internal void Leave(MeshSwap user)
        {
            users.Remove(user);
            if (users.Count > 0)
            {
                return;
            }
            BySource.Remove((Source, Settings, Playing));
            Interrupt();
            watch.Dispose();
            Publish(null);
        }

        internal void Update(bool inBackground, Object context)
        {
            // Scripts that tidy up after themselves destroy whatever mesh they find in the renderer.
            bool destroyed = Copy == null && !(Copy is null);
            if (SourceChanged() || destroyed)
            {
                Publish(null);
                Request();
            }
            Serve(Source, Settings, inBackground, context);
        }

        protected override BakeReport BakeNow(Mesh mesh, BakeSettings settings)
        {
            Publish(OutlineBaker.BakeCopy(mesh, settings, out BakeReport report));
            return report;
        }

        protected override Mesh Destination(Mesh mesh)
        {
            Publish(MeshChannels.Copy(mesh));
            return Copy;
        }

        // Once a frame serves every instance, but edit mode does not count frames.
        private bool SourceChanged()
        {
            if (Playing && watchedFrame == Time.frameCount && !IsPending)
            {
                return false;
            }
            watchedFrame = Time.frameCount;
            return watch.Changed(Source);
        }

        // Users move to the new copy before the old one is destroyed.
        private void Publish(Mesh copy)
        {
            Mesh old = Copy;
            Copy = copy;
            if (copy != null)
            {
                // A copy made in play mode stays ordinary, so that Unity can collect it when play ends.
                copy.hideFlags = Playing ? HideFlags.None : HideFlags.HideAndDontSave;
                Sources[copy] = Source;
            }
            foreach (MeshSwap user in users)
            {
                user.OnCopyReplaced();
            }
            if (old is null)
            {
                return;
            }
            Sources.Remove(old);
            if (Playing && Application.isPlaying)
            {
                Object.Destroy(old);
            }
            else
            {
                Object.DestroyImmediate(old);
            }
        }
    }
}
