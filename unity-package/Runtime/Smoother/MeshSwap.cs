using UnityEngine;

namespace Inkhull
{
    /// <summary>The shared-mesh mode: puts a baked copy in a renderer's mesh field, and takes it out again.</summary>
    internal sealed class MeshSwap
    {
        private readonly Component owner;
        private readonly MeshSlot slot;
        private Mesh shown;
        private Mesh takenOver;

        internal MeshSwap(Component owner) => (this.owner, slot) = (owner, new MeshSlot(owner));

        /// <summary>Null while there is no mesh to bake.</summary>
        internal SharedCopy Shared { get; private set; }

        /// <summary>Whether the renderer holds the clone of our copy that MeshFilter.mesh gave to a script.</summary>
        internal bool IsTakenOver => takenOver != null && slot.Mesh == takenOver;

        // By name, because a project may have the Cloth module turned off.
        internal bool HasCloth => owner.GetComponent("Cloth") != null;

        /// <summary>Follows the renderer's mesh and the settings. Cheap when neither has changed.</summary>
        internal void Update(BakeSettings settings, bool playing, bool inBackground)
        {
            if (shown == null)
            {
                Hide();
            }
            Mesh current = slot.Mesh;
            Mesh source = SharedCopy.SourceOf(current);
            if (Shared != null
                && (source == null || source != Shared.Source || !settings.Equals(Shared.Settings) || playing != Shared.Playing))
            {
                // MeshFilter.mesh gives a script its own clone of our copy, already baked. Replacing that
                // clone would hide the script's edits, and make the next call of MeshFilter.mesh leak another.
                if (shown != null && current != null && current.name == shown.name + " Instance")
                {
                    WrittenChannel.Inherit(takenOver = current, shown);
                }
                Stop();
            }
            if (source == null || source == takenOver)
            {
                return;
            }

            if (current != source && current != shown)
            {
                slot.Assign(source);
            }
            if (Shared == null)
            {
                Shared = SharedCopy.Join(this, source, settings, playing);
#if UNITY_EDITOR
                if (!playing)
                {
                    EditModePreview.Add(this);
                }
#endif
            }
            Shared.Update(inBackground, owner);
            if (playing)
            {
                Show();
            }
        }

        internal void Stop()
        {
            Hide();
            Shared?.Leave(this);
            Shared = null;
#if UNITY_EDITOR
            EditModePreview.Remove(this);
#endif
        }

        internal void Show()
        {
            if (Shared.Copy != null && slot.Mesh == Shared.Source)
            {
                slot.Assign(shown = Shared.Copy);
            }
        }

        // A mesh that someone else has put in the field meanwhile stays.
        internal void Hide()
        {
            if (shown is null)
            {
                return;
            }
            Mesh current = slot.Mesh;
            if (current == shown || (current == null && shown == null))
            {
                slot.Assign(Shared.Source);
            }
            shown = null;
        }

        internal void OnCopyReplaced()
        {
            Hide();
            if (Shared.Playing)
            {
                Show();
            }
        }

        internal void RebakeNow()
        {
            Shared.Request();
            Shared.Update(inBackground: false, owner);
        }
    }
}
