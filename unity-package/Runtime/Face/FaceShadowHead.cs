using System.Collections.Generic;
using UnityEngine;

namespace Inkhull
{
    /// <summary>
    /// Tells the Inkhull/Face materials below this object which way the head looks, so that the face shadow
    /// follows the head bone. Put one on each character's root; characters may share materials.
    /// </summary>
    [ExecuteAlways]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(32000)] // After look-at and IK scripts, which also turn the head in LateUpdate.
    [AddComponentMenu("Inkhull/Face Shadow Head")]
    public sealed class FaceShadowHead : MonoBehaviour
    {
        private const int CurrentFormat = 1;

        [SerializeField, HideInInspector] private int formatVersion = CurrentFormat;

        [SerializeField, Tooltip("The head bone. Left empty, it is found from the humanoid avatar or by name.")]
        private Transform head;

        [SerializeField, Tooltip("Out of the nose (the blue line), in the head bone's space.")]
        private Vector3 forward = Vector3.forward;

        [SerializeField, Tooltip("Out of the crown (the green line), in the head bone's space.")]
        private Vector3 up = Vector3.up;

        // The bone that the axes belong to. They are derived once for each bone, so edits to them last.
        [SerializeField, HideInInspector] private Transform derivedFor;
        [SerializeField, HideInInspector] private bool mirroredAtRest;

        private readonly List<HeadFeed> feeds = new List<HeadFeed>();
        private readonly List<Renderer> renderers = new List<Renderer>();
        private MaterialPropertyBlock scratch;

        /// <summary>The head bone. Setting another derives <see cref="Forward"/> and <see cref="Up"/> anew.</summary>
        public Transform Head
        {
            get => head;
            set
            {
                head = value;
                DeriveForNewHead();
            }
        }

        /// <summary>Out of the nose, in the head bone's space.</summary>
        public Vector3 Forward { get => forward; set => forward = value; }

        /// <summary>Out of the crown, in the head bone's space.</summary>
        public Vector3 Up { get => up; set => up = value; }

        /// <summary>Why the face shadow is not following the head, or null.</summary>
        internal string Problem
        {
            get
            {
                if (formatVersion > CurrentFormat)
                {
                    return $"This Face Shadow Head has format version {formatVersion}, and this Inkhull reads up to {CurrentFormat}. "
                        + "Update the package.";
                }
                if (head == null)
                {
                    return "No head bone was found. Assign it; with Optimize Game Objects on, first expose it in the model's Rig tab.";
                }
                if (Vector3.Cross(forward.normalized, up.normalized).sqrMagnitude < 0.01f)
                {
                    return "Forward and Up must point in different directions.";
                }
                return isActiveAndEnabled && feeds.Count == 0 ? "No renderer below this object has an Inkhull/Face material." : null;
            }
        }

        private bool CanFeed => head != null && formatVersion <= CurrentFormat;

        /// <summary>
        /// Looks again for the head, if there is none, and for renderers with a Face material.
        /// Call after adding a renderer or swapping materials at run time.
        /// </summary>
        public void Refresh()
        {
            if (formatVersion > CurrentFormat)
            {
                Debug.LogError($"{name}: {Problem}", this);
                return;
            }
            if (head == null)
            {
                head = HeadRig.FindHead(transform);
            }
            DeriveForNewHead();
            if (!isActiveAndEnabled)
            {
                return;
            }
            FindRenderers();
            Feed();
        }

        /// <summary>Replaces the axes with those of the bind pose.</summary>
        internal void Derive()
        {
            derivedFor = null;
            Refresh();
        }

        private void Reset() => Refresh();

        private void OnEnable() => Refresh();

        private void OnDisable()
        {
            foreach (HeadFeed feed in feeds)
            {
                feed.Release(scratch);
            }
            feeds.Clear();
        }

        private void LateUpdate()
        {
            DeriveForNewHead();
            // Outside play mode this runs only after a change, which may have been to a material.
            if (CanFeed && !Application.IsPlaying(gameObject))
            {
                FindRenderers();
            }
            Feed();
        }

        private void DeriveForNewHead()
        {
            if (!CanFeed || head == derivedFor)
            {
                return;
            }
            (forward, up, mirroredAtRest) = HeadRig.Axes(transform, head);
            derivedFor = head;
        }

        private void FindRenderers()
        {
            scratch ??= new MaterialPropertyBlock();
            GetComponentsInChildren(true, renderers);
            // A rider below a mount has a head of its own.
            renderers.RemoveAll(found => !HeadFeed.IsWantedBy(found) || found.GetComponentInParent<FaceShadowHead>(true) != this);
            for (int i = feeds.Count - 1; i >= 0; i--)
            {
                if (renderers.Remove(feeds[i].Renderer))
                {
                    continue;
                }
                feeds[i].Release(scratch);
                feeds.RemoveAt(i);
            }
            foreach (Renderer found in renderers)
            {
                feeds.Add(new HeadFeed(found));
            }
        }

        private void Feed()
        {
            (Vector4 worldForward, Vector4 worldUp) = WorldAxes();
            foreach (HeadFeed feed in feeds)
            {
                feed.Write(scratch, worldForward, worldUp);
            }
        }

        // As the shader reads them: forward's w is 1 when there are axes, and up's is -1 on a mirrored head.
        private (Vector4 Forward, Vector4 Up) WorldAxes()
        {
            if (!CanFeed)
            {
                return default;
            }
            Matrix4x4 toWorld = head.localToWorldMatrix;
            Vector4 worldForward = toWorld.MultiplyVector(forward).normalized, worldUp = toWorld.MultiplyVector(up).normalized;
            // A head scaled to nothing, as first-person cameras do, has no axes.
            worldForward.w = (Vector3)worldForward == Vector3.zero ? 0 : 1;
            worldUp.w = toWorld.determinant < 0 != mirroredAtRest ? -1 : 1;
            return (worldForward, worldUp);
        }

        private void OnDrawGizmosSelected()
        {
            if (!CanFeed)
            {
                return;
            }
            (Vector4 worldForward, Vector4 worldUp) = WorldAxes();
            float length = Mathf.Max(0.25f * (head.position - transform.position).magnitude, 0.1f);
            DrawAxis(worldForward, length, Color.blue);
            DrawAxis(worldUp, length, Color.green);
            DrawAxis(Vector3.Cross(worldForward, worldUp) * worldUp.w, length / 2, Color.yellow);
        }

        private void DrawAxis(Vector3 direction, float length, Color color)
        {
            Vector3 tip = head.position + direction * length;
            Gizmos.color = color;
            Gizmos.DrawLine(head.position, tip);
            Gizmos.DrawSphere(tip, length / 25);
        }
    }
}
