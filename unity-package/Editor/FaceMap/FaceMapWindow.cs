using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>Makes a face map from a face's mesh or from painted masks, with a preview under a turning light.</summary>
    internal sealed class FaceMapWindow : EditorWindow
    {
        private static readonly string[] Formats = { "16-bit grey", "8-bit grey", "16-bit, in alpha", "8-bit, in alpha" };
        private static readonly string[] ColorFormats = { "16-bit colour", "8-bit colour" };
        private static readonly string[] Curves = { "Cosine (Inkhull and Genshin-style shaders)", "Linear in angle" };
        private static readonly string[] Layouts = { "Inkhull", "lilToon" };
        private static readonly string[] Sizes = { "512", "1024", "2048", "4096" };

        [SerializeField] private FaceMapShape shape = new FaceMapShape();
        [SerializeField] private bool lilToon;
        [SerializeField] private MaskSeries series = new MaskSeries();
        [SerializeField] private FaceMapFormat format;
        [SerializeField] private FaceMapCurve curve;
        [SerializeField] private Renderer face;
        [SerializeField] private int slot;
        [SerializeField] private Material looseMaterial;
        [SerializeField] private float lightAngle = 60;

        private Vector2 scroll;
        private FaceMapJob job;
        [NonSerialized] private string error;
        [NonSerialized] private string saved;
        [NonSerialized] private string uvProblem;

        // File panels and progress bars break a layout that is under way, so they wait for the end of OnGUI.
        private Action pending;

        private GameObject Character => face == null ? null : RendererMeshes.CharacterOf(face);

        private Material FaceMaterial => face == null ? looseMaterial : face.sharedMaterials.ElementAtOrDefault(slot);

        [MenuItem("Tools/Inkhull/Face Map", false, 10)]
        private static void Open() => OpenFor(null);

        /// <summary>Opens the window for this material, or with none for the selected object's face.</summary>
        internal static void OpenFor(Material material)
        {
            var window = GetWindow<FaceMapWindow>("Face Map");
            if (material == null && Selection.gameObjects.FirstOrDefault() is GameObject chosen
                && !RendererMeshes.Under(Selection.gameObjects).Any(renderer => FaceSlot(renderer, null) >= 0))
            {
                material = FaceSearch.Find(chosen).Material;
            }
            Renderer found = Selection.gameObjects
                .Concat(material == null ? Enumerable.Empty<GameObject>() : RendererMeshes.OpenSceneRoots())
                .SelectMany(selected => selected.GetComponentsInChildren<Renderer>(true))
                .FirstOrDefault(renderer => FaceSlot(renderer, material) >= 0);
            if (found == null && material == null)
            {
                return;
            }
            window.looseMaterial = material;
            window.Attempt(() => window.ChooseFace(found, found == null ? 0 : FaceSlot(found, material)));
        }

        private static int FaceSlot(Renderer renderer, Material wanted) => Array.FindIndex(renderer.sharedMaterials,
            material => wanted != null ? material == wanted : InkhullMaterials.Uses(material, ShaderNames.Face));

        private void OnEnable() => Attempt(() => SetFace(face, slot));

        private void OnDisable() => DropMap();

        private void OnGUI()
        {
            scroll = EditorGUILayout.BeginScrollView(scroll);
            DrawFace();
            DrawMesh();
            if (MaskFields.Draw(series) is Func<bool> edit)
            {
                pending = () => DropMapIf(edit());
            }
            if (GUILayout.Button("Generate"))
            {
                pending = Generate;
            }
            DrawOutput();
            EditorGUILayout.EndScrollView();
            if (pending == null)
            {
                return;
            }
            Action action = pending;
            pending = null;
            Attempt(action);
            Repaint();
        }

        private void DrawMesh()
        {
            EditorGUILayout.Space();
            EditorGUILayout.LabelField("From the mesh", EditorStyles.boldLabel);
            EditorGUI.BeginChangeCheck();
            shape.roundness = EditorGUILayout.Slider("Roundness", shape.roundness, 0.2f, 2);
            shape.nose = EditorGUILayout.Slider("Nose", shape.nose, 0, 2);
            shape.size = int.Parse(Sizes[EditorGUILayout.Popup("Size", Math.Max(Array.IndexOf(Sizes, $"{shape.size}"), 0), Sizes)]);
            bool changed = EditorGUI.EndChangeCheck();
            using (new EditorGUI.DisabledScope(face == null))
            {
                if (GUILayout.Button("Make From Mesh") || changed && face != null && job is { IsFromMesh: true })
                {
                    pending = () => Show(() => FaceMapJob.FromMesh(Character, FaceMaterial, shape, lilToon));
                }
            }
            var stored = (Texture)EditorGUILayout.ObjectField("Or open a map", null, typeof(Texture), false);
            if (stored != null)
            {
                pending = () => Show(() => FaceMapJob.FromFile(stored, FaceMaterial));
            }
        }

        private void DrawFace()
        {
            EditorGUILayout.LabelField("Face", EditorStyles.boldLabel);
            if (EditorGUILayout.Popup("Layout", lilToon ? 1 : 0, Layouts) == 1 != lilToon)
            {
                pending = DropMap + new Action(() => lilToon = !lilToon);
            }
            var chosen = (Renderer)EditorGUILayout.ObjectField("Renderer", face, typeof(Renderer), true);
            if (chosen != face)
            {
                pending = () => ChooseFace(chosen, chosen == null ? 0 : Math.Max(FaceSlot(chosen, null), 0));
            }
            if (face == null)
            {
                looseMaterial = (Material)EditorGUILayout.ObjectField("Material", looseMaterial, typeof(Material), false);
                return;
            }
            // Numbered, since a popup merges equal entries.
            string[] names = face.sharedMaterials.Select((material, i) => $"{i}: {(material == null ? "None" : material.name)}").ToArray();
            int chosenSlot = EditorGUILayout.Popup("Material", slot, names);
            if (chosenSlot != slot)
            {
                pending = () => ChooseFace(face, chosenSlot);
            }
            if (uvProblem != null && series.paths.Count > 0 && string.IsNullOrEmpty(series.rightFolder))
            {
                EditorGUILayout.HelpBox(uvProblem, MessageType.Warning);
            }
        }

        private void DrawOutput()
        {
            EditorGUILayout.Space();
            if (error != null)
            {
                EditorGUILayout.HelpBox(error, MessageType.Error);
            }
            if (job == null)
            {
                return;
            }

            foreach (string warning in job.Warnings)
            {
                EditorGUILayout.HelpBox(warning, MessageType.Warning);
            }
            lightAngle = EditorGUILayout.Slider("Light angle", lightAngle, -180, 180);
            GUI.DrawTexture(GUILayoutUtility.GetRect(256, 320), job.Preview.Picture(lightAngle), ScaleMode.ScaleToFit);

            if (GUILayout.Button("Export Masks..."))
            {
                pending = ExportMasks;
            }
            if (!job.IsFromFile)
            {
                DrawSave();
            }
            if (saved != null)
            {
                EditorGUILayout.HelpBox(saved, MessageType.Info);
            }
        }

        private void DrawSave()
        {
            format = (FaceMapFormat)(job.Layout == FaceLayout.Mirrored
                ? EditorGUILayout.Popup("Format", (int)format, Formats)
                : EditorGUILayout.Popup("Format", (int)format % 2, ColorFormats));
            if (job.Layout != FaceLayout.LilToon)
            {
                curve = (FaceMapCurve)EditorGUILayout.Popup("Values", (int)curve, Curves);
            }
            if (job.Layout != FaceLayout.LilToon && curve == FaceMapCurve.Angle)
            {
                EditorGUILayout.HelpBox("Inkhull/Face reads the cosine. This map is for other shaders, and is not assigned.",
                    MessageType.Info);
            }
            if (GUILayout.Button("Save..."))
            {
                pending = Save;
            }
        }

        private void ChooseFace(Renderer renderer, int materialSlot)
        {
            SetFace(renderer, materialSlot);
            bool wasLilToon = lilToon;
            lilToon = FaceMaterials.IsLilToon(FaceMaterial) || lilToon && !FaceMaterials.IsOurs(FaceMaterial);
            DropMapIf(job is { FitsOneFace: true } || lilToon != wasLilToon);
        }

        private void SetFace(Renderer renderer, int materialSlot)
        {
            (face, slot, uvProblem) = (renderer, materialSlot, null);
            if (face != null)
            {
                uvProblem = FaceUvs.Problem(face, slot);
            }
        }

        private void Generate()
        {
            // A field that has the focus would keep its text while the rows are sorted under it.
            GUI.FocusControl(null);
            Show(() => FaceMapJob.FromMasks(
                series, (mask, share) => !EditorUtility.DisplayCancelableProgressBar("Face Map", mask, share), FaceMaterial,
                lilToon, Character));
            SetFace(face, slot);
        }

        private void Show(Func<FaceMapJob> make)
        {
            DropMap();
            job = make();
        }

        private void ExportMasks()
        {
            string folder = EditorUtility.OpenFolderPanel("A new folder for the masks", "", "");
            if (string.IsNullOrEmpty(folder))
            {
                return;
            }
            job.ExportMasks(folder);
            series.Clear();
            series.Add(new[] { folder });
            saved = $"The masks are in {folder}. Paint over them, then press Generate.";
        }

        private void Save()
        {
            string path = EditorUtility.SaveFilePanelInProject("Save Face Map", "FaceMap", "png", "");
            if (string.IsNullOrEmpty(path))
            {
                return;
            }
            saved = null;
            Texture2D map = job.Save(path, format, curve, FaceMaterial);
            EditorGUIUtility.PingObject(map);
            saved = FaceMaterials.MapOf(FaceMaterial) == map
                ? $"Saved {path}, which {FaceMaterial.name} now uses."
                : $"Saved {path}. No material has it yet: choose one that can read it, and save again.";
        }

        private void DropMap() => DropMapIf(true);

        private void DropMapIf(bool isStale)
        {
            if (isStale)
            {
                job?.Dispose();
                (job, saved) = (null, null);
            }
        }

        private void Attempt(Action action)
        {
            error = null;
            try
            {
                action();
            }
            catch (OperationCanceledException)
            {
                // The artist asked for it, so there is nothing to report.
            }
            catch (Exception failure) when (failure is InkhullException or IOException or UnauthorizedAccessException)
            {
                error = failure.Message;
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }
    }
}
