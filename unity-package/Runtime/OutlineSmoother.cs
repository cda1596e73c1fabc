using System;
using UnityEngine;

namespace Inkhull
{
    /// <summary>What an <see cref="OutlineSmoother"/> does with its renderer's mesh.</summary>
    public enum SmoothingMode
    {
        /// <summary>Shows a baked copy while enabled. The mesh itself is never changed.</summary>
        SharedMesh = 0,
        /// <summary>Bakes a script's own mesh in place when <see cref="OutlineSmoother.Rebake"/> is called.</summary>
        Procedural = 1,
    }

    /// <summary>
    /// Bakes outline directions at run time for the MeshFilter or SkinnedMeshRenderer beside it.
    /// The mesh needs Read/Write. Models that are known in the editor are better baked on import.
    /// </summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Inkhull/Outline Smoother")]
    [DefaultExecutionOrder(AfterMeshScripts)]
    public sealed class OutlineSmoother : MonoBehaviour
    {
        private const int AfterMeshScripts = 10000;
        private const int FormatVersion = 1;

        [SerializeField, HideInInspector]
        private int formatVersion = FormatVersion;

        [SerializeField,
            Tooltip("Shared Mesh shows a baked copy and never changes the mesh. "
                + "Procedural bakes a script's own mesh in place when it calls Rebake().")]
        private SmoothingMode mode;

        [SerializeField,
            Tooltip("The defaults suit Inkhull's shaders. A mesh with painted vertex colours needs a Tex Coord target, or Replace. "
                + "Geometry set to Add gives open borders a line.")]
        private BakeSettings settings;

        [SerializeField, Tooltip("In the Procedural mode, bake after every frame's scripts have run.")]
        private bool everyFrame;

        [SerializeField, Tooltip("While playing, bake on a worker thread. The result usually appears a frame or more later.")]
        private bool inBackground;

        // Serialised for the sake of clones and prefabs: one made while playing points at the baked copy, which does not last.
        [SerializeField, HideInInspector]
        private Mesh replacedMesh;

        private MeshSwap swap;
        private InPlaceRequest inPlace;

        // A script reload stores private fields too, and would turn a null string into an empty one.
        [NonSerialized] private string refusal, geometryVeto;
        [NonSerialized] private bool holdsBake;

        /// <summary>Whether the mesh is replaced by a baked copy or baked in place.</summary>
        public SmoothingMode Mode
        {
            get => mode;
            set
            {
                mode = value;
                Refresh();
            }
        }

        /// <summary>The choices for the bake. In the Procedural mode they apply from the next <see cref="Rebake"/>.</summary>
        public BakeSettings Settings
        {
            get => settings;
            set
            {
                settings = value;
                Refresh();
            }
        }

        /// <summary>In the Procedural mode, bakes in every LateUpdate, after other scripts.</summary>
        public bool EveryFrame
        {
            get => everyFrame;
            set => everyFrame = value;
        }

        /// <summary>While playing, bakes on a worker thread. A result that is stale on arrival is dropped.</summary>
        public bool InBackground
        {
            get => inBackground;
            set => inBackground = value;
        }

        /// <summary>The renderer's own mesh, even while a baked copy stands in for it.</summary>
        public Mesh SourceMesh => SharedCopy.SourceOf(new MeshSlot(this).Mesh);

        /// <summary>Whether a bake is running, or is waiting for the mesh to have vertices.</summary>
        public bool IsPending => Current?.IsPending ?? false;

        /// <summary>Why the last bake failed, or null. It is also logged, once.</summary>
        public string Error => refusal ?? Current?.Error;

        /// <summary>The report of the last bake.</summary>
        public BakeReport Report => Current?.Report.WithoutGeometry(geometryVeto) ?? default;

        /// <summary>The settings, less the geometry that would harm this object's physics.</summary>
        internal BakeSettings SafeSettings
        {
            get
            {
                BakeSettings safe = settings;
                safe.geometry = geometryVeto == null ? settings.geometry : GeometryMode.Keep;
                return safe;
            }
        }

        private MeshSwap Swap => swap ??= new MeshSwap(this);
        private InPlaceRequest InPlace => inPlace ??= new InPlaceRequest(this);
        private SmootherRequest Current => mode == SmoothingMode.Procedural || Swap.IsTakenOver ? InPlace : (SmootherRequest)Swap.Shared;

        /// <summary>
        /// Bakes again; call it after changing the mesh. If the component is disabled, or the mesh is null
        /// or empty, the bake waits until that changes.
        /// </summary>
        [ContextMenu("Rebake")]
        public void Rebake()
        {
            Request();
            Refresh();
        }

        private void Awake() => RecoverSource();

        private void OnEnable() => Bake();

        private void OnDisable()
        {
            Swap.Stop();
            InPlace.Interrupt();
            replacedMesh = null;
        }

        private void LateUpdate()
        {
            if (everyFrame && mode == SmoothingMode.Procedural)
            {
                Request();
            }
            Bake();
        }

        private void RecoverSource()
        {
            var slot = new MeshSlot(this);
            if (replacedMesh != null && (slot.Mesh == null || SourceMesh == replacedMesh))
            {
                slot.Assign(replacedMesh);
            }
            replacedMesh = null;
        }

        private void Request()
        {
            holdsBake = false;
            Current?.Request();
        }

        private void Refresh()
        {
            if (isActiveAndEnabled)
            {
                Bake();
            }
        }

        private void Bake()
        {
            bool playing = Application.IsPlaying(gameObject), batched = new MeshSlot(this).IsStaticallyBatched;
            // The editor updates an instance from its prefab without waking it again.
            if (!playing)
            {
                RecoverSource();
            }
            string reason = Refusal(batched);
            if (reason != null && reason != refusal)
            {
                Debug.LogError($"Inkhull: '{name}': {reason}", this);
            }
            refusal = reason;
            geometryVeto = settings.geometry == GeometryMode.Add ? PhysicsMeshes.Beside(this, SourceMesh) : null;

            bool able = refusal == null && !batched;
            if (able && mode == SmoothingMode.SharedMesh)
            {
                Swap.Update(SafeSettings, playing, inBackground && playing);
            }
            else
            {
                Swap.Stop();
            }
            if (able && Current == InPlace)
            {
                InPlace.Update(inBackground && playing);
            }
            else
            {
                InPlace.Interrupt();
            }

            if (able)
            {
                holdsBake = Report.Vertices > 0 && !IsPending;
            }
            replacedMesh = playing ? Swap.Shared?.Source : null;
        }

        private string Refusal(bool batched)
        {
            if (formatVersion > FormatVersion)
            {
                return "This Outline Smoother was saved by a newer version of Inkhull. Update the package.";
            }
            // A script may batch a mesh that is already baked, and the batch then has the bake.
            if (batched && !holdsBake)
            {
                return "Static batching has merged this mesh with others. Turn off Batching Static, or bake the model on import.";
            }
            return null;
        }
    }
}
