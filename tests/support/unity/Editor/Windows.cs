using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum SettingsScope { User, Project }

    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed partial class MenuItem : Attribute
    {
        public string menuItem;
        public bool validate;

        public MenuItem(string itemName, bool isValidateFunction = false, int priority = 1000) =>
            (menuItem, validate) = (itemName, isValidateFunction);
    }

    public sealed partial class MenuCommand
    {
        public Object context;

        public MenuCommand(Object inContext) => context = inContext;
    }

    public partial class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType) { }
    }

    public partial class Editor : ScriptableObject
    {
        public static event Action<Editor> finishedDefaultHeaderGUI;

        public Object[] targets { get; internal set; } = Array.Empty<Object>();

        public virtual void OnInspectorGUI() { }

        internal static void Forget() => finishedDefaultHeaderGUI = null;

        internal void DrawHeader() => finishedDefaultHeaderGUI?.Invoke(this);
    }

    public partial class EditorWindow : ScriptableObject
    {
        public static T GetWindow<T>(string title) where T : EditorWindow
        {
            if (StandIn.Live<T>().FirstOrDefault() is T open)
            {
                return open;
            }
            T window = CreateInstance<T>();
            window.Send("OnEnable");
            return window;
        }

        public void Repaint() { }

        internal override void Dismantle() => Send("OnDisable");

        internal void Send(string message) => StandIn.Call(GetType().GetMethod(message, StandIn.AnyMember), this);
    }

    public partial class SceneView : EditorWindow
    {
        public static event Action<SceneView> duringSceneGui;

        public static void RepaintAll() { }

        internal static void Draw() => duringSceneGui?.Invoke(null);
    }

    public sealed partial class Handles
    {
        public static Color color { get; set; }
        public static CompareFunction zTest { get; set; }

        public static void DrawLines(Vector3[] lineSegments) => StandIn.DrawnLines.Add((color, lineSegments));
    }

    [AttributeUsage(AttributeTargets.Method)]
    public partial class SettingsProviderAttribute : Attribute { }

    public partial class SettingsProvider
    {
        public SettingsProvider(string path, SettingsScope scopes, IEnumerable<string> keywords = null) => settingsPath = path;

        public string settingsPath { get; }
        public Action<string> guiHandler { get; set; }
    }
}

namespace UnityEngine
{
    public static partial class StandIn
    {
        internal static readonly List<(Color Color, Vector3[] Points)> DrawnLines = new List<(Color, Vector3[])>();

        /// <summary>Chooses a menu item. The Hierarchy and component menus give it a context.</summary>
        public static void ChooseMenu(string path, Object context = null)
        {
            MethodInfo method = MethodsWith<MenuItem>()
                .Single(candidate => candidate.GetCustomAttributes<MenuItem>().Any(item => item.menuItem == path && !item.validate));
            Call(method, null, method.GetParameters().Select(_ => (object)new MenuCommand(context)).ToArray());
        }

        /// <summary>Chooses an item of the Hierarchy's context menu, which SceneHierarchy runs for each of Selection.transforms.</summary>
        public static void ChooseInHierarchy(string path)
        {
            foreach (Transform selected in Selection.transforms)
            {
                ChooseMenu(path, selected.gameObject);
            }
            Idle();
        }

        public static List<string> Gui(EditorWindow window, params (string Label, object Value)[] inputs) =>
            Gui(() => window.Send("OnGUI"), inputs);

        /// <summary>The drawing of a Project Settings page, for <see cref="Gui(Action, ValueTuple{string, object}[])"/>.</summary>
        public static Action SettingsPage(string path)
        {
            SettingsProvider page = MethodsWith<SettingsProviderAttribute>().Select(method => (SettingsProvider)Call(method, null))
                .Single(each => each.settingsPath == path);
            return () => page.guiHandler("");
        }

        public static Action InspectorHeader(params Object[] targets) => new UnityEditor.Editor { targets = targets }.DrawHeader;

        public static List<(Color Color, Vector3[] Points)> DrawSceneView()
        {
            DrawnLines.Clear();
            SceneView.Draw();
            return DrawnLines.ToList();
        }
    }
}
