using System.Collections;
using System.Collections.Generic;

namespace UnityEngine
{
    public partial class Transform : Component, IEnumerable
    {
        private readonly List<Transform> children = new List<Transform>();
        private Transform above;

        protected Transform() { }

        [field: SerializeField] public Vector3 localPosition { get; set; }
        [field: SerializeField] public Quaternion localRotation { get; set; } = Quaternion.identity;
        [field: SerializeField] public Vector3 localScale { get; set; } = Vector3.one;

        public Transform parent
        {
            get => Alive(this).above;
            set => SetParent(value);
        }

        public Transform root => parent == null ? this : parent.root;

        public Vector3 position
        {
            get => TransformPoint(Vector3.zero);
            set => localPosition = parent == null ? value : parent.InverseTransformPoint(value);
        }

        public Quaternion rotation
        {
            get => parent == null ? localRotation : parent.rotation * parent.AcrossMirror(localRotation);
            set => localRotation = parent == null ? value : parent.AcrossMirror(Quaternion.Inverse(parent.rotation) * value);
        }

        public Matrix4x4 localToWorldMatrix =>
            (parent == null ? Matrix4x4.identity : parent.localToWorldMatrix) * Matrix4x4.TRS(localPosition, localRotation, localScale);

        public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.inverse;

        public Vector3 TransformPoint(Vector3 position) => localToWorldMatrix.MultiplyPoint3x4(position);
        public Vector3 TransformVector(Vector3 vector) => localToWorldMatrix.MultiplyVector(vector);
        public Vector3 TransformDirection(Vector3 direction) => rotation * direction;
        public Vector3 InverseTransformPoint(Vector3 position) => worldToLocalMatrix.MultiplyPoint3x4(position);
        public Vector3 InverseTransformVector(Vector3 vector) => worldToLocalMatrix.MultiplyVector(vector);
        public Vector3 InverseTransformDirection(Vector3 direction) => Quaternion.Inverse(rotation) * direction;

        public Transform GetChild(int index) => children[index];
        public bool IsChildOf(Transform parent) => this == parent || (above != null && above.IsChildOf(parent));
        public IEnumerator GetEnumerator() => children.GetEnumerator();

        /// <summary>Unlike Unity, the stand-in leaves the local scale alone.</summary>
        public void SetParent(Transform parent, bool worldPositionStays = true)
        {
            (Vector3 oldPosition, Quaternion oldRotation) = (position, rotation);
            above?.children.Remove(this);
            above = parent;
            parent?.children.Add(this);
            if (worldPositionStays)
            {
                (position, rotation) = (oldPosition, oldRotation);
            }
            gameObject.RefreshBehaviours();
        }

        internal override void Dismantle()
        {
            above?.children.Remove(this);
            base.Dismantle();
        }

        // A negative scale reverses the child's turn about the other two axes.
        private Quaternion AcrossMirror(Quaternion q)
        {
            (float x, float y, float z) = (Mathf.Sign(localScale.x), Mathf.Sign(localScale.y), Mathf.Sign(localScale.z));
            return new Quaternion(q.x * y * z, q.y * x * z, q.z * x * y, q.w);
        }
    }
}
