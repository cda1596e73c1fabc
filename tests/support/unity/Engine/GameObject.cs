using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public sealed partial class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();

        public GameObject() : this("New Game Object") { }

        public GameObject(string name, params Type[] components)
        {
            this.name = name;
            AddComponent<Transform>();
            foreach (Type type in components)
            {
                AddComponent(type);
            }
        }

        public Transform transform => (Transform)Alive(this).components[0];
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => activeSelf && (transform.parent is null || transform.parent.gameObject.activeInHierarchy);

        public void SetActive(bool value)
        {
            activeSelf = value;
            RefreshBehaviours();
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            var component = (Component)Activator.CreateInstance(componentType, nonPublic: true);
            component.owner = Alive(this);
            components.Add(component);
            component.FollowActivation();
            return component;
        }

        public bool TryGetComponent<T>(out T component)
        {
            foreach (Component candidate in Alive(this).components)
            {
                if (!(candidate is T match))
                {
                    continue;
                }
                component = match;
                return true;
            }
            component = default;
            return false;
        }

        public T GetComponent<T>() => TryGetComponent(out T component) ? component : default;
        public T[] GetComponents<T>() => Alive(this).components.OfType<T>().ToArray();
        public T GetComponentInChildren<T>(bool includeInactive = false) => GetComponentsInChildren<T>(includeInactive).FirstOrDefault();

        public T[] GetComponentsInChildren<T>(bool includeInactive = false) => GetComponents<T>()
            .Concat(transform.Cast<Transform>()
                .Where(child => includeInactive || child.gameObject.activeInHierarchy)
                .SelectMany(child => child.GetComponentsInChildren<T>(includeInactive)))
            .ToArray();

        public T GetComponentInParent<T>(bool includeInactive = false)
        {
            for (Transform level = transform; level != null; level = level.parent)
            {
                if ((includeInactive || level.gameObject.activeInHierarchy) && level.TryGetComponent(out T found))
                {
                    return found;
                }
            }
            return default;
        }

        public T[] GetComponentsInParent<T>(bool includeInactive = false) =>
            (includeInactive || activeInHierarchy ? GetComponents<T>() : new T[0])
                .Concat(transform.parent == null ? new T[0] : transform.parent.GetComponentsInParent<T>(includeInactive))
                .ToArray();

        internal void RefreshBehaviours()
        {
            foreach (Component component in GetComponentsInChildren<Component>(true))
            {
                component.FollowActivation();
            }
        }

        internal override void Dismantle()
        {
            SetActive(false);
            foreach (Transform child in transform.Cast<Transform>().ToArray())
            {
                child.gameObject.DestroyNow();
            }
            for (int i = components.Count - 1; i >= 0; i--)
            {
                components[i].DestroyNow();
            }
        }
    }
}
